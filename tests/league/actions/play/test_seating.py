import pytest

from games.formats import Options
from games.refusal import Refusal
from games.rules import Final
from league.actions.events.leaving import withdraw
from league.actions.events.roster import enter_by_name
from league.actions.jobs.running import run_jobs_here
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final, record_hands
from league.actions.play.seating import set_cards_printed, skip_round, swap
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Game
from league.reports.play.planning import StageProgress
from tests.nights import arrive, begun, game_at, made, planned, play_round, replan, rows, seated, words

CONSOLE = "/organize/events/club-night/"


def entry(event, name):
    return event.entries.get(player__name=name)


def test_the_organizer_sees_who_moves_before_the_new_seating_holds(club, organizer):
    event = planned(club, 11, rounds=5)
    play_round(event, 1)
    plan = event.stages.current().plan
    enter_by_name(event, [("", ["Zoe"])], by=UPCARD)
    run_jobs_here(event)
    page = organizer.get(CONSOLE)
    assert "The new seating moves" in words(page)
    assert ("Zoe", (2, 3, 4, 5)) in page.context["console"].proposal.moves
    assert event.stages.current().plan == plan
    with pytest.raises(Refusal, match="isn't settled"):
        start_round(event, 2, by=UPCARD)
    assert "Start round 2" in words(
        organizer.post(f"{CONSOLE}seating/accept/", {"job": page.context["job"].pk}, follow=True)
    )


def test_with_cards_printed_a_stand_in_takes_the_vacant_seats_and_only_partners_cards_change(club, organizer):
    event = planned(club, 16, rounds=4)
    play_round(event, 1)
    set_cards_printed(event, True, by=UPCARD)
    printed, ann = event.stages.current().chart, entry(event, "Ann").pk
    withdraw(entry(event, "Ann"), by=UPCARD)
    arrive(event, "Zoe")
    zoe = entry(event, "Zoe").pk
    expected = [
        [tuple(zoe if each == ann else each for each in table) for table in each.tables]
        for each in printed[1:]
    ]
    assert [list(each.tables) for each in event.stages.current().chart[1:]] == expected
    changed = organizer.get(CONSOLE).context["console"].cards_changed
    assert (len(changed), "Zoe" in changed) == (4, True)


@pytest.mark.parametrize(("missed", "points"), [("nothing", 0), ("fixed", 6)])
def test_a_skipped_or_missed_round_scores_what_the_event_says_but_leaving_scores_nothing(
    club, missed, points
):
    event = planned(club, 6, rounds=2, sit_out="nothing", missed=missed, missed_points=6)
    skip_round(entry(event, "Ann"), 1, by=UPCARD)
    play_round(event, 1)
    bo = rows(event)["Bo"]["points"]
    withdraw(entry(event, "Bo"), by=UPCARD)
    arrive(event, "Zoe")
    assert [(rows(event)[name]["points"], rows(event)[name]["sit_outs"]) for name in ("Ann", "Zoe")] == [
        (points, 0)
    ] * 2
    play_round(event, 2)
    assert (rows(event)["Bo"]["points"], rows(event)["Zoe"]["played"], rows(event)["Ann"]["played"]) == (
        bo,
        1,
        1,
    )


def test_two_players_swap_in_the_current_round_until_their_table_begins(club):
    event = begun(club, 5)
    before = seated(game_at(event))
    [out] = set(rows(event)) - set(before)
    trade = entry(event, before[1]).pk, entry(event, out).pk
    swap(event, 1, *trade, by=UPCARD)
    assert seated(game_at(event)) == [before[0], out, *before[2:]]
    undo(event.log.first(), by=UPCARD)
    assert seated(game_at(event)) == before
    record_hands(game_at(event), [made(1)], by=UPCARD)
    with pytest.raises(Refusal, match="Table 1 has begun"):
        swap(event, 1, *trade, by=UPCARD)


def test_a_swap_in_a_planned_round_is_how_that_round_is_seated(club, organizer):
    event = planned(club, 8)
    first, second = event.stages.current().chart[0].tables
    organizer.post(f"{CONSOLE}seating/", {"swap": "yes", "round": 1, "one": first[0], "other": second[0]})
    start_round(event, 1, by=UPCARD)
    assert [seat.entry_id for seat in game_at(event).seats_at(1)] == [second[0], *first[1:]]


def test_wishes_from_the_page_are_kept(club, organizer):
    event = planned(club, 13, rounds=3)
    ann, bo, cy, *rest = event.entries.values_list("pk", flat=True)
    wishes = {
        "stay_who": ann,
        "stay_what": 2,
        "apart_who": ann,
        "apart_what": bo,
        "volunteers": [cy],
        "group": rest[:6],
    }
    organizer.post(f"{CONSOLE}seating/", wishes)
    replan(event)
    chart = event.stages.current().chart
    assert chart[0].out == (cy,)
    assert all(ann in (*each.tables[1], *each.out) for each in chart)
    assert not any(
        {ann, bo} == set(table[side::2]) for each in chart for table in each.tables for side in (0, 1)
    )
    assert all(len(set(table[side::2]) & set(rest[:6])) == 1 for table in chart[0].tables for side in (0, 1))
    assert "Ann stays at table 2" in words(organizer.get(f"{CONSOLE}seating/"))


def test_wishes_that_cannot_all_hold_are_named(club, organizer):
    event = planned(club, 4, rounds=3)
    ann = entry(event, "Ann").pk
    organizer.post(f"{CONSOLE}seating/", {"group": [ann]})
    replan(event)
    assert "Some pairs aren't mixed in rounds 1, 2 and 3" in words(organizer.get(CONSOLE))


def test_leftover_players_play_three_hand_and_their_scores_are_scaled(club, client):
    event = begun(club, 7, options=Options(leftovers="small"))
    small = game_at(event, 2)
    enter_final(small, Final((5, 2, 0)), by=UPCARD)
    assert [rows(event)[name]["points"] for name in seated(small)] == [10, 4, 0]
    assert "Three-hand · to 5" in words(client.get(event.tables.get(number=2).get_absolute_url()))
    assert "reaching it counts 10 points" in words(client.get("/events/club-night/rules/"))


def test_in_a_progressive_winners_move_up_and_partners_split(club):
    event = planned(club, 12, format_key="progressive")
    play_round(event, 1)
    assert not StageProgress.of(event.stages.current()).upcoming
    play_round(event, 2)
    first = [seated(game) for game in Game.of(event).filter(match__round__number=1)]
    head = seated(game_at(event, round=2))
    assert set(head) == {*first[0][::2], *first[1][::2]}
    assert set(head[::2]) not in (set(first[0][::2]), set(first[1][::2]))


def test_the_fairness_page_draws_the_grid_and_says_when_the_bound_is_met(club, client):
    planned(club, 8, rounds=7)
    page = client.get("/events/club-night/fairness/")
    assert "No chart can do better" in words(page)
    assert page.text.count(">P2<") == 8 * 7
