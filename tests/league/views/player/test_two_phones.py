"""Two phones at one table, of which one loses its connection."""

import re

import pytest

from games.rules import Final, Hand, Outcome, preset
from league.actions.club.erasure import erase_player
from league.actions.play.finishing import finish
from league.actions.play.hall import set_up_hall
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final, record_hands, remove_hand, settle_late_result
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Club, Event
from league.reports.events.loose_ends import loose_ends
from league.reports.log.lines import sentences
from league.reports.play.hall import countdown
from league.reports.play.held_hands import held_in
from tests.consent import AGREED
from tests.nights import begun, euchred, game_at, hidden_fields, loner, made, rows, seated, words
from tests.page_forms import press
from tests.queues import Clock, Phone, boxes, confirm, follow, hands, send_ticks
from tests.usual import correct_hand


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def event(club, clock):
    return begun(club)


@pytest.fixture
def a(event, clock):
    return Phone(event, clock)


@pytest.fixture
def b(event, clock):
    return Phone(event, clock)


def console(organizer, event):
    return organizer.get(f"/organize/events/{event.slug}/")


def both_go_on(a, b, clock, held, saved):
    for hand in held:
        clock.wait()
        b.tap(hand)
    clock.wait()
    a.look()
    a.save(saved)
    clock.wait(10)


def test_a_phone_that_was_offline_alone_is_asked_nothing(event, clock, b):
    for hand in (made(1), made(1), euchred(2)):
        clock.wait()
        b.tap(hand)
    assert "The hand is saved" in words(b.send())
    assert hands(event) == [made(1), made(1), euchred(2)]


def test_hands_that_waited_go_before_the_one_that_the_other_phone_saved(event, clock, a, b):
    b.save(made(1))
    both_go_on(a, b, clock, [made(2), euchred(3)], made(4))
    page = b.send()
    assert "Agreed up to hand 1: 1–0" in words(page)
    assert "Two phones kept score" in words(a.look())
    assert "The hands are checked" in words(confirm(b.browser, page))
    assert hands(event) == [made(1), made(2), euchred(3), made(4)]
    assert "Two phones kept score" not in words(a.look())
    assert "checked the hands" in sentences(list(event.log.all()))[0]


def test_like_hands_that_follow_the_same_hand_are_one_hand_however_long_after(event, clock, a, b):
    both_go_on(a, b, clock, [made(2)], made(2))
    page = b.send()
    assert "Probably a double" in words(page)
    confirm(b.browser, page)
    assert game_at(event).scores == [0, 1]


@pytest.fixture
def entered_again(event, clock, a, b):
    """A's list. At 3–0 it tapped a loner and a point, which B entered again on its way to 8–10."""
    for hand in (made(1), Hand(1, alone=False, outcome=Outcome.MARCH)):
        clock.wait()
        a.save(hand)
    for hand in (loner(1), made(1)):
        clock.wait()
        a.tap(hand)
    b.look()
    for hand in (loner(1), made(1), loner(2), loner(2), Hand(2, alone=False, outcome=Outcome.MARCH)):
        clock.wait(60)
        b.save(hand)
    return a.send()


def test_hands_that_were_entered_again_on_another_phone_count_once(event, a, entered_again):
    assert [ticked for _key, ticked in boxes(entered_again)] == [False, False, True, True, True, True, True]
    assert re.search(r"The ticked hands make: \D+ 8, \D+ 10 ", words(entered_again))
    assert "The hands are checked" in words(confirm(a.browser, entered_again))
    assert (game_at(event).scores, game_at(event).winner) == ([8, 10], 2)


def test_the_list_gives_the_total_for_any_ticks_and_stores_nothing(event, a, entered_again):
    keys, steps = [key for key, _on in boxes(entered_again)], event.log.count()
    part = a.browser.get(f"{a.link}merge/", {"game": game_at(event).pk, "ticks": 1, "count": keys})
    assert re.search(r"The ticked hands make: \D+ 12, \D+ 0 This changes who won, so it will go", words(part))
    assert (words(part).count("The game is over before this hand"), event.log.count()) == (4, steps)


@pytest.mark.parametrize(("ticks", "made_of_it"), [([1] * 7, (12, 0)), ([0, 0, 1, 1, 1, 1, 0], (8, 8))])
def test_ticks_that_change_the_winner_go_to_the_organizer(
    event, a, organizer, entered_again, ticks, made_of_it
):
    for _sent in range(2):
        told = words(confirm(a.browser, entered_again, ticks))
        assert "would change who won, so they have gone to the organizer" in told
    confirm(a.browser, entered_again)
    assert (game_at(event).scores, len(held_in(game_at(event)))) == ([8, 10], 2)
    assert ("The organizer has them" in words(a.look()), event.log.filter(verb="referred").count()) == (
        True,
        1,
    )
    assert "would change who won" in sentences(list(event.log.all()))[0]
    page = follow(organizer, console(organizer, event), "Check the hands")
    assert re.search(r"it is for you to decide. They made: \D+ {}, \D+ {} ".format(*made_of_it), words(page))
    asked = send_ticks(organizer, page, ticks)
    assert "This changes who won." in words(asked)
    press(organizer, asked, "Count them")
    assert (game_at(event).scores, held_in(game_at(event))) == (list(made_of_it), [])


def test_hands_that_went_to_the_organizer_outlast_a_restore_and_hold_up_no_undo(
    event, a, entered_again, upcard, tmp_path
):
    confirm(a.browser, entered_again, [True] * 7)
    upcard("backup", tmp_path / "club.zip")
    Club.objects.all().delete()
    upcard("restore", tmp_path / "club.zip")
    assert "The organizer has them" in words(a.look())
    undo(Event.objects.get().log.filter(verb="recorded").first(), by=UPCARD)
    assert (game_at(event).scores, "Check the hands" in words(a.look())) == ([8, 8], True)


def test_without_scripts_a_total_that_was_not_shown_is_asked_about(event, a, entered_again):
    asked = send_ticks(a.browser, entered_again, [0, 1, 1, 1, 1, 1, 1])
    assert re.search(r"The ticked hands make: \D+ 9, \D+ 10 ", words(asked))
    assert game_at(event).scores == [8, 10]
    press(a.browser, asked, "Count them")
    assert game_at(event).scores == [9, 10]


def test_the_same_hand_from_two_phones_at_about_the_same_time_counts_once_unasked(event, clock, a, b):
    a.save(made(2))
    clock.wait(5)
    assert "It counts once" in words(b.save(made(2)))
    assert hands(event) == [made(2)]


@pytest.mark.parametrize(("ticks", "count"), [(None, 1), ([True, True], 2)])
def test_a_like_hand_that_waited_is_marked_as_a_double_and_never_dropped_unseen(
    event, clock, a, b, ticks, count
):
    b.tap(made(2))
    clock.wait(20)
    a.save(made(2))
    page = b.send()
    assert "Probably a double" in words(page)
    confirm(b.browser, page, ticks)
    assert hands(event) == [made(2)] * count


def test_the_last_hand_again_from_a_page_that_had_moved_on_is_marked_as_a_double(event, clock, a, b):
    a.save(made(2))
    clock.wait(5)
    b.look()
    confirm(b.browser, b.save(made(2)))
    assert hands(event) == [made(2)]


@pytest.mark.parametrize(("ticks", "stands"), [(None, made(1)), ([False, True], euchred(1))])
def test_of_two_versions_of_a_hand_the_first_stands_unless_the_table_chooses(
    event, clock, a, b, ticks, stands
):
    a.save(made(1))
    clock.wait(5)
    page = b.save(euchred(1))
    assert "a different hand at about the same time" in words(page)
    confirm(b.browser, page, ticks)
    assert hands(event) == [stands]


def at_eight_to_four(event, clock, a, b):
    for hand in (loner(1), loner(1), loner(2)):
        clock.wait()
        b.save(hand)
    both_go_on(a, b, clock, [loner(2)], Hand(1, alone=False, outcome=Outcome.MARCH))


def test_a_loner_that_waited_goes_before_the_hand_that_closed_the_game(event, clock, a, b):
    set_up_hall(event, {"advance_seconds": 60}, by=UPCARD)
    at_eight_to_four(event, clock, a, b)
    assert countdown(event)
    page = b.send()
    assert not countdown(event)
    confirm(b.browser, page)
    assert (game_at(event).scores, game_at(event).finished, bool(countdown(event))) == ([10, 8], True, True)


def test_once_play_has_moved_on_only_the_organizer_merges(event, clock, a, b, organizer):
    at_eight_to_four(event, clock, a, b)
    start_round(event, 2, by=UPCARD)
    assert "has gone to the organizer" in words(b.send())
    page = follow(organizer, console(organizer, event), "Check the hands")
    typed = hidden_fields(page) | {"count": [key for key, _on in boxes(page)]}
    b.browser.post(f"{b.link}merge/?game={game_at(event).pk}", typed)
    assert game_at(event).scores == [10, 4]
    confirm(organizer, page)
    assert (game_at(event).scores, game_at(event, round=2).hand_count) == ([10, 8], 0)
    assert "Check the hands" not in words(console(organizer, event))


@pytest.mark.parametrize("saved", [[], [made(2)]])
def test_hands_tapped_before_the_finish_reach_the_organizer_who_counts_them_in_two_clicks(
    event, clock, b, organizer, saved
):
    for hand in saved:
        b.save(hand)
    for hand in (loner(1), made(1)):
        clock.wait()
        b.tap(hand)
    finish(event, by=AGREED)
    clock.wait(3600)
    assert "has gone to the organizer" in words(b.send())
    confirm(organizer, follow(organizer, console(organizer, event), "Check the hands"))
    game = game_at(event)
    assert (game.scores, game.winner, game.event.finished) == ([5, len(saved)], 1, True)
    assert rows(event)[seated(game)[0]]["points"] == 5


def test_a_final_score_tapped_before_the_finish_reaches_the_organizer(event, clock, organizer):
    phone = Phone(event, clock, "?as=final")
    phone.tap(score_1=10, score_2=7)
    finish(event, by=AGREED)
    clock.wait()
    assert "has gone to the organizer" in words(phone.send())
    organizer.post(re.search(r'action="([^"]+/late/\d+/)"', console(organizer, event).text)[1], {"accept": 1})
    assert (game_at(event).scores, game_at(event).event.finished) == ([10, 7], True)


def test_a_table_that_played_on_offline_past_the_finish_loses_no_hand(event, clock, b, organizer):
    b.tap(loner(1))
    finish(event, by=AGREED)
    clock.wait()
    b.tap(made(2))
    clock.wait()
    b.send()
    confirm(organizer, follow(organizer, console(organizer, event), "Check the hands"))
    assert game_at(event).scores == [4, 1]


def test_a_hand_tapped_long_after_the_finish_is_refused_and_leaves_the_phone(event, clock, b, organizer):
    finish(event, by=AGREED)
    clock.wait(3600)
    assert "This event is finished, so nothing can change" in words(b.save(made(1)))
    assert "Check the hands" not in words(console(organizer, event))


def test_a_final_score_from_paper_stands_against_hands_that_come_after_it(event, clock, b, organizer):
    b.tap(made(1))
    enter_final(game_at(event), Final((10, 7)), by=UPCARD)
    b.send()
    page = follow(organizer, console(organizer, event), "Check the hands")
    assert "Keep the final score" in words(page)
    confirm(organizer, page)
    assert (game_at(event).scores, "Check the hands" in words(console(organizer, event))) == ([10, 7], False)


def test_a_list_is_confirmed_once_and_only_as_it_was_shown(event, clock, a, b):
    both_go_on(a, b, clock, [made(1)], made(2))
    b.send(forget=False)
    old = b.send()
    clock.wait()
    a.save(made(3))
    new = confirm(b.browser, old)
    assert ("The hands have changed" in words(new), len(hands(event))) == (True, 2)
    confirm(b.browser, new)
    assert "checked already" in words(confirm(b.browser, new))
    assert hands(event) == [made(1), made(2), made(3)]


def test_undoing_a_merge_leaves_the_hands_waiting_again(event, clock, a, b):
    both_go_on(a, b, clock, [made(1)], made(2))
    confirm(b.browser, b.send())
    undo(event.log.first(), by=UPCARD)
    assert (hands(event), "Two phones kept score" in words(a.look())) == ([made(2)], True)


def test_a_hand_after_the_true_end_of_the_game_is_shown_as_such_and_not_counted(event, clock, a, b):
    both_go_on(a, b, clock, [loner(1)] * 3, made(2))
    page = b.send()
    assert "The game is over before this hand" in words(page)
    confirm(b.browser, page)
    assert game_at(event).scores == [12, 0]


def test_a_correction_meanwhile_is_no_second_phone(event, clock, b):
    b.save(made(1))
    clock.wait()
    b.tap(made(2))
    clock.wait()
    correct_hand(game_at(event), 1, euchred(1), by=UPCARD)
    b.send()
    assert hands(event) == [euchred(1), made(2)]


def test_a_dealer_recorded_by_a_phone_that_missed_a_hand_becomes_unknown(event, clock):
    a, b = (Phone(event, clock, "?as=full") for _ in range(2))
    b.tap(dealer=1, maker=1, tricks=3)
    clock.wait()
    a.save(dealer=1, maker=2, tricks=5)
    page = b.send()
    assert "out of turn" in words(page)
    confirm(b.browser, page)
    assert [(hand.maker, hand.dealer) for hand in hands(event)] == [(1, 1), (2, None)]


def test_a_merge_that_ends_three_hand_level_asks_who_won(club, clock):
    event = begun(club, 3, preset("three", target=2))
    a, b = Phone(event, clock), Phone(event, clock)
    both_go_on(a, b, clock, [euchred(1)], made(1))
    page = b.send()
    assert "went out level" in words(confirm(b.browser, page))
    confirm(b.browser, page, winner=3)
    assert (game_at(event).scores, game_at(event).winner) == ([0, 2, 2], 3)


def test_a_page_without_scripts_that_missed_a_hand_is_shown_the_list_too(event, clock, a, b):
    a.save(made(2))
    clock.wait()
    page = b.browser.post(b.address, b.fields | {"maker": 1, "outcome": "made"}, follow=True)
    confirm(b.browser, page)
    assert hands(event) == [made(2), made(1)]


def test_a_hand_undone_on_the_phone_after_its_reply_was_lost_is_taken_back_once(event, clock, b):
    b.save(made(1))
    clock.wait()
    b.tap(made(1))
    b.send(forget=False)
    assert len(hands(event)) == 2
    b.recall(), b.recall()
    assert hands(event) == [made(1)]


def test_a_hand_that_arrives_after_its_undo_does_not_count(event, b):
    b.tap(loner(1))
    b.recall()
    b.send()
    assert hands(event) == []


def undo_late(phone, row):
    fields = {"game": row.game_id, "hand": row.pk}
    answer = phone.browser.post(f"{phone.link}undo/", fields, headers={"X-Queued": "yes"})
    return phone.browser.get(answer["Location"])


def test_an_undo_that_another_phone_overtook_is_held_and_its_hand_proposed_unticked(event, clock, a, b):
    a.save(made(1))
    clock.wait()
    a.save(loner(1))
    wrong = game_at(event).live_hands()[-1]
    clock.wait(10)
    a.tap(loner(2))
    clock.wait()
    b.look()
    b.save(made(2))
    assert "is not undone yet" in words(undo_late(a, wrong))
    undo_late(a, wrong)
    confirm(a.browser, a.send())
    assert (hands(event), game_at(event).scores) == ([made(1), loner(2), made(2)], [1, 5])


def test_an_undo_of_the_winning_hand_after_the_finish_is_a_loose_end(event, clock, a):
    for _hand in range(3):
        a.save(loner(1))
        clock.wait()
    finish(event, by=AGREED)
    undo_late(a, game_at(event).live_hands()[-1])
    assert [each.link.endswith("/merge/") for each in loose_ends(event)] == [True]
    assert game_at(event).scores == [12, 0]


def test_an_undo_finds_its_hand_after_that_was_renumbered(event, clock, a, b):
    b.tap(made(2))
    clock.wait()
    a.save(loner(1))
    [wrong] = game_at(event).live_hands()
    confirm(b.browser, b.send())
    undo_late(a, wrong)
    assert hands(event) == [made(2)]


def test_a_final_score_that_is_undone_too_late_is_disputed(event, clock):
    phone = Phone(event, clock, "?as=final")
    phone.tap(score_1=10, score_2=4)
    phone.send(forget=False)
    finish(event, by=AGREED)
    phone.recall()
    assert ["is disputed" in each.sentence for each in loose_ends(event)] == [True]


def test_a_final_score_is_taken_back_only_if_it_is_the_one_that_stands_or_waits(event, clock):
    first, late = Phone(event, clock, "?as=final"), Phone(event, clock, "?as=final")
    first.tap(score_1=10, score_2=4)
    first.send(forget=False)
    enter_final(game_at(event), Final((4, 10)), by=AGREED)
    late.tap(score_1=10, score_2=6)
    late.send(forget=False)
    first.recall(), late.recall()
    game = game_at(event)
    assert (game.scores, game.verdict, game.late_results.filter(settled=False).count()) == ([4, 10], "", 0)


def test_the_last_of_hands_that_were_recorded_at_once_is_undone(event, a):
    record_hands(game_at(event), [made(1), made(2), made(1)], by=UPCARD)
    undo_late(a, game_at(event).live_hands()[-1])
    assert hands(event) == [made(1), made(2)]


def test_an_undo_spares_what_others_have_entered_since(event, clock, a):
    a.tap(made(1))
    a.send(forget=False)
    correct_hand(game_at(event), 1, loner(2), by=UPCARD)
    a.recall()
    assert hands(event) == [loner(2)]
    enter_final(game_at(event), Final((10, 4)), by=AGREED)
    phones = [Phone(event, clock, "?as=final") for _each in range(2)]
    for phone in phones:
        phone.tap(game=game_at(event).pk, score_1=4, score_2=10)
        phone.send(forget=False)
    phones[0].recall()
    [late] = game_at(event).late_results.filter(settled=False)
    settle_late_result(late, accept=True, by=AGREED)
    phones[1].recall()
    assert (game_at(event).scores, game_at(event).verdict) == ([4, 10], "disputed")


def test_a_stale_page_does_not_undo_another_phones_final_score(event, clock):
    stale, other = Phone(event, clock, "?as=final"), Phone(event, clock, "?as=final")
    page = stale.save(score_1=10, score_2=4)
    press(other.browser, other.look(), "Yes, undo the final score")
    other.look()
    other.save(score_1=4, score_2=10)
    press(stale.browser, page, "Yes, undo the final score")
    assert game_at(event).scores == [4, 10]


def test_an_undo_whose_reply_was_lost_is_said_to_be_done(event, a):
    a.save(made(1))
    [row] = game_at(event).live_hands()
    assert ["Hand 1 is undone" in words(undo_late(a, row)) for _try in range(2)] == [True, True]


def test_a_held_hand_and_a_final_score_are_taken_back_by_their_keys_too(event, clock, a, b):
    both_go_on(a, b, clock, [made(1)], made(2))
    b.send(forget=False)
    assert "Two phones kept score" not in words(b.recall())
    remove_hand(game_at(event), game_at(event).live_hands()[0].pk, by=UPCARD)
    phone = Phone(event, clock, "?as=final")
    phone.tap(score_1=10, score_2=7)
    phone.send(forget=False)
    phone.recall()
    assert not game_at(event).begun


def test_a_phone_is_told_when_its_hand_can_no_longer_be_taken_back(event, clock, b):
    b.tap(made(1))
    b.send(forget=False)
    record_hands(game_at(event), [Hand(2, tricks=3)], by=UPCARD)
    assert ("is not undone yet" in words(b.recall()), len(hands(event))) == (True, 2)


def test_held_hands_outlast_an_erasure_and_a_restore_and_their_merge_can_be_undone_and_put_back(
    event, clock, a, b, organizer, upcard, tmp_path
):
    b.save(made(1))
    both_go_on(a, b, clock, [made(2), euchred(3)], made(4))
    b.send(forget=False)
    erase_player(event.club.players.get(name="Ann"), by=AGREED)
    upcard("backup", tmp_path / "club.zip")
    Club.objects.all().delete()
    upcard("restore", tmp_path / "club.zip")
    event, played = Event.objects.get(), [made(1), made(2), euchred(3), made(4)]
    page = follow(a.browser, a.look(), "Check the hands")
    assert "Ann" not in words(page)
    confirm(a.browser, page)
    assert hands(event) == played
    undo(event.log.get(verb="merged"), by=UPCARD)
    assert hands(event) == [made(1), made(4)]
    undo(event.log.get(verb="undid"), by=UPCARD)
    assert (hands(event), "Two phones kept score" in words(a.look())) == (played, False)


def test_the_organizer_can_undo_a_held_hand_by_itself(event, clock, a, b):
    both_go_on(a, b, clock, [made(1), made(3)], made(2))
    b.send()
    undo(event.log.filter(verb="held").last(), by=UPCARD)
    confirm(a.browser, follow(a.browser, a.look(), "Check the hands"))
    assert hands(event) == [made(3), made(2)]
