"""Undo takes what rests on a step and nothing else, and Put back brings it all again."""

import pytest
from django.urls import reverse

from games.ranking.prizes import Prizes
from games.refusal import Refusal
from games.rules import Final, preset
from league.actions.changing import changing
from league.actions.events.fees import set_paid
from league.actions.events.invitations import set_invitation
from league.actions.events.leaving import withdraw
from league.actions.events.prizes import set_prizes
from league.actions.events.roster import adjust, enter_by_name
from league.actions.events.set_up import publish
from league.actions.events.sign_ups import sign_up
from league.actions.jobs.running import run_job
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.play.finishing import finish, reopen
from league.actions.play.hall import (
    call_organizer,
    judge_result,
    note_cards_printed,
    note_signs_printed,
    set_clock,
    set_up_hall,
)
from league.actions.play.rounds import add_round, start_round
from league.actions.play.scoring import choose_first_dealer, enter_final
from league.actions.play.seating import set_cards_printed, skip_round, swap
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.choices import Settings
from league.models import Game, Job, Seat, Verb
from league.reports.play.planning import StageProgress
from league.shown import Shown
from tests.consent import AGREED, agreeing
from tests.nights import (
    DATE,
    arrive,
    begun,
    game_at,
    open_games,
    pairs,
    planned,
    play_round,
    replan,
    rows,
    words,
)
from tests.usual import check_in, edit_event, stop_early


def last(event, verb):
    return event.log.filter(verb=verb).first()


def scores(event):
    return {game.pk: game.scores for game in Game.of(event)}


def entry(event, name):
    return event.entries.get(player__name=name)


def settings(name="Club night", rules="four", rounds=3, **more):
    return Settings(name, DATE, preset(rules), rounds=rounds).having(**{"published": True} | more)


def goes_with(step):
    with pytest.raises(NeedsConfirming) as asked:
        undo(step, by=UPCARD)
    return asked.value.consequences


NOTHING_RESTS_ON = {
    "a fee": lambda event: set_paid(entry(event, "Ann"), True, by=UPCARD),
    "the clock": lambda event: set_clock(event, 20, by=UPCARD),
    "printing the cards": lambda event: note_cards_printed(event, by=UPCARD),
    "marking the cards": lambda event: set_cards_printed(event, True, by=UPCARD),
    "printing the signs": lambda event: note_signs_printed(event, "http://hall/", by=UPCARD),
    "unpublishing": lambda event: publish(event, False, by=UPCARD),
    "a call": lambda event: call_organizer(event.tables.first(), True, by=UPCARD),
    "the hall's settings": lambda event: set_up_hall(event, {"round_minutes": 25}, by=UPCARD),
    "the prizes": lambda event: set_prizes(event, Prizes(added=1000, places=(100,)), by=UPCARD),
    "a new name": lambda event: edit_event(event, settings("Spring night"), by=UPCARD),
    "the first dealer": lambda event: choose_first_dealer(game_at(event), 3, by=UPCARD),
    "a bonus": lambda event: adjust(entry(event, "Ann"), 2, "Cake", by=UPCARD),
    "a round that was added and not played": lambda event: add_round(event, 4, by=UPCARD),
    "a leaver": lambda event: withdraw(entry(event, "Ann"), by=AGREED),
    "a skip": lambda event: skip_round(entry(event, "Ann"), 3, by=UPCARD),
    "a swap in a later round": lambda event: swap(
        event, 3, entry(event, "Ann").pk, entry(event, "Bo").pk, by=AGREED
    ),
}


@pytest.mark.parametrize("what", NOTHING_RESTS_ON)
def test_later_rounds_and_scores_stay_when_one_undoes(club, what):
    event = begun(club, 8)
    NOTHING_RESTS_ON[what](event)
    step = event.log.first()
    assert step.verb != "started"
    arrive(event, "Zoe")
    for game in open_games(event):
        enter_final(game, Final((10, 3)), by=UPCARD)
    if what.startswith("a swap"):
        NOTHING_RESTS_ON[what](event)
        step = event.log.first()
    play_round(event, 2)
    played = scores(event)
    assert undo(step, by=UPCARD)
    assert (scores(event), len(played)) == (played, 4)
    play_round(event, 3)


@pytest.mark.parametrize("key", ["round-robin", "swiss", "knockout", "double-knockout", "league"])
def test_undoing_a_fee_takes_nothing_else_in_any_format(club, key):
    event = planned(club, pairs(3), format_key=key, rounds=None)
    set_paid(paid := event.entries.first(), True, by=UPCARD)
    arrive(event, "Yan & Zoe")
    draw_fixtures(event, by=UPCARD) if key == "league" else start_round(event, 1, by=UPCARD)
    enter_final(open_games(event)[0], Final((10, 3)), by=UPCARD)
    played = scores(event)
    undo(last(event, "paid"), by=UPCARD)
    paid.refresh_from_db()
    assert (paid.paid, scores(event)) == (False, played)


def test_a_plan_that_relied_on_whole_entries_as_in_release_1_does_not_rest_on_a_fee(club):
    event = planned(club, 7)
    set_paid(entry(event, "Ann"), True, by=UPCARD)
    arrive(event, "Zoe")
    assert f"entry:{entry(event, 'Ann').pk}" in last(event, "planned").reads
    play_round(event, 1)
    undo(last(event, "paid"), by=UPCARD)
    assert list(event.log.filter(undone=True).values_list("verb", flat=True)) == ["paid"]


def test_a_round_rests_on_the_arrival_of_someone_who_played_in_it(club):
    event = begun(club, 7)
    arrive(event, "Zoe")
    start_round(event, 2, by=AGREED)
    assert goes_with(last(event, "entered")) == ["Started round 2"]


def test_only_the_added_round_rests_on_its_adding(club):
    event = begun(club, rounds=2)
    add_round(event, 3, by=UPCARD)
    for number in (2, 3):
        replan(event)
        start_round(event, number, by=AGREED)
    assert goes_with(last(event, "added round")) == ["Started round 3"]


def test_a_round_rests_on_a_swap_that_was_made_in_it(club):
    event = begun(club, 8)
    swap(event, 3, entry(event, "Ann").pk, entry(event, "Bo").pk, by=AGREED)
    for number in (2, 3):
        start_round(event, number, by=AGREED)
    assert goes_with(last(event, "swapped")) == ["Started round 3"]


def test_a_correction_does_not_rest_on_the_dispute_that_led_to_it(club):
    event = begun(club)
    enter_final(game_at(event), Final((10, 3)), by=UPCARD)
    judge_result(game_at(event), Shown.of(result="10-3"), agrees=False, by=UPCARD)
    enter_final(game_at(event), Final((10, 5)), by=UPCARD)
    with pytest.raises(Refusal, match="changed that again"):
        undo(last(event, "disputed"), by=AGREED)
    assert game_at(event).scores == [10, 5]


def test_a_setting_that_was_set_again_keeps_its_newer_value_and_the_rest_is_undone(club):
    event = planned(club)
    edit_event(event, settings("Spring night", published=False), by=UPCARD)
    step = event.log.first()
    edit_event(event, settings("May night", "four-american", published=False), by=UPCARD)
    play_round(event, 1)
    undo(step, by=UPCARD)
    event.refresh_from_db()
    assert (event.name, event.published, game_at(event).scores) == ("May night", True, [10, 4])


def test_scores_are_put_back_after_upcard_has_planned_again(club):
    event = planned(club, 7)
    arrive(event, "Zoe")
    play_round(event, 1)
    before, seating = rows(event), StageProgress.of(event.stages.current()).upcoming
    undo(event.log.filter(verb="entered").last(), by=AGREED)
    arrive(event, "Wes", "Xia", "Yan")
    assert event.log.first().verb == "planned"
    undo(last(event, "undid"), by=UPCARD)
    assert {name: rows(event)[name]["points"] for name in before} == {
        name: row["points"] for name, row in before.items()
    }
    undo(last(event, "entered"), by=UPCARD)
    replan(event)
    assert (rows(event), len(StageProgress.of(event.stages.current()).upcoming)) == (before, len(seating))


def test_a_round_is_put_back_past_one_that_the_countdown_started_until_someone_scores_there(club):
    event = planned(club, 8)
    play_round(event, 1)
    play_round(event, 2)
    played = scores(event)
    for someone_scores in (False, True):
        undo(event.log.filter(verb="started", undone=False).first(), by=AGREED)
        Job.objects.filter(kind=Job.Kind.ADVANCE).delete()
        set_up_hall(event, {"advance_seconds": 30 + someone_scores}, by=UPCARD)
        Job.objects.filter(kind=Job.Kind.ADVANCE).update(due_at=event.log.last().at)
        run_job(Job.objects.get(kind=Job.Kind.ADVANCE).pk)
        assert event.log.first().verb == "started"
        if someone_scores:
            enter_final(game_at(event, round=2), Final((10, 9)), by=UPCARD)
            with pytest.raises(Refusal, match="Things have changed"):
                undo(last(event, "undid"), by=UPCARD)
        else:
            undo(last(event, "undid"), by=UPCARD)
            assert scores(event) == played


def test_a_round_is_not_put_back_once_the_night_has_been_stopped_before_it(club):
    event = planned(club)
    play_round(event, 1)
    play_round(event, 2)
    undo(last(event, "started"), by=AGREED)
    stop_early(event, by=UPCARD)
    with pytest.raises(Refusal, match="Things have changed"):
        undo(last(event, "undid"), by=UPCARD)


def test_a_round_is_not_put_back_with_someone_who_has_been_taken_off_the_list(club):
    event = begun(club, 8)
    undo(last(event, "started"), by=UPCARD)
    withdraw(entry(event, "Ann"), by=UPCARD)
    with pytest.raises(Refusal, match="Things have changed"):
        undo(last(event, "undid"), by=UPCARD)


def test_an_undone_reopening_can_be_put_back(club, organizer):
    event = planned(club)
    finish(event, by=AGREED)
    reopen(event, by=UPCARD)
    undo(last(event, "reopened"), by=UPCARD)
    address = reverse("undo", args=[event.slug, last(event, "undid").pk])
    assert address in organizer.get(reverse("log", args=[event.slug])).text
    organizer.post(address)
    event.refresh_from_db()
    assert not event.finished


def check_in_as_release_1_did(event, name, *, by, signed):
    enter_by_name(event, [("", [name])], by=by)
    with changing(event, by, Verb.CHECKED_IN) as change:
        change.set(signed, entry_id=entry(event, name).pk)
        change.relies_on(entry(event, name), "set_aside")


@pytest.mark.parametrize("checking_in", [check_in, check_in_as_release_1_did])
@pytest.mark.parametrize("has_begun", [False, True])
def test_undoing_a_sign_ups_check_in_takes_them_out_of_their_seat(club, checking_in, has_begun):
    event = planned(club, 7)
    set_invitation(event, {"sign_up_open": True}, by=UPCARD)
    signed = sign_up(event, "Zoe")
    checking_in(event, "Zoe", by=UPCARD, signed=signed)
    step = event.log.first()
    replan(event)
    if has_begun:
        start_round(event, 1, by=UPCARD)
        assert goes_with(step) == ["Started round 1"]
    undo(step, by=agreeing(UPCARD, has_begun))
    signed.refresh_from_db()
    assert (signed.entry, signed.set_aside, "Zoe" in rows(event)) == (None, False, False)
    assert not Seat.objects.filter(game__in=Game.of(event)).exists()
    assert [
        len(each.tables[0]) + len(each.out) for each in StageProgress.of(event.stages.current()).upcoming
    ] == [7] * 3
    undo(last(event, "undid"), by=UPCARD)
    signed.refresh_from_db()
    assert (signed.entry, "Zoe" in rows(event)) == (entry(event, "Zoe"), True)


def test_undoing_the_tick_of_someone_who_was_already_in_leaves_them_in(club):
    event = planned(club)
    set_invitation(event, {"sign_up_open": True}, by=UPCARD)
    signed = sign_up(event, "Zoe")
    enter_by_name(event, [("", ["Zoe"])], by=UPCARD)
    check_in(event, "Zoe", by=UPCARD, signed=signed)
    undo(event.log.first(), by=UPCARD)
    assert "Zoe" in rows(event)


def test_play_does_not_rest_on_a_sign_up(club):
    event = planned(club, 3)
    set_invitation(event, {"sign_up_open": True}, by=UPCARD)
    check_in(event, "Zoe", by=UPCARD, signed=sign_up(event, "Zoe"))
    play_round(event, 1)
    undo(last(event, "signed up"), by=UPCARD)
    assert game_at(event).scores == [10, 4]


def test_undo_and_put_back_from_a_stale_tab_say_that_nothing_changed(club, organizer):
    event = planned(club)
    set_paid(entry(event, "Ann"), True, by=UPCARD)

    def press(verb):
        return words(organizer.post(reverse("undo", args=[event.slug, last(event, verb).pk]), follow=True))

    assert "Undone: Ann: fee paid" in press("paid")
    again = press("paid")
    assert ("that step had been undone already" in again, "Undone: Ann" in again) == (True, False)
    assert "Put back: " in press("undid")
    again = press("undid")
    assert ("had been put back already" in again, "Put back: " in again) == (True, False)
