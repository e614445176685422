from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.refusal import Refusal
from games.rules import Final, Hand
from league.actions.play.arrivals import Sent
from league.actions.play.finishing import finish
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final, record_hands, remove_hand, settle_late_result
from league.actions.play.sending import Clash
from league.actors import UPCARD
from league.models import LateResult, Round
from tests.consent import AGREED
from tests.nights import TABLE_1, begun, euchred, game_at, loner, made, planned
from tests.usual import send_final, send_hand


@pytest.fixture
def event(club):
    return begun(club)


def send(event, number, hand, key="a", **more):
    return send_hand(game_at(event), number, hand, key=key, by=TABLE_1, **more)


def test_a_lost_reply_sent_again_is_one_hand(event):
    assert [send(event, 1, made(1)), send(event, 1, made(1))] == [Sent.SAVED, Sent.ALREADY_THERE]
    assert game_at(event).scores == [1, 0]


def test_two_phones_sending_the_same_hand_at_different_depths_make_one(event):
    send(event, 1, made(1))
    assert send(event, 1, Hand(1, tricks=4, dealer=1), key="b") is Sent.ALREADY_THERE
    assert send(event, 1, Hand(tally=(1, 0)), key="c") is Sent.ALREADY_THERE
    assert game_at(event).hand_count == 1


def test_a_retry_after_an_undo_does_not_bring_the_hand_back(event):
    send(event, 1, made(1))
    remove_hand(game_at(event), game_at(event).live_hands()[0].pk, by=TABLE_1)
    send(event, 1, made(1))
    assert game_at(event).hand_count == 0


@pytest.mark.parametrize(("choice", "scores"), [("replacing", [0, 4]), ("after", [1, 4])])
def test_of_two_different_hands_the_first_stands_until_the_second_phone_chooses(event, choice, scores):
    send(event, 1, made(1))
    with pytest.raises(Clash) as clash:
        send(event, 1, euchred(1), key="b")
    assert game_at(event).scores == [1, 0]
    for _ in range(2):
        send(event, 1, euchred(1), key="b", **{choice: clash.value.theirs.pk})
    assert game_at(event).scores == scores


def test_an_old_key_with_a_new_hand_is_not_taken_for_a_repeat(event):
    send(event, 1, made(1))
    with pytest.raises(Clash):
        send(event, 1, made(2))


def test_a_second_phone_whose_page_had_already_moved_on_is_asked(event):
    send(event, 1, made(1), phone="Ann's")
    with pytest.raises(Clash) as clash:
        send(event, 2, made(1), key="b", phone="Bo's")
    assert clash.value.alike
    assert send(event, 2, made(1), key="c", phone="Ann's") is Sent.SAVED


def test_a_hand_for_an_earlier_open_game_lands_there_and_not_in_the_new_one(event):
    start_round(event, 2, by=AGREED)
    assert send(event, 1, made(1)) is Sent.SAVED
    assert (game_at(event).scores, game_at(event, round=2).scores) == ([1, 0], [0, 0])


def test_a_hand_for_a_closed_game_waits_for_the_organizer(event):
    record_hands(game_at(event), [loner(1), loner(1), loner(1)], by=UPCARD)
    start_round(event, 2, by=UPCARD)
    assert [send(event, 3, loner(2), key=key) for key in "aab"] == [Sent.LATE] * 3
    assert game_at(event).scores == [12, 0]
    settle_late_result(LateResult.objects.get(), accept=True, by=UPCARD)
    assert (game_at(event).scores, game_at(event, round=2).hand_count) == ([8, 4], 0)


def test_a_final_score_that_differs_from_the_one_in_waits_for_the_organizer(event):
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    assert send_final(game_at(event), Final((10, 4)), key="a", by=TABLE_1) is Sent.ALREADY_THERE
    assert send_final(game_at(event), Final((4, 10)), key="b", by=TABLE_1) is Sent.LATE
    settle_late_result(LateResult.objects.get(), accept=False, by=UPCARD)
    assert (game_at(event).scores, LateResult.objects.get().settled) == ([10, 4], True)


def test_a_finished_event_refuses_a_hand_with_the_reason(event):
    finish(event, by=AGREED)
    with pytest.raises(Refusal, match="This event is finished"):
        send(event, 1, made(1))


def test_the_organizer_can_require_full_detail(club):
    event = begun(club, full_detail=True)
    with pytest.raises(Refusal, match="Add who dealt"):
        send(event, 1, made(1))
    with pytest.raises(Refusal, match="records every hand"):
        send_final(game_at(event), Final((10, 4)), key="a", by=TABLE_1)


def at_once(count, action):
    barrier = Barrier(count)

    def one(number):
        try:
            barrier.wait()
            return action(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(one, range(count)))


@pytest.mark.django_db(transaction=True)
def test_phones_sending_at_the_same_moment_make_one_hand(event):
    answers = at_once(6, lambda phone: send(event, 1, made(1), key=str(phone % 3)))
    assert answers.count(Sent.SAVED) == 1
    assert game_at(event).hands.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_organizers_pressing_start_make_one_round(club):
    planned(club)
    at_once(4, lambda _: start_round(club.events.get(), 1, by=UPCARD))
    assert Round.objects.count() == 1


def test_a_like_hand_from_the_same_phone_under_a_new_key_is_asked_about_and_not_dropped(event):
    send(event, 1, made(1), phone="Ann's")
    with pytest.raises(Clash) as clash:
        send(event, 1, made(1), key="b", phone="Ann's")
    send(event, 1, made(1), key="b", phone="Ann's", after=clash.value.theirs.pk)
    assert game_at(event).scores == [2, 0]
