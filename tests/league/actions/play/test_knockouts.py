import pytest

from games.formats import Options
from games.refusal import Refusal
from games.rules import Final, preset
from league.actions.events.leaving import withdraw
from league.actions.play.scoring import call_time, enter_final, record_hands, remove_hand
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.models import Game
from tests.consent import agreeing
from tests.nights import TABLE_1, arrive, begun, game_at, loner, made, open_games, pairs, rows, sides, win
from tests.usual import forfeit


def knockout(club, entries, key="knockout", rules=None, **options):
    return begun(club, pairs(entries), rules, format_key=key, rounds=None, options=Options(**options))


def on_now(event):
    return {tuple(name.split()[0] for name in sides(game)) for game in open_games(event)}


def game_of(event, name):
    return next(game for game in open_games(event) if name in " ".join(sides(game)).split())


def test_a_game_starts_when_both_sides_are_free_and_takes_a_free_table(club):
    event = knockout(club, 8)
    win(game_of(event, "A1"), "A1")
    win(game_of(event, "A4"), "A5")
    assert on_now(event) == {("A2", "A7"), ("A3", "A6"), ("A1", "A5")}
    assert sorted(game.match.table for game in open_games(event)) == [1, 3, 4]


def test_when_a_corrected_score_changes_the_winner_unplayed_games_follow(club):
    event = knockout(club, 3)
    first = game_of(event, "A2")
    win(first, "A2")
    with_old_winner = on_now(event)
    win(first, "A3")
    assert (with_old_winner, on_now(event)) == ({("A1", "A2")}, {("A1", "A3")})


def test_if_a_later_game_is_played_the_organizer_sees_what_would_be_voided_and_chooses(club):
    event = knockout(club, 3)
    first = game_of(event, "A2")
    win(first, "A2")
    win(game_of(event, "A1"), "A2")
    with pytest.raises(
        NeedsConfirming, match="would be void: Final, table 1: A1 & B1 4, A2 & B2 10"
    ) as asked:
        win(first, "A3")
    assert rows(event)["A2 & B2"]["reached"] == "Champion"
    win(first, "A3", confirmed=asked.value.token)
    assert on_now(event) == {("A1", "A3")}
    undo(event.log.first(), by=UPCARD)
    assert (on_now(event), rows(event)["A2 & B2"]["reached"]) == (set(), "Champion")


def test_a_table_can_undo_the_hand_that_ended_its_game_until_the_next_game_has_begun(club):
    event = knockout(club, 3)
    first = game_of(event, "A2")
    record_hands(first, [loner(1)] * 3, by=UPCARD)
    remove_hand(first, first.live_hands()[-1].pk, by=TABLE_1)
    assert on_now(event) == {("A2", "A3")}
    record_hands(first, [loner(1)], by=UPCARD)
    record_hands(game_of(event, "A1"), [made(1)], by=UPCARD)
    with pytest.raises(Refusal, match="Ask the organizer"):
        remove_hand(first, first.live_hands()[-1].pk, by=agreeing(TABLE_1))


def test_a_best_of_three_goes_on_at_its_table_until_one_side_has_two(club):
    event = knockout(club, 2, best_of=3)
    for winner in ("A2", "A1", "A2"):
        win(game_of(event, "A1"), winner)
    assert [(game.number, game.match.table, game.first_dealer) for game in Game.of(event)] == [
        (1, 1, 1),
        (2, 1, 2),
        (3, 1, 3),
    ]
    assert [(name, row["rank"], row["wins"]) for name, row in rows(event).items()] == [
        ("A2 & B2", 1, 2),
        ("A1 & B1", 2, 1),
    ]


def test_a_knockout_game_cannot_be_drawn(club):
    game = game_at(knockout(club, 2, rules=preset("four", deals=2, target="none")))
    with pytest.raises(Refusal, match="one more hand"):
        enter_final(game, Final((1, 1), by_time=True), by=UPCARD)
    record_hands(game, [made(1), made(2)], by=UPCARD)
    with pytest.raises(Refusal, match="one more hand"):
        call_time(game, by=UPCARD)
    record_hands(game, [made(2)], by=UPCARD)
    assert (game.finished, game.winner) == (True, 2)


def test_nobody_waits_for_a_side_that_has_withdrawn(club):
    event = knockout(club, 3)
    withdraw(event.entries.first(), by=UPCARD)
    win(game_of(event, "A2"), "A3")
    assert (on_now(event), rows(event)["A3 & B3"]["reached"]) == (set(), "Champion")


def test_when_neither_side_comes_their_next_opponent_goes_through(club):
    event = knockout(club, 3)
    forfeit(game_of(event, "A2"), [1, 2], by=UPCARD)
    assert [(row["rank"], row["losses"]) for row in rows(event).values()] == [(1, 0), (2, 1), (2, 1)]


def test_a_late_entry_takes_a_bye_but_never_voids_a_played_game(club):
    event = knockout(club, 3)
    record_hands(game_of(event, "A2"), [made(1)], by=UPCARD)
    arrive(event, "A4 & B4")
    assert on_now(event) == {("A1", "A4"), ("A2", "A3")}
    with pytest.raises(Refusal, match="no place left"):
        arrive(event, "A5 & B5")
    assert not club.players.filter(name="A5").exists()
