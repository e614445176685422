"""A button on a page that has been open a while does what it said, or says why not."""

import pytest
from django.test import Client
from django.urls import reverse

from games.rules import Final
from league.actions.events.stages import choose_next_stage
from league.actions.play.hall import set_up_hall
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actors import UPCARD
from league.choices import NextStage
from tests.consent import AGREED
from tests.nights import begun, game_at, pairs, planned, play_round, replan, words
from tests.page_forms import forms_of
from tests.usual import set_up_next_stage, stop_early

CONSOLE = "/organize/events/club-night/"


def button_to(browser, ending, page=CONSOLE):
    """Opens the page now, and gives the press for later."""
    [form] = [each for each in forms_of(browser.get(page)) if each.action.endswith(ending)]
    return lambda **typed: browser.post(form.action, form.values | form.buttons[0] | typed, follow=True)


def test_stop_after_this_round_does_not_stop_after_a_later_one(organizer, club):
    event = planned(club)
    play_round(event, 1)
    stop = button_to(organizer, "/stop-early/")
    start_round(event, 2, by=UPCARD)
    assert "Round 2 is on now." in words(stop())
    assert event.stages.current().length == 3
    button_to(organizer, "/stop-early/")()
    assert event.stages.current().length == 2


def test_start_does_not_start_the_round_after_the_one_that_it_named(organizer, club):
    event = planned(club)
    start = button_to(organizer, "/start-round/")
    play_round(event, 1)
    start()
    assert event.stages.current().current_round().number == 1


def test_add_a_round_says_when_it_added_none(organizer, club):
    event = begun(club)
    add = button_to(organizer, "/add-round/")
    stop_early(event, by=UPCARD)
    assert "No round was added" in words(add())
    assert event.stages.current().length == 1
    replan(event)
    assert "Round 2 is added." in words(button_to(organizer, "/add-round/")())


def test_holding_the_countdown_says_when_it_is_too_late(organizer, club):
    event = planned(club)
    set_up_hall(event, {"advance_seconds": 600}, by=UPCARD)
    play_round(event, 1)
    hold = button_to(organizer, "/hold/")
    start_round(event, 2, by=UPCARD)
    assert "The countdown had already ended." in words(hold())


def test_finish_asks_when_another_stage_has_been_set_up_since(organizer, club):
    event = planned(club, pairs(2), format_key="round-robin", rounds=None)
    play_round(event, 1)
    finish = button_to(organizer, "/finish/")
    choose_next_stage(event, NextStage("knockout", top=2), by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    assert "The next stage won't be played." in words(finish())
    event.refresh_from_db()
    assert not event.finished


@pytest.mark.parametrize("is_corrected", [False, True])
def test_a_stage_is_set_up_only_with_the_seeds_that_were_shown(organizer, club, is_corrected):
    event = planned(club, pairs(2), format_key="round-robin", rounds=None)
    play_round(event, 1)
    choose_next_stage(event, NextStage("knockout", top=2), by=UPCARD)
    page = reverse("set_up_stage", args=[event.slug])
    go_on = button_to(organizer, page, page)
    if is_corrected:
        enter_final(game_at(event), Final((4, 10)), by=AGREED)
    assert ("seeds have changed" in words(go_on())) == is_corrected
    assert event.stages.count() == (1 if is_corrected else 2)


def test_a_forfeit_asks_before_it_replaces_a_score_that_was_not_on_its_page(organizer, club):
    event = begun(club)
    page = reverse("edit_game", args=[event.slug, game_at(event).pk])
    forfeit = button_to(organizer, "/forfeit/", page)
    enter_final(game_at(event), Final((10, 7)), by=UPCARD)
    assert "has had a final score since you opened it" in words(forfeit(absent=1))
    assert game_at(event).scores == [10, 7]
    button_to(organizer, "/forfeit/", page)(absent=1)
    assert game_at(event).absent == [1]


def test_a_double_click_whose_first_answer_was_never_shown_says_it_once(organizer, club):
    begun(club)
    [form] = [each for each in forms_of(organizer.get(CONSOLE)) if each.action.endswith("/add-round/")]
    for _click in range(2):
        organizer.post(form.action, form.values | form.buttons[0])
    assert words(organizer.get(CONSOLE)).count("Round 4 is added.") == 1


def test_a_page_from_before_the_last_log_in_leads_back_to_itself(organizer, club):
    planned(club)
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = organizer.cookies
    start = button_to(browser, "/start-round/")
    del browser.cookies["csrftoken"]
    link = start().text.split('">Open the page again')[0].rpartition('href="')[2]
    assert "Ready for round 1" in words(browser.get(link, follow=True))
