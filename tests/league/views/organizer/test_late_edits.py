"""An edit to a field that was locked, or taken away, after its page was opened."""

import pytest
from django import forms
from django.http import QueryDict
from django.urls import reverse

from league.actions.events.invitations import set_invitation
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.play.rounds import start_round
from league.actors import UPCARD
from league.forms.base import Form
from league.models import Event, SignUp
from league.shown import Shown
from tests.leagues import team_league
from tests.nights import planned, words
from tests.page_forms import forms_of

NOT_SAVED = "Nothing is saved yet. The rest of what you typed is still here"


def form_with(page, name):
    return next(form for form in forms_of(page) if name in form.values)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"format_key": "progressive"}, "“Format” can't be changed to: Progressive. Play has begun."),
        ({"variant": "three"}, "Play has begun, so the game is fixed."),
        ({"expected": "24"}, "can't be changed to: 24. Play has begun"),
    ],
)
def test_settings_opened_before_round_1_are_refused_what_it_fixed_and_keep_the_rest(
    club, organizer, typed, told
):
    event = planned(club)
    old = form_with(organizer.get(reverse("event_settings", args=[event.slug])), "format_key")
    start_round(event, 1, by=UPCARD)
    answer = organizer.post(old.action, old.values | typed | {"name": "May night"}, follow=True)
    assert (told in words(answer), NOT_SAVED in words(answer)) == (True, True)
    assert ("settings are saved" in words(answer), Event.objects.get().name) == (False, "Club night")
    again = organizer.post(old.action, form_with(answer, "rounds").values, follow=True)
    assert "The settings are saved" in words(again)
    stored = Event.objects.get()
    assert (stored.name, stored.rules, stored.stages.current().format_key) == (
        "May night",
        event.rules,
        "mixer",
    )


def test_settings_opened_before_round_1_still_save_what_it_did_not_fix(club, organizer):
    event = planned(club)
    old = form_with(organizer.get(reverse("event_settings", args=[event.slug])), "format_key")
    start_round(event, 1, by=UPCARD)
    organizer.post(old.action, old.values | {"name": "May night"})
    assert Event.objects.get().name == "May night"


def test_a_schedule_opened_before_the_draw_cannot_change_the_length_of_a_match(club, organizer):
    event = team_league(club, 2, drawn=False)
    old = form_with(organizer.get(reverse("schedule", args=[event.slug])), "games")
    draw_fixtures(event, by=UPCARD)
    answer = organizer.post(old.action, old.values | {"games": "3"}, follow=True)
    assert "can't be changed to: 3. The fixtures are drawn." in words(answer)


def test_a_partner_is_not_dropped_unseen_from_a_sign_up_for_what_has_become_a_mixer(club, client):
    event = planned(club)
    set_invitation(event, {"sign_up_open": True}, by=UPCARD)
    answer = client.post(reverse("sign_up", args=[event.slug]), {"name": "Zoe", "partner": "Yan"})
    assert ("Players now sign up one at a time" in words(answer), SignUp.objects.count()) == (True, 0)


@pytest.mark.parametrize(
    ("shown", "sent", "is_taken"),
    [
        ("", "box=", True),
        ("a", "box=a", True),
        ("on", "box=on", True),
        ("", "box=a", False),
        ("a", "box=", False),
        ("on", "", False),
    ],
)
@pytest.mark.parametrize("is_gone", [True, False])
def test_any_form_notices_an_edit_to_a_box_that_has_closed(shown, sent, is_taken, is_gone):
    typed = QueryDict(sent, mutable=True)
    typed["as_shown"] = Shown.of(box=shown).query
    form = Form(typed)
    if not is_gone:
        form.fields["box"] = forms.CharField(required=False, disabled=True, initial=shown)
    assert form.is_valid() == is_taken
