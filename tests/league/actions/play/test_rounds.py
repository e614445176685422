from collections import Counter
from itertools import combinations

import pytest

from games.refusal import Refusal
from games.rules import preset
from league.actions.events.leaving import withdraw
from league.actions.jobs.running import run_jobs_here
from league.actions.play.finishing import finish, reopen
from league.actions.play.rounds import add_round, start_round
from league.actions.play.scoring import record_hands
from league.actors import UPCARD, NeedsConfirming
from league.models import Game, Round
from league.reports.play.planning import history
from tests.consent import AGREED
from tests.nights import arrive, begun, game_at, made, planned, play_round, rows, seated
from tests.usual import stop_early


def partners(event):
    return Counter(frozenset(seated(game)[side::2]) for game in Game.of(event) for side in (0, 1))


def test_start_pressed_twice_makes_one_round(club):
    event = begun(club)
    start_round(event, 1, by=UPCARD)
    assert Round.objects.count() == 1
    with pytest.raises(Refusal, match="isn't the next round"):
        start_round(event, 3, by=UPCARD)


def test_starting_with_a_table_still_playing_asks_first(club):
    with pytest.raises(NeedsConfirming, match="Table 1 hasn't finished"):
        start_round(begun(club), 2, by=UPCARD)


def test_thirty_players_sit_out_in_turn_after_every_round(club):
    event = planned(club, [f"Player {number}" for number in range(30)], rounds=8)
    for number in range(1, 6):
        play_round(event, number)
        assert Counter(row["sit_outs"] for row in rows(event).values()) == {1: 2 * number, 0: 30 - 2 * number}
    assert (Game.of(event).count(), max(partners(event).values())) == (35, 1)


@pytest.mark.parametrize(("award", "points"), [("fixed", 7), ("nothing", 0), ("average", 10)])
def test_a_sit_out_scores_what_the_event_says(club, award, points):
    event = planned(club, 5, sit_out=award, sit_out_points=7)
    start_round(event, 1, by=UPCARD)
    assert {row["points"] for row in rows(event).values()} == {0}
    play_round(event, 1)
    [out] = set(rows(event)) - set(seated(game_at(event)))
    start_round(event, 2, by=UPCARD)
    play_round(event, 2, (10, 4) if seated(game_at(event, round=2)).index(out) % 2 == 0 else (4, 10))
    assert (rows(event)[out]["points"], rows(event)[out]["played"]) == (10 + points, 1)


def test_when_one_leaves_and_two_arrive_played_rounds_stay_and_the_newcomers_play_at_once(club):
    event = planned(club, 13, rounds=6)
    for number in (1, 2, 3):
        play_round(event, number)
    played = history(event.stages.current())
    withdraw(event.entries.get(player__name="Ann"), by=UPCARD)
    arrive(event, "Yves", "Zoe")
    for number in (4, 5, 6):
        play_round(event, number)
    assert history(event.stages.current())[:3] == played
    fourth = {name for game in Game.of(event).filter(match__round__number=4) for name in seated(game)}
    assert {"Yves", "Zoe"} <= fourth
    assert rows(event)["Ann"]["played"] + rows(event)["Ann"]["sit_outs"] == 3
    assert max(partners(event).values()) == 1


def test_a_round_can_be_added_once_and_the_night_can_stop_early(club):
    event = planned(club, 8, rounds=1)
    play_round(event, 1)
    for number in (2, 2, 3):
        add_round(event, number, by=UPCARD)
    run_jobs_here(event)
    assert len(event.stages.current().plan) == 3
    play_round(event, 2)
    stop_early(event, by=UPCARD)
    with pytest.raises(Refusal, match="isn't the next round"):
        start_round(event, 3, by=UPCARD)


def test_finishing_lets_scores_stand_and_locks_the_event_until_it_is_reopened(club):
    event = begun(club, 8)
    record_hands(game_at(event), [made(1)], by=UPCARD)
    with pytest.raises(NeedsConfirming, match=r"score will stand.*table 2 has no result.*2 planned rounds"):
        finish(event, by=UPCARD)
    finish(event, by=AGREED)
    assert sum(row["played"] for row in rows(event).values()) == 4
    with pytest.raises(Refusal, match="finished"):
        record_hands(game_at(event, 2), [made(1)], by=UPCARD)
    reopen(event, by=UPCARD)
    record_hands(game_at(event), [made(1)], by=UPCARD)
    assert (game_at(event).scores, game_at(event).finished) == ([2, 0], False)


PAIRS = ["Ann & Bo", "Cy & Di", "Ed & Flo", "Gus & Hal", "Ida & Jo"]


def test_a_round_robin_seats_partners_across_from_each_other_and_all_meet(club):
    event = planned(club, PAIRS, format_key="round-robin", rounds=None)
    for number in range(1, 6):
        play_round(event, number)
    met = [frozenset(" & ".join(seated(game)[side::2]) for side in (0, 1)) for game in Game.of(event)]
    assert Counter(met) == Counter(map(frozenset, combinations(PAIRS, 2)))


def test_nobody_plays_for_two_partnerships(club):
    with pytest.raises(Refusal, match="Ann is in both Ann & Bo and Ann & Cy"):
        planned(club, ["Ann & Bo", "Ann & Cy"], format_key="round-robin")


def test_a_pair_does_not_fit_a_six_hand_team(club):
    with pytest.raises(Refusal, match="each entry here is 3 players"):
        planned(club, PAIRS, preset("six"), format_key="round-robin")
