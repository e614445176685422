"""Withdrawals, forfeits, substitutes, penalties and changed rules."""

from dataclasses import replace

import pytest

from games.refusal import Refusal
from games.rules import Final, preset
from league.actions.events.leaving import withdraw
from league.actions.events.roster import adjust
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final, record_hands
from league.actions.play.seating import substitute
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.choices import Settings
from league.models import Game
from league.reports.play.games import sheet
from league.reports.standings.ranking import standings
from tests.consent import AGREED
from tests.nights import (
    DATE,
    begun,
    euchred,
    game_at,
    loner,
    made,
    pairs,
    planned,
    play_round,
    replan,
    rows,
    seated,
    sides,
)
from tests.usual import edit_event, forfeit


def figures(event, after=None):
    return {row.name: (row.rank, row.values) for row in standings(event, after).rows}


@pytest.mark.parametrize("key", ["swiss", "round-robin"])
def test_a_withdrawal_after_round_four_changes_no_earlier_standings_and_no_tie_break(club, key):
    event = planned(
        club, pairs(8), format_key=key, rounds=6, rank_by=["wins", "opponents-wins", "difference"]
    )
    for number in range(1, 5):
        play_round(event, number)
    before, leaver = [figures(event, number) for number in range(1, 5)], rows(event)["A1 & B1"]
    withdraw(event.entries.first(), by=UPCARD)
    assert figures(event) == before[-1]
    for number in (5, 6):
        play_round(event, number)
    assert [figures(event, number) for number in range(1, 5)] == before
    assert {key: rows(event)["A1 & B1"][key] for key in ("played", "wins", "losses")} == {
        key: leaver[key] for key in ("played", "wins", "losses")
    }


def test_in_a_round_robin_whoever_was_to_meet_a_leaver_wins_by_forfeit(club):
    event = begun(club, pairs(4), format_key="round-robin")
    with pytest.raises(NeedsConfirming, match="They forfeit it"):
        withdraw(event.entries.first(), by=UPCARD)
    withdraw(event.entries.first(), by=AGREED)
    enter_final(game_at(event, 2), Final((10, 4)), by=UPCARD)
    for number in (2, 3):
        play_round(event, number)
    assert [row["played"] for row in rows(event).values()] == [3, 3, 3, 0]


def test_a_no_show_loses_by_the_clubs_score_and_that_can_be_undone(club):
    event = begun(club, pairs(2), format_key="round-robin", forfeit_win=7, forfeit_loss=2)
    forfeit(game_at(event), [1], by=UPCARD)
    absent, present = (rows(event)[name] for name in sides(game_at(event)))
    assert (absent["points"], absent["losses"], present["points"], present["wins"]) == (2, 1, 7, 1)
    undo(event.log.first(), by=UPCARD)
    assert not game_at(event).finished


def test_in_swiss_a_bye_is_one_win_and_no_game(club):
    event = planned(club, pairs(5), format_key="swiss", rounds=5, sit_out="fixed", sit_out_points=6)
    play_round(event, 1)
    assert {key: rows(event)["A5 & B5"][key] for key in ("played", "wins", "points", "sit_outs")} == {
        "played": 0,
        "wins": 1,
        "points": 6,
        "sit_outs": 1,
    }
    for number in range(2, 6):
        play_round(event, number)
    assert {(row["played"], row["sit_outs"]) for row in rows(event).values()} == {(4, 1)}
    assert len({frozenset(sides(game)) for game in Game.of(event)}) == 10


def test_games_only_scheduled_do_not_count_as_played(club):
    event = planned(club, pairs(6), format_key="round-robin", rounds=None)
    for number in (1, 2, 3):
        play_round(event, number)
    start_round(event, 4, by=UPCARD)
    assert {row["played"] for row in rows(event).values()} == {3}


def test_swiss_waits_for_every_result_and_a_correction_pairs_the_round_again_until_it_starts(club):
    event = begun(club, pairs(4), format_key="swiss")
    with pytest.raises(Refusal, match="Enter the missing ones"):
        start_round(event, 2, by=AGREED)
    play_round(event, 1)
    replan(event)
    enter_final(game_at(event), Final((4, 10)), by=UPCARD)
    replan(event)
    start_round(event, 2, by=UPCARD)
    assert set(sides(game_at(event, round=2))) == {"A2 & B2", "A3 & B3"}
    with pytest.raises(NeedsConfirming, match="Round 2 was seated on the old result, and stays"):
        enter_final(game_at(event), Final((10, 4)), by=UPCARD)


def test_a_substitute_is_credited_with_their_own_hands(club):
    event = begun(club, 5)
    game = game_at(event)
    first, [spare] = seated(game)[0], set(rows(event)) - set(seated(game))
    record_hands(game, [loner(1)], by=UPCARD)
    with pytest.raises(Refusal, match="is playing already"):
        substitute(game, 1, seated(game)[1], 2, by=UPCARD)
    substitute(game, 1, spare, 2, by=UPCARD)
    record_hands(game, [loner(1), loner(1)], by=UPCARD)
    assert [line.story.split()[0] for line in sheet(game).hands] == [first, spare, spare]
    assert [(rows(event)[name]["played"], rows(event)[name]["loners"]) for name in (first, spare)] == [
        (1, 1),
        (0, 2),
    ]


def test_a_partnership_of_three_takes_turns(club):
    event = planned(club, ["Ann & Bo & Cy", "Di & Ed"], format_key="round-robin")
    for number in (1, 2, 3):
        play_round(event, number)
    assert [set(seated(game)) - {"Di", "Ed"} for game in Game.of(event)] == [
        {"Ann", "Bo"},
        {"Bo", "Cy"},
        {"Cy", "Ann"},
    ]


def test_a_penalty_needs_a_reason_counts_from_its_round_and_can_be_undone(club):
    event = planned(club)
    play_round(event, 1)
    play_round(event, 2)
    ann, before, first = event.entries.first(), rows(event)["Ann"]["points"], figures(event, 1)
    with pytest.raises(Refusal, match="Say why"):
        adjust(ann, -3, " ", by=UPCARD)
    adjust(ann, -3, "Table talk", by=UPCARD)
    assert (rows(event)["Ann"]["points"], figures(event, 1)) == (before - 3, first)
    undo(event.log.first(), by=UPCARD)
    assert rows(event)["Ann"]["points"] == before


@pytest.fixture
def two_deals(club):
    settings = Settings("Club night", DATE, preset("four", deals=2, target="none"), rounds=3).having(
        published=True
    )
    event = begun(club, 8, settings.rules)
    record_hands(game_at(event), [euchred(1), made(1)], by=UPCARD)
    enter_final(game_at(event, 2), Final((4, 4)), by=UPCARD)
    return event, settings


def test_new_rules_show_what_would_change_before_they_reach_back(two_deals):
    event, settings = two_deals
    american = replace(settings, rules=replace(settings.rules, euchre=2))
    with pytest.raises(
        NeedsConfirming, match=r"Round 1, table 1: 1–4 becomes 1–2\. \w+ goes from place 1 to 5"
    ):
        edit_event(event, american, by=UPCARD, rescore=True)
    assert game_at(event).scores == [1, 4]
    edit_event(event, american, rescore=True, by=AGREED)
    assert game_at(event).scores == [1, 2]
    undo(event.log.filter(verb="edited").get(), by=UPCARD)
    assert (game_at(event).scores, game_at(event).rules.euchre) == ([1, 4], 4)


@pytest.mark.parametrize("rescore", [False, True])
def test_games_that_new_rules_do_not_fit_stay_as_played(two_deals, rescore):
    event, settings = two_deals
    before = rows(event)
    edit_event(
        event, replace(settings, rules=preset("four", deals=9, target="none")), rescore=rescore, by=AGREED
    )
    start_round(event, 2, by=UPCARD)
    assert (rows(event), game_at(event).rules.deals, game_at(event, round=2).rules.deals) == (before, 2, 9)


def test_a_new_ranking_shows_whose_place_would_change_even_if_the_rules_stay(two_deals):
    event, settings = two_deals
    with pytest.raises(NeedsConfirming, match="goes from place 1 to 3"):
        edit_event(event, replace(settings, rank_by=["wins"]), by=UPCARD)
