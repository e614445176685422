"""Nights as real clubs run them. The people and scores are made up, and the sums worked out beforehand."""

from dataclasses import replace

import pytest
from django.urls import reverse

from games.formats import Options
from games.rules import Final, preset
from league.actions.events.leaving import withdraw
from league.actions.play.finishing import finish
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actors import UPCARD
from league.models import Event
from league.reports.standings.ranking import standings
from tests.nights import (
    EIGHT_HANDS,
    NAMES,
    arrive,
    game_at,
    hidden_fields,
    open_games,
    pairs,
    planned,
    play_round,
    replan,
    rows,
    seated,
    sides,
    win,
    words,
)
from tests.sheets import as_filled_in


@pytest.fixture
def create(organizer, club):
    """By the event form."""

    def send(names, **typed):
        address = reverse("new_event", args=[club.slug])
        typed |= {"names": "\n".join(names), "published": "on"}
        answer = organizer.post(address, as_filled_in(organizer.get(address)) | typed)
        if answer.status_code != 302:
            return words(answer)
        replan(event := Event.objects.latest("id"))
        return event

    return send


def label(organizer, event, **wanted):
    address, ids = reverse("teams", args=[event.slug]), {each.name: each.pk for each in event.live_entries()}
    typed = {f"{kind}_{ids[name]}": value for kind, some in wanted.items() for name, value in some.items()}
    answer = organizer.post(address, as_filled_in(organizer.get(address)) | typed)
    if answer.status_code == 200:
        organizer.post(address, hidden_fields(answer))
    return answer


def points(event):
    return {name: row["points"] for name, row in rows(event).items()}


def teams(event):
    return [(team.rank, team.name, team.value) for team in standings(event).teams]


def test_named_pairs_of_which_one_stays_and_the_other_moves_on(create):
    names = ["Aces", "Bowers", "Clubs", "Deuces", "Euchred", "Fives"]
    event = create(
        [f"{name}: {pair}" for name, pair in zip(names, pairs(6), strict=True)],
        format_key="stay-and-move",
        rounds=5,
    )
    for number in range(1, 6):
        start_round(event, number, by=UPCARD)
        assert [sides(game_at(event, table, number))[0] for table in (1, 2, 3)] == names[::2]
        for table, score in ((1, (10, 2)), (2, (10, 5)), (3, (8, 10))):
            enter_final(game_at(event, table, number), Final(score), by=UPCARD)
    finish(event, by=UPCARD)
    # Bowers go by tables 1 2 3 1 2, Deuces by 2 3 1 2 3, and Fives by 3 1 2 3 1.
    assert points(event) == {"Aces": 50, "Clubs": 50, "Euchred": 40, "Deuces": 32, "Fives": 29, "Bowers": 24}


def test_fixed_moves_by_compass_point(create):
    event = create([f"P{number}" for number in range(1, 21)], format_key="moves", rounds=3)
    for number in (1, 2, 3):
        replan(event)
        start_round(event, number, by=UPCARD)
        for table in range(1, 6):
            enter_final(game_at(event, table, number), Final((10, table)), by=UPCARD)
    finish(event, by=UPCARD)
    assert [seated(game_at(event, 1, number)) for number in (1, 2, 3)] == [
        ["P1", "P2", "P3", "P4"],
        ["P1", "P18", "P7", "P16"],
        ["P1", "P14", "P11", "P8"],
    ]
    # East of table 1 goes by 1 2 3, and west by 1 3 5. East of table 5 goes by 5 1 2, and west by 5 2 4.
    assert [points(event)[f"P{number}"] for number in (1, 2, 3, 4, 18, 20)] == [30, 6, 30, 9, 8, 11]


def test_moves_that_repeat_partners_are_warned_of_and_bad_ones_refused(create, organizer):
    event = create(NAMES[:8], format_key="moves", rounds=3)
    assert "repeat partners in round 3" in words(organizer.get(reverse("console", args=[event.slug])))
    assert "Give a move for each of the 4 seats" in create(NAMES[:8], format_key="moves", moves="0,1")


def test_couples_start_together_split_and_are_ranked_as_pairs_without_floaters_or_defaulters(
    create, organizer
):
    couples = ["Ann & Bo", "Cy & Di", "Ed & Flo", "Gus & Hal"]
    assert "What about Ann & Bo?" in create(couples, format_key="moves")
    event = create(couples, format_key="moves", moves="0,0,1,1", rounds=2, ask_together="both")
    label(organizer, event, role={"Gus": "floater", "Hal": "floater"})
    scores = {1: {"Ann": (10, 4), "Ed": (10, 7)}, 2: {"Ann": (10, 1), "Ed": (10, 8)}}
    for number, by_first in scores.items():
        replan(event)
        start_round(event, number, by=UPCARD)
        met = sorted(map(sides, open_games(event)))
        assert met == (
            [couples[:2], couples[2:]]
            if number == 1
            else [["Ann & Flo", "Cy & Hal"], ["Ed & Bo", "Gus & Di"]]
        )
        for game in open_games(event):
            enter_final(game, Final(by_first[seated(game)[0]]), by=UPCARD)
    assert teams(event) == [(1, "Team 1", 40), (1, "Team 3", 40), (3, "Team 2", 17)]
    assert "Flo leaves the standings" in words(label(organizer, event, role={"Flo": "struck"}))
    finish(event, by=UPCARD)
    assert points(event) == {"Ann": 20, "Bo": 20, "Ed": 20, "Di": 12, "Cy": 5}
    assert teams(event) == [(1, "Team 1", 40), (2, "Team 3", 20), (3, "Team 2", 17)]


def test_teams_of_four_are_ranked_as_teams(create, organizer, client):
    event = create(["North: Ann & Bo & Cy & Di", "South: Ed & Flo & Gus & Hal"], format_key="cards")
    for name, total in zip(NAMES, (61, 58, 70, 49, 66, 64, 52, 60), strict=False):
        organizer.post(reverse("score_cards", args=[event.slug]), {"who": name, "written": total})
    finish(event, by=UPCARD)
    assert (teams(event), next(iter(rows(event)))) == ([(1, "South", 242), (2, "North", 238)], "Cy")
    assert "1 South Ed, Flo, Hal, Gus 242" in words(client.get(event.get_absolute_url()))


def test_a_knockout_to_15_with_a_second_competition_for_the_beaten(club):
    rules = replace(preset("four"), target=15)
    event = planned(
        club, pairs(8), rules, format_key="knockout", rounds=None, options=Options(consolation=True)
    )
    start_round(event, 1, by=UPCARD)
    played = 0
    while games := open_games(event):
        first, second = sides(games[0])
        enter_final(games[0], Final((15, 9) if first < second else (9, 15)), by=UPCARD)
        played += 1
    finish(event, by=UPCARD)
    table = {row.name: row for row in standings(event).rows}
    # Seeds 5 to 8 lose at once. Of them, 5 wins two more games and 6 one.
    assert (played, list(table)[:2], table["A5 & B5"].reach) == (10, pairs(2), "Won the consolation")
    assert [table[name].points for name in pairs(8)] == [45, 39, 24, 24, 39, 33, 18, 18]


def test_in_a_ladder_winners_go_up_and_the_head_tables_losers_go_to_the_bottom(club):
    event = planned(club, pairs(6), format_key="ladder")
    start_round(event, 1, by=UPCARD)
    for game, name in zip(open_games(event), ("A2", "A3", "A6"), strict=True):
        win(game, name)
    play_round(event, 2)
    met = [{side[:2] for side in sides(game_at(event, table, 2))} for table in (1, 2, 3)]
    assert met == [{"A2", "A3"}, {"A4", "A6"}, {"A5", "A1"}]


@pytest.mark.parametrize("format_key", ["round-robin", "swiss", "ladder", "stay-and-move", "knockout"])
def test_a_pair_can_stay_at_one_table_in_any_format(club, organizer, format_key):
    event = planned(club, pairs(8), format_key=format_key)
    address, entry = reverse("seating", args=[event.slug]), event.entries.first()
    organizer.post(address, {"stay_who": entry.pk, "stay_what": 3})
    replan(event)
    for number in (1, 2, 3):
        if not open_games(event):
            replan(event)
            start_round(event, number, by=UPCARD)
        for game in open_games(event):
            assert "A1 & B1" not in sides(game) or game.match.table == 3
            win(game, "A1")
    assert rows(event)["A1 & B1"]["wins"] == 3


def test_groups_of_four_partner_each_other_once(club):
    event = planned(club, 8, format_key="fours")
    for number in (1, 2, 3):
        play_round(event, number)
    found = {
        frozenset(side.split(" & ")) for number in (1, 2, 3) for side in sides(game_at(event, 2, number))
    }
    assert (len(found), set().union(*found)) == (6, set(NAMES[4:8]))


def test_singles_in_a_pairs_event_are_paired_off_and_couples_kept(create):
    listed = ["Ann", "Ed & Flo", "Bo", "Cy", "Di"]
    assert "4 came alone. Pair them off" in create(listed, format_key="swiss")
    odd = create(listed[:-1], format_key="swiss", ask_singles="order")
    assert (set(rows(odd)), [str(each) for each in odd.singles.all()]) == ({"Ed & Flo", "Ann & Bo"}, ["Cy"])
    assert set(rows(create(listed, format_key="swiss", ask_singles="order"))) == {
        "Ed & Flo",
        "Ann & Bo",
        "Cy & Di",
    }
    by_lot = set(rows(create(listed, format_key="swiss", ask_singles="lot")))
    assert (len(by_lot), "Ed & Flo" in by_lot) == (3, True)


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Van Dyke, Mary Ann", ["Van Dyke, Mary Ann"]),
        ("Smith, John, Jr.", ["Smith, John, Jr."]),
        ("Ann Lee\tpaid\nBo\tDiaz\tno", ["Ann Lee", "Bo Diaz"]),
        ("Lee, Ann\nDiaz Ruiz, Mary Jo", ["Lee, Ann", "Diaz Ruiz, Mary Jo"]),
        ("Ann Lee, Bo Diaz", ["Ann Lee", "Bo Diaz"]),
    ],
)
def test_pasted_names_are_neither_split_nor_run_together(create, pasted, names):
    assert [entry.name for entry in create([pasted], format_key="cards").live_entries()] == names


def test_numbered_cards_printed_the_day_before_seat_whoever_is_handed_them(club, organizer):
    event = planned(club, [], EIGHT_HANDS)
    ahead, console = (reverse(name, args=[event.slug]) for name in ("print_ahead", "console"))
    assert words(organizer.get(ahead, {"count": 5})).count("Initials") == 5
    assert words(organizer.post(ahead, {"tables": 4}, follow=True)).count("Scan to keep score") == 4
    printed = words(organizer.post(f"{ahead}?count=12&numbered=on"))
    first_card = printed.partition("#1 Name")[2].partition("Initials")[2].split()
    door = organizer.post(reverse("door", args=[event.slug]), {"name": "Ann"}, follow=True)
    assert "Ann is in. Hand them card 1." in words(door)
    arrive(event, *NAMES[1:12])
    assert "have changed" not in words(organizer.get(console))
    arrive(event, "Max")
    assert "These numbered cards still hold" in words(organizer.get(console))
    withdraw(event.entries.last(), by=UPCARD)
    replan(event)
    start_round(event, 1, by=UPCARD)
    table, partner = (
        int(first_card[1]),
        NAMES[int(next(each for each in first_card if each[0] == "#")[1:]) - 1],
    )
    assert {"Ann", partner} in [set(side.split(" & ")) for side in sides(game_at(event, table))]
