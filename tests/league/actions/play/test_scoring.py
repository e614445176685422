import pytest
from django.db import IntegrityError

from games.refusal import Refusal
from games.rules import Final, Hand, preset
from league.actions.play.rounds import start_round
from league.actions.play.scoring import call_time, enter_final, record_hands, remove_hand
from league.actors import UPCARD, NeedsConfirming
from league.reports.log.lines import sentences
from tests.consent import AGREED, agreeing
from tests.nights import TABLE_1, begun, euchred, game_at, loner, made, rows, seated
from tests.usual import correct_hand


@pytest.fixture
def game(club):
    return game_at(begun(club))


def test_a_correction_that_ends_the_game_early_is_shown_first_and_sets_later_hands_aside(game):
    record_hands(game, [made(1), made(1), made(2), *[made(1)] * 8], by=UPCARD)
    with pytest.raises(NeedsConfirming, match=r"ended 10–0 at hand 9 of 11.*Hands 10 and 11") as asked:
        correct_hand(game, 3, Hand(1, tricks=5), by=UPCARD)
    assert game_at(game.event).scores == [10, 1]
    correct_hand(game, 3, Hand(1, tricks=5), by=agreeing(UPCARD, asked.value.token))
    assert (game.scores, game.hand_count, game.finished) == ([10, 0], 9, True)
    assert [row.number for row in game.hands.filter(set_aside=True)] == [3, 10, 11]


def test_a_correction_can_put_a_finished_game_back_in_play(game):
    record_hands(game, [loner(1)] * 3, by=UPCARD)
    correct_hand(game, 1, made(2), by=UPCARD)
    assert (game.scores, game.finished, rows(game.event)["Ann"]["played"]) == ([8, 1], False, 0)


def test_a_correction_that_a_later_hand_contradicts_names_that_hand(game):
    record_hands(game, [Hand(1, tricks=3, dealer=1), Hand(1, tricks=3, dealer=2)], by=UPCARD)
    with pytest.raises(Refusal, match="Hand 2 would no longer fit"):
        correct_hand(game, 1, Hand(1, tricks=3, dealer=3), by=UPCARD)


def test_removing_a_hand_in_the_middle_closes_the_gap(game):
    record_hands(game, [made(1), loner(2), euchred(2)], by=UPCARD)
    remove_hand(game, game.live_hands()[1].pk, by=UPCARD)
    assert [(row.number, row.hand) for row in game.live_hands()] == [(1, made(1)), (2, euchred(2))]


def test_a_table_undoes_only_its_last_hand_once_and_only_in_its_round(game):
    record_hands(game, [made(1), made(2), made(3)], by=UPCARD)
    first, _, third = game.live_hands()
    with pytest.raises(Refusal, match="Another hand"):
        remove_hand(game, first.pk, by=TABLE_1)
    remove_hand(game, third.pk, by=TABLE_1)
    remove_hand(game, third.pk, by=TABLE_1)
    assert game.scores == [1, 1]
    record_hands(game, [loner(1)] * 3, by=UPCARD)
    start_round(game.event, 2, by=UPCARD)
    with pytest.raises(Refusal, match="Ask the organizer"):
        remove_hand(game, game.live_hands()[-1].pk, by=TABLE_1)


def test_a_final_score_replaces_hands_only_after_asking(game):
    record_hands(game, [made(1)], by=UPCARD)
    with pytest.raises(NeedsConfirming):
        enter_final(game, Final((7, 10)), by=UPCARD)
    enter_final(game, Final((7, 10)), by=AGREED)
    assert (game.scores, game.winner, game.hand_count, game.hands.count()) == ([7, 10], 2, 0, 1)


def test_when_time_is_called_the_score_stands(game):
    record_hands(game, [made(2)], by=UPCARD)
    call_time(game, by=UPCARD)
    assert (game.finished, game.winner, game.time_called) == (True, 2, True)


def test_a_loner_is_the_makers_own(game):
    record_hands(game, [loner(1), loner(1), loner(3)], by=UPCARD)
    table = rows(game.event)
    assert [(table[name]["loners"], table[name]["points"]) for name in seated(game)] == [
        (2, 12),
        (0, 0),
        (1, 12),
        (0, 0),
    ]


def test_the_cap_applies_in_the_standings_and_not_on_the_game(club):
    game = game_at(begun(club, rules=preset("four", cap_at_target="yes")))
    enter_final(game, Final((12, 7)), by=UPCARD)
    loser = rows(game.event)[seated(game)[1]]
    assert (game.scores, loser["points"], loser["against"]) == ([12, 7], 7, 10)


def test_the_database_itself_refuses_a_second_hand_of_one_number(game):
    record_hands(game, [made(1)], by=UPCARD)
    with pytest.raises(IntegrityError):
        game.hands.create(number=1, record={})


def test_removing_the_first_of_two_alike_hands_twice_removes_one_and_is_told_in_the_log(club):
    game = game_at(event := begun(club))
    record_hands(game, [made(1), made(1), euchred(1)], by=UPCARD)
    first = game.live_hands()[0]
    for _ in range(2):
        remove_hand(game, first.pk, by=UPCARD)
    assert (game.scores, "removed hand 1" in sentences([event.log.first()])[0]) == ([1, 4], True)
