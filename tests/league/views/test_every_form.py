"""Every organizer's form, sent twice and sent from a stale tab."""

from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve

from games.formats.schedule import Schedule
from league.actions.club.organizers import invite
from league.actions.events.set_up import publish
from league.actions.leagues.schedules import set_schedule
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.play.rounds import add_round
from league.actors import UPCARD
from league.models import Adjustment, Event
from league.reports.transfer.stored_rows import OF_A_CLUB, columns_of, rows_of
from tests.busy_club import fill
from tests.nights import DATE, begun, pairs, planned, words
from tests.page_forms import forms_of
from tests.routes import addresses, pages_of

TYPED = {
    "adjust": {"points": "2", "reason": "Table talk"},
    "roster": {"names": "Zed"},
    "players": {"names": "Zed"},
    "new_season": {"name": "Spring"},
}
# What another tab changes meanwhile, in each form that edits something stored.
MEANWHILE = {
    "club_settings": {"about": "Tuesdays"},
    "player": {"contact": "ann@example.org"},
    "invite_people": {"place": "Oak Hall"},
    "partnership": {"title": "The Aces"},
    "event_settings": {"name": "Gala"},
    "hall": {"round_minutes": "25"},
    "set_prizes": {"added": "12"},
    "money": {"price": "5"},
    "fifty_fifty": {"cents": "30"},
    "seating": {"stay_what": "1"},
    "next_stage": {"top": "2"},
    "schedule": {"venue": "Oak Hall"},
    "organize_match": {"venue": "Oak Hall"},
    "edit_season": {"best": "3"},
    "edit_hand": {"maker": "2"},
    "teams": {},
}
# The action itself compares with what was shown. test_stale_buttons.py and each one's own tests try that.
ACTION_COMPARES = {
    "draw",
    "score_cards",
    "edit_game",
    "forfeit",
    "give",
    "grid",
    "organize_match_card",
    "result_stands",
    "stop_early",
}
# Their fields start with suggestions. A final score is checked against the result that was shown.
EDIT_NOTHING = {
    "edit_game",
    "organize_match_card",
    "new_event",
    "new_season",
    "next_season",
    "season_play_off",
    "adjust",
    "substitute",
    "clock",
    "same_again",
    "grid",
    "uninvite",
}


def stored(club):
    return [list(rows_of(model, way, club, columns_of(model))) for model, way in OF_A_CLUB.items()]


def route_of(form):
    return resolve(urlsplit(form.action).path).url_name


def send(browser, form, **typed):
    """It agrees to any question. Gives the last answer, and each request."""
    sent = [(form.action, form.values | typed)]
    answer = browser.post(*sent[-1])
    while asked := [each for each in forms_of(answer) if "confirmed" in each.values and not each.filled]:
        if len(sent) > 3:
            break
        sent.append((asked[0].action, asked[0].values))
        answer = browser.post(*sent[-1])
    return answer, sent


@pytest.fixture(scope="module")
def with_nothing_new():
    """The pages on which an earlier test found no new form."""
    return set()


@pytest.fixture
def every_form(organizer, club, with_nothing_new):
    """Each with its page. Forms of one route with the same fields are tried once."""
    fill(club)
    invite(club)
    set_schedule(planned(club, pairs(3), format_key="league", rounds=None), DATE, Schedule(), {}, by=UPCARD)
    planned(club, pairs(4), format_key="swiss")
    found, events = {}, club.events.order_by("finished", "-id")
    pages = {address: (event.slug, name) for event in events for name, address in pages_of(event).items()}
    for address, page in pages.items():
        if address.startswith("/organize/") and page not in with_nothing_new:
            known = len(found)
            for form in forms_of(organizer.get(address)):
                found.setdefault((route_of(form), frozenset(form.values)), (address, form))
            if len(found) == known:
                with_nothing_new.add(page)
    return [each for key, each in found.items() if key[0] != "logout"]


def test_no_form_does_more_when_it_is_sent_twice(every_form, organizer, club):
    before, acted = stored(club), set()
    for _page, form in every_form:
        for button in form.buttons:
            with transaction.atomic():
                first, sent = send(organizer, form, **TYPED.get(route_of(form), {}), **button)
                once = stored(club)
                again = organizer.post(*sent[-1])
                assert stored(club) == once, form.action
                if once != before:
                    acted.add(route_of(form))
                    assert again.get("Location") == first.get("Location"), form.action
                transaction.set_rollback(True)
    assert acted >= {"new_event", "adjust", "invite", "reseed", "add_round", "undo", "delete_event"}


def test_no_stale_form_puts_back_what_was_changed_since(every_form, organizer, club):
    tried = set()
    for page, form in every_form:
        route = route_of(form)
        if "as_shown" not in form.values or route in ACTION_COMPARES:
            assert not form.filled or route in EDIT_NOTHING, route
            continue
        with transaction.atomic():
            before, change = stored(club), MEANWHILE[route]
            if route == "seating":
                event = Event.objects.get(slug=page.split("/")[3])
                change = change | {"stay_who": event.entries.first().pk}
            if route == "teams":
                change = {next(name for name in form.values if name.startswith("label_")): "Bowers"}
            [other_tab] = [each for each in forms_of(organizer.get(page)) if "as_shown" in each.values]
            send(organizer, other_tab, **change)
            if (changed := stored(club)) != before:
                tried.add(route)
                answer, _sent = send(organizer, form)
                assert "has changed since you opened it" in words(answer), form.action
                assert stored(club) == changed, form.action
                [mended] = [each for each in forms_of(answer) if "as_shown" in each.values]
                assert send(organizer, mended)[0].status_code == 302, form.action
                [now] = [each for each in forms_of(organizer.get(page)) if "as_shown" in each.values]
                assert now.values["as_shown"] == mended.values["as_shown"], form.action
            transaction.set_rollback(True)
    assert tried == set(MEANWHILE)


def form_at(browser, page):
    return next(form for form in forms_of(browser.get(page)) if route_of(form) != "logout")


def test_an_old_settings_tab_keeps_the_event_published_and_its_added_round(organizer, club):
    event = planned(club, published=False)
    old = form_at(organizer, "/organize/events/club-night/settings/")
    publish(event, True, by=UPCARD)
    add_round(event, 4, by=UPCARD)
    answer, _sent = send(organizer, old, name="Gala")
    assert "“Rounds” is now: 4." in words(answer)
    send(organizer, next(form for form in forms_of(answer) if "as_shown" in form.values))
    event.refresh_from_db()
    assert (event.name, event.published, event.stages.current().length) == ("Gala", True, 4)


def test_an_old_season_form_keeps_a_night_added_since_and_drops_the_one_unticked(organizer, club):
    season, (first, second) = season_called(club, "Winter"), (planned(club), planned(club))
    put_in_season(first, season, by=UPCARD)
    old = form_at(organizer, addresses(first)["edit_season"])
    put_in_season(second, season, by=UPCARD)
    answer, _sent = send(organizer, old, events=[])
    send(organizer, next(form for form in forms_of(answer) if "as_shown" in form.values))
    assert list(season.events.all()) == [second]


def test_where_both_tabs_changed_one_field_the_other_value_is_named_and_the_typed_one_kept(organizer, club):
    page = "/organize/clubs/elm-street/settings/"
    one, other = form_at(organizer, page), form_at(organizer, page)
    send(organizer, other, name="Oak Street")
    answer, _sent = send(organizer, one, name="Ash Street")
    assert "is now: Oak Street. Saving again replaces that with yours." in words(answer)
    assert 'value="Ash Street"' in answer.text


def test_a_double_click_gives_one_penalty_and_its_message_but_a_fresh_page_gives_a_second(organizer, club):
    page = addresses(begun(club))["adjust"]
    form = form_at(organizer, page)
    send(organizer, form, **TYPED["adjust"])
    del organizer.cookies["messages"]
    answer, _sent = send(organizer, form, **TYPED["adjust"])
    assert ("-2 points" in words(organizer.get(answer.url)), Adjustment.objects.count()) == (True, 1)
    send(organizer, form_at(organizer, page), **TYPED["adjust"])
    assert Adjustment.objects.count() == 2


def test_logging_in_again_after_a_button_leads_back_to_its_page(organizer, club):
    planned(club)
    browser = Client()
    login = browser.post("/organize/events/club-night/start-round/", {"round": 1}, follow=True)
    assert "You were logged out, so that wasn't done." in words(login)
    [form] = forms_of(login)
    page = browser.post(
        form.action, form.values | {"username": "Pat", "password": "left bower 9"}, follow=True
    )
    assert (page.status_code, page.request["PATH_INFO"]) == (200, "/organize/events/club-night/")
    assert "Nothing was changed." in words(page)


def test_switching_language_on_a_question_leads_back_to_its_page(organizer, club):
    begun(club)
    question = organizer.post("/organize/events/club-night/finish/")
    link = question.text.split('<a lang="es" href="')[1].split('"')[0]
    page = organizer.get(link, follow=True)
    assert (page.request["PATH_INFO"], '<html lang="es">' in page.text) == (
        "/organize/events/club-night/",
        True,
    )


def test_no_form_crashes_on_a_number_too_long_for_the_database(every_form, organizer):
    for _page, form in every_form:
        names = {*form.values, *(name for button in form.buttons for name in button), "events", "known"}
        names = sorted(names - {"csrfmiddlewaretoken", "as_shown"})
        for name in names:
            with transaction.atomic():
                answer = organizer.post(form.action, form.values | {name: "9" * 25})
                assert answer.status_code < 500, (form.action, name)
                transaction.set_rollback(True)
