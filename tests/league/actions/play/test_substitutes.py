"""No-shows, substitutes and rounds away. Every game here ends 10–4, and a sit-out scores 5."""

import pytest
from django.urls import reverse

from games.formats import Options
from games.refusal import Refusal
from games.rules import Final
from games.rules.score_cards import WrittenCard
from league.actions.events.leaving import Cover, withdraw
from league.actions.play.cards_to_games import enter_cards
from league.actions.play.finishing import finish
from league.actions.play.rounds import start_round
from league.actions.play.score_cards import type_card
from league.actions.play.scoring import choose_first_dealer, enter_final, record_hands
from league.actions.play.seating import skip_round, substitute, swap
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.models import NightLine, Seat
from league.reports.play.planning import StageProgress
from league.reports.standings.line_ups import line_up, played_games, sittings
from league.reports.transfer.games_files import games_file
from league.tabular.event_listings import seating_listing
from tests.consent import AGREED
from tests.nights import (
    TABLE_1,
    arrive,
    begun,
    game_at,
    hidden_fields,
    loner,
    made,
    open_games,
    pairs,
    planned,
    play_round,
    replan,
    rows,
    seated,
    words,
)

AWARDS = {"sit_out": "fixed", "sit_out_points": 5}


def entry(event, name):
    return event.live_entries().get(player__name=name)


def page(route, event, *more):
    return reverse(route, args=[event.slug, *more])


def own_page(client, event, name):
    return words(client.get(reverse("my_seat", args=[entry(event, name).token])))


def figures(event, *names):
    table = rows(event)
    return [tuple(table[name][key] for key in ("points", "wins", "played", "sit_outs")) for name in names]


def night_of_five(club, **settings):
    """With the player in seat 1, and the one who sits out."""
    event = begun(club, 5, **AWARDS | settings)
    [spare] = set(rows(event)) - set(seated(game_at(event)))
    return event, seated(game_at(event))[0], spare


def take_out(organizer, event, name, **answers):
    address = page("leave", event, entry(event, name).pk)
    asked = organizer.post(address)
    chosen = {"game": hidden_fields(asked)["game"], "who": asked.context["form"].initial["who"] or ""}
    return organizer.post(address, chosen | answers, follow=True)


def chart(event):
    now = StageProgress.of(event.stages.current())
    return (*now.situation.history, *now.upcoming)


@pytest.mark.parametrize("key", ["mixer", "progressive", "moves", "fours"])
def test_one_press_seats_the_sitter_out_who_gets_the_game_and_no_sit_out(club, organizer, key):
    event, absent, spare = night_of_five(club, format_key=key)
    assert f"{spare} takes the seat, and gets the result." in words(take_out(organizer, event, absent))
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    assert figures(event, spare, absent) == [(10, 1, 1, 0), (0, 0, 0, 0)]
    play_round(event, 2)
    assert absent not in seated(game_at(event, round=2))
    assert figures(event, spare)[0][2:] == (2, 0)


def test_nothing_is_done_until_the_organizer_has_said_who_plays(club, organizer):
    event, absent, spare = night_of_five(club)
    asked = words(organizer.post(page("leave", event, entry(event, absent).pk)))
    assert f"{absent} has a seat in round 1, table 1" in asked
    assert f"{spare}, who is sitting out" in asked
    with pytest.raises(NeedsConfirming, match="It counts for them"):
        withdraw(entry(event, absent), by=UPCARD)
    assert not entry(event, absent).left


def test_seasons_ratings_and_exports_credit_the_substitute(club):
    event, absent, spare = night_of_five(club, rounds=1)
    substitute(game_at(event), 1, spare, 1, by=AGREED)
    record_hands(game_at(event), [loner(1)] * 2 + [made(1)] * 2, by=UPCARD)
    finish(event, by=AGREED)
    lines = {line.player.name: (line.numerator, line.wins, line.loners) for line in NightLine.objects.all()}
    assert (lines[spare], absent in lines) == ((10, 1, 2), False)
    assert line_up(sittings(played_games())[game_at(event).pk], 4)[0] == entry(event, spare).player_id
    [row] = games_file(event).listing.rows
    assert row[1] == f"{spare} & {seated(game_at(event))[2]}"
    assert [row[2] for row in seating_listing(event).rows if row[1] == absent] == ["Away"]


def test_tally_cards_are_read_for_whoever_played(club):
    event, absent, spare = night_of_five(club, rounds=1)
    withdraw(entry(event, absent), Cover(game_at(event).pk, spare), by=UPCARD)
    for name, points in zip(seated(game_at(event)), (10, 4, 10, 4), strict=True):
        type_card(entry(event, name), WrittenCard((points,)), by=AGREED)
    assert enter_cards(event, by=UPCARD) == (1, [])
    assert figures(event, spare, absent) == [(10, 1, 1, 0), (0, 0, 0, 0)]


def test_a_result_that_is_in_moves_only_once_that_is_shown_and_a_missed_round_scores_as_set(club):
    event, absent, spare = night_of_five(club, missed="fixed", missed_points=3)
    play = game_at(event)
    enter_final(play, Final((10, 4)), by=UPCARD)
    replan(event)
    start_round(event, 2, by=UPCARD)
    with pytest.raises(NeedsConfirming, match=f"{spare} gets this game's result.*already in"):
        substitute(play, 1, spare, 1, by=UPCARD)
    assert figures(event, spare, absent) == [(5, 0, 0, 1), (10, 1, 1, 0)]
    substitute(play, 1, spare, 1, by=AGREED)
    assert figures(event, spare, absent) == [(10, 1, 1, 0), (3, 0, 0, 0)]


def test_someone_from_outside_joins_for_that_game_and_no_seat_to_come_moves(club):
    event = begun(club, 8)
    absent, before = seated(game_at(event))[0], chart(event)
    with pytest.raises(NeedsConfirming, match="Zoe isn't in this event"):
        substitute(game_at(event), 1, "Zoe", 1, by=UPCARD)
    assert not club.players.filter(name="Zoe").exists()
    substitute(game_at(event), 1, "Zoe", 1, by=AGREED)
    assert chart(event)[1:] == before[1:]
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    assert figures(event, "Zoe", absent) == [(10, 1, 1, 0), (0, 0, 0, 0)]
    undo(event.log.get(verb="substituted"), by=AGREED)
    assert (chart(event), "Zoe" in rows(event)) == (before, False)


def test_someone_with_a_game_in_the_round_cannot_have_a_second(club):
    event = begun(club, 8)
    enter_final(game_at(event, 2), Final((10, 4)), by=UPCARD)
    with pytest.raises(Refusal, match="has a game in round 1 already"):
        substitute(game_at(event), 1, seated(game_at(event, 2))[0], 1, by=AGREED)


def test_one_undo_brings_back_the_leaver_and_the_seats_and_can_be_put_back(club, organizer):
    event = begun(club, 4)
    arrive(event, "Zoe")
    before, absent = chart(event), seated(game_at(event))[0]
    take_out(organizer, event, absent)
    assert f"Took out {absent}, and gave the seat to Zoe" in words(organizer.get(page("log", event)))
    replan(event)
    undo(event.log.get(verb="replaced"), by=UPCARD)
    assert (chart(event), seated(game_at(event))[0], entry(event, absent).left) == (before, absent, False)
    assert game_at(event).match.places.count() == 4
    undo(event.log.get(verb="undid"), by=UPCARD)
    assert (seated(game_at(event))[0], entry(event, absent).left) == ("Zoe", True)


def test_with_nobody_to_play_no_no_show_scores_and_a_late_substitute_reopens_the_game(club, organizer):
    event = begun(club, 8, forfeit_loss=2)
    first, second, third, fourth = seated(game_at(event))
    assert "is a forfeit" in words(take_out(organizer, event, first, who="nobody"))
    assert [each[0] for each in figures(event, first, second, third, fourth)] == [0, 10, 0, 10]
    take_out(organizer, event, second, who="nobody")
    assert [each[0] for each in figures(event, first, second, third, fourth)] == [0, 0, 0, 0]
    substitute(game_at(event), 1, "Yan", 1, by=AGREED)
    assert game_at(event).absent == [2]
    substitute(game_at(event), 2, "Zoe", 1, by=AGREED)
    assert not game_at(event).finished


def test_a_no_show_at_a_table_of_three_scores_nothing(club, organizer):
    event = begun(club, 7, options=Options(leftovers="small"))
    absent = seated(game_at(event, 2))[0]
    take_out(organizer, event, absent, who="nobody")
    assert figures(event, absent) == [(0, 0, 0, 0)]


def test_a_no_show_who_was_to_sit_out_scores_nothing_for_that(club):
    event, _seated, absent = night_of_five(club)
    with pytest.raises(NeedsConfirming, match="no points for sitting out"):
        withdraw(entry(event, absent), by=UPCARD)
    withdraw(entry(event, absent), by=AGREED)
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    assert figures(event, absent) == [(0, 0, 0, 0)]


def test_someone_who_played_on_paper_and_went_home_keeps_the_result(club, organizer):
    event, gone, spare = night_of_five(club)
    take_out(organizer, event, gone, who="played")
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    assert figures(event, gone, spare) == [(10, 1, 1, 0), (5, 0, 0, 1)]


@pytest.mark.parametrize(
    ("from_hand", "expected"), [(2, [(10, 1, 1, 0), (5, 0, 0, 1)]), (1, [(0, 0, 0, 0), (10, 1, 1, 0)])]
)
def test_once_hands_are_in_the_organizer_says_when_the_substitute_came(club, organizer, from_hand, expected):
    event, gone, spare = night_of_five(club)
    record_hands(game_at(event), [made(1)], by=UPCARD)
    assert "Say when the substitute came in" in words(take_out(organizer, event, gone))
    record_hands(game_at(event), [made(1)], by=UPCARD)
    take_out(organizer, event, gone, from_hand=from_hand)
    record_hands(game_at(event), [loner(1)] * 2, by=UPCARD)
    assert figures(event, gone, spare) == expected


def test_on_paper_a_substitute_can_come_in_mid_game(club):
    event, gone, spare = night_of_five(club)
    substitute(game_at(event), 1, spare, 5, by=UPCARD)
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    assert figures(event, gone, spare) == [(10, 1, 1, 0), (5, 0, 0, 1)]


def test_an_answer_that_comes_twice_or_a_round_late_does_nothing(club, organizer):
    event = begun(club, 6)
    first, second, *_ = seated(game_at(event))
    answer = {"game": game_at(event).pk, "who": "nobody"}
    take_out(organizer, event, first)
    replan(event)
    start_round(event, 2, by=AGREED)
    steps = event.log.count()
    for name in (first, second):
        said = words(organizer.post(page("leave", event, entry(event, name).pk), answer, follow=True))
        assert "That game has changed since" in said
    assert event.log.count() == steps


def test_a_substitute_stored_by_an_earlier_release_counts_as_it_did_until_put_in_again(club):
    event, absent, spare = night_of_five(club)
    Seat.objects.filter(number=1).update(player=entry(event, spare).player)
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    assert figures(event, absent, spare) == [(10, 1, 1, 0), (5, 0, 0, 1)]
    substitute(game_at(event), 1, spare, 1, by=AGREED)
    assert figures(event, absent, spare) == [(0, 0, 0, 0), (10, 1, 1, 0)]


def test_a_partnership_keeps_the_game_that_a_substitute_plays_for_it(club):
    event = begun(club, pairs(2), format_key="round-robin", rounds=None)
    substitute(game_at(event), 1, "Zoe", 1, by=UPCARD)
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    assert sorted(row["points"] for row in rows(event).values()) == [4, 10]


@pytest.mark.parametrize("from_hand", [1, 2])
def test_every_page_follows_a_substitution(club, organizer, client, from_hand):
    event, gone, spare = night_of_five(club)
    partner = seated(game_at(event))[2]
    if from_hand == 2:
        record_hands(game_at(event), [made(1)], by=UPCARD)
    assert "Now: round 1 You sit out" in own_page(client, event, spare)
    substitute(game_at(event), 1, spare, from_hand, by=AGREED)
    now = own_page(client, event, spare).split("Next:")[0]
    assert f"Now: round 1 Table 1 With {partner}" in now
    assert ("You deal first" in now) == (from_hand == 1)
    assert "Now: round 1 You are away" in own_page(client, event, gone)
    assert f"Now: round 1 Table 1 With {spare}" in own_page(client, event, partner)
    side = f"{spare} & {partner}" if from_hand == 1 else f"{spare} (for {gone}) & {partner}"
    assert side in words(client.get(event.tables.get(number=1).get_absolute_url()))
    listed = words(client.get(page("round", event, 1)))
    assert f"{spare} Table 1" in listed
    assert f"{gone} Away" in listed
    assert "Sitting out" not in listed
    shown = words(client.get(page("projector", event)))
    assert f"{spare} 1" in shown
    assert f"{gone} Away" in shown
    wall = words(organizer.get(page("print_wall", event)))
    assert f"{spare} 1 {partner}" in wall
    assert f"{gone} Away" in wall


def test_you_deal_first_follows_the_tables_own_choice(club, client):
    event = begun(club, 4, rounds=1)
    assert "You deal first" in own_page(client, event, seated(game_at(event))[0])
    choose_first_dealer(game_at(event), 3, by=TABLE_1)
    deals = ["You deal first" in own_page(client, event, name) for name in seated(game_at(event))]
    assert deals == [False, False, True, False]


@pytest.mark.parametrize(
    ("key", "started"), [("mixer", False), ("mixer", True), ("progressive", False), ("moves", True)]
)
def test_someone_who_skips_a_round_is_shown_as_away_and_can_be_swapped_in(
    club, organizer, client, key, started
):
    event = planned(club, 5, format_key=key, **AWARDS)
    ann = entry(event, "Ann")
    skip_round(ann, 1, by=UPCARD)
    replan(event)
    if started:
        start_round(event, 1, by=UPCARD)
    assert "Away this round: Ann" in words(organizer.get(page("console", event)))
    assert "Away in round 1: Ann" in words(organizer.get(page("seating", event)))
    assert "Ann Away" in words(client.get(page("round", event, 1)))
    assert "round 1 You are away" in own_page(client, event, "Ann")
    other = event.entries.get(pk=chart(event)[0].tables[0][0])
    asked = organizer.post(
        page("seating", event), {"swap": "yes", "round": 1, "one": other.pk, "other": ann.pk}
    )
    assert f"Ann takes the seat, and {other.name} sits out." in words(asked)
    done = words(organizer.post(page("seating", event), hidden_fields(asked), follow=True))
    assert f"Ann plays in round 1, and {other.name} sits out." in done
    assert "Away" not in done
    if not started:
        start_round(event, 1, by=UPCARD)
    enter_final(*open_games(event), Final((10, 4)), by=UPCARD)
    assert figures(event, "Ann", other.name) == [(10, 1, 1, 0), (5, 0, 0, 1)]


def test_someone_away_cannot_be_swapped_with_a_sitter_out_but_can_cancel_a_skip(club, organizer):
    event = begun(club, 6)
    ann = entry(event, "Ann").pk
    skip_round(entry(event, "Ann"), 2, by=UPCARD)
    replan(event)
    with pytest.raises(Refusal, match="one of them with a seat"):
        swap(event, 2, ann, *chart(event)[1].out, by=AGREED)
    assert "Play round 2 after all" in words(organizer.get(page("door", event)))
    assert "Ann is back for round 2" in words(
        organizer.post(page("skip", event, ann), {"plays": 2}, follow=True)
    )
    replan(event)
    assert ann in (*chart(event)[1].tables[0], *chart(event)[1].out)
    assert "has started" in words(organizer.post(page("skip", event, ann), {"plays": 1}, follow=True))


def test_a_substitution_that_is_put_right_gives_the_sit_out_back(club):
    event, owner, spare = night_of_five(club)
    for name in (spare, owner):
        substitute(game_at(event), 1, name, 1, by=AGREED)
    enter_final(game_at(event), Final((10, 4)), by=AGREED)
    assert figures(event, owner, spare) == [(10, 1, 1, 0), (5, 0, 0, 1)]


@pytest.mark.parametrize("from_hand", [1, 3])
def test_a_substitute_who_goes_home_keeps_her_sit_out_and_leaves_the_seat(club, from_hand):
    event = begun(club, 6, **AWARDS)
    first, second = sorted(set(rows(event)) - set(seated(game_at(event))))
    record_hands(game_at(event), [made(1), made(1)], by=AGREED)
    substitute(game_at(event), 1, first, 2, by=AGREED)
    withdraw(entry(event, first), Cover(game_at(event).pk, entry(event, second).player, from_hand), by=AGREED)
    assert str(game_at(event).seats_at(3)[0].player) == second
    enter_final(game_at(event), Final((10, 4)), by=AGREED)
    assert figures(event, first) == [(5, 0, 0, 1)]
