"""Polls are answered from memory while nothing changes, and never stay stale or tell an outsider anything."""

from dataclasses import dataclass
from wsgiref.util import setup_testing_defaults

import pytest
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.rules import Final
from league.actions.events.set_up import publish
from league.actions.play.hall import replace_link, set_up_hall
from league.actions.play.scoring import enter_final
from league.actors import UPCARD
from league.models import Event
from league.runtime import polls as polls_module
from league.runtime.polls import polls
from tests.consent import AGREED
from tests.nights import TABLE_1, begun, game_at, made, seated
from tests.usual import send_hand

pytestmark = pytest.mark.django_db(transaction=True)


class Clock:
    now = 1000.0

    def monotonic(self):
        self.now += 1e-6
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    polls.__init__()
    monkeypatch.setattr(polls_module, "time", stopped := Clock())
    yield stopped
    polls.__init__()


@dataclass
class Screen:
    path: str
    language: str = "en"
    cookie: str = ""
    etag: str = '""'

    def poll(self, by_script=True):
        """The status, and whether the database was asked."""
        environ = {"PATH_INFO": self.path, "HTTP_HOST": "testserver", "HTTP_IF_NONE_MATCH": self.etag}
        environ |= {"HTTP_ACCEPT_LANGUAGE": self.language, "HTTP_COOKIE": self.cookie, "QUERY_STRING": ""}
        environ |= {"HTTP_HX_REQUEST": "true"} if by_script else {}
        setup_testing_defaults(environ)
        started = []
        with CaptureQueriesContext(connection) as queries:
            body = polls.in_front_of(get_wsgi_application())(environ, lambda *head: started.extend(head))
            asked = bool(queries)
        self.text, self.headers = b"".join(body).decode(), dict(started[1])
        self.etag = self.headers.get("ETag", self.etag)
        return int(started[0][:3]), asked


@pytest.fixture
def event(club):
    return begun(club, 8)


def screens(event):
    seat = reverse("my_seat", args=[event.entries.first().token])
    found = [
        Screen(path) for path in (event.get_absolute_url(), event.tables.first().get_absolute_url(), seat)
    ]
    assert [each.poll() for each in found] == [(200, True)] * 3
    return found


def test_an_unchanged_poll_asks_the_database_once_a_second_for_the_whole_event(event, clock):
    watching = screens(event)
    assert [each.poll() for each in watching] == [(304, False)] * 3
    clock.now += 1
    assert [each.poll() for each in watching] == [(304, True), (304, False), (304, False)]


def test_a_change_in_this_process_shows_at_the_next_poll(event):
    standings, table, _seat = screens(event)
    send_hand(game_at(event), 1, made(1), key="first", by=TABLE_1)
    assert (standings.poll()[0], table.poll()[0]) == (304, 200)
    enter_final(game_at(event, 2), Final((10, 4)), by=UPCARD)
    assert (standings.poll()[0], "1 table still playing" in standings.text) == (200, True)


def test_a_change_by_another_process_shows_within_a_second(event, clock):
    standings, _table, seat = screens(event)
    Event.objects.update(name="May night", revision=F("revision") + 1, results_revision=F("revision") + 1)
    clock.now += 1
    assert [(each.poll()[0], "May night" in each.text) for each in (standings, seat)] == [(200, True)] * 2


def test_an_unpublished_event_answers_an_outsider_as_one_that_never_was(event, organizer):
    standings, *with_links = screens(event)
    publish(event, False, by=UPCARD)
    organizers = Screen(standings.path, cookie=f"sessionid={organizer.cookies['sessionid'].value}")
    assert [organizers.poll(), organizers.poll()] == [(200, True), (304, True)]
    for each in with_links:
        each.poll()
    for outsider in (standings, Screen(standings.path, etag=organizers.etag), Screen("/events/none/")):
        assert (outsider.poll()[0], "ETag" in outsider.headers, "Ann" in outsider.text) == (404, False, False)


def test_a_remembered_page_is_given_only_in_its_own_language_and_only_if_it_is_everyones(event):
    standings, table, _seat = screens(event)
    assert Screen(standings.path).poll() == (200, False)
    assert Screen(table.path).poll() == (200, True)
    for spanish in (Screen(standings.path, "es"), Screen(standings.path, cookie="django_language=es")):
        assert (spanish.poll(), '<html lang="es"' in spanish.text) == ((200, True), True)


def test_after_a_hand_one_tables_poll_answers_for_the_others(club):
    event = begun(club, 12)
    tables = [Screen(each.get_absolute_url()) for each in event.tables.order_by("number")]
    assert [each.poll() for each in tables] == [(200, True)] * 3
    send_hand(game_at(event), 1, made(1), key="first", by=TABLE_1)
    assert [each.poll() for each in reversed(tables)] == [(304, True), (304, False), (200, True)]
    replace_link(event.tables.get(number=3), by=AGREED)
    assert [each.poll()[0] for each in tables] == [200, 200, 404]


def test_after_a_result_only_the_players_whose_night_has_changed_get_a_new_page(club):
    event = begun(club, 8)
    set_up_hall(event, {"hide_standings": True}, by=UPCARD)
    seats = {each.name: Screen(reverse("my_seat", args=[each.token])) for each in event.live_entries()}
    for each in seats.values():
        each.poll()
    enter_final(game_at(event), Final((10, 4)), by=UPCARD)
    assert [seats[name].poll() for name in seated(game_at(event))] == [(200, True)] * 4
    assert [seats[name].poll() for name in seated(game_at(event, 2))] == [(304, False)] * 4


def test_a_player_who_opens_their_page_again_is_remembered_by_the_phone(event):
    _standings, _table, seat = screens(event)
    assert seat.poll(by_script=False) == (304, True)
    assert f"me-{event.pk}={event.entries.first().token}" in seat.headers["Set-Cookie"]
