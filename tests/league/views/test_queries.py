"""What each of the hall's requests costs, in queries."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.rules import Final
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actors import UPCARD
from league.reports.caching.freshness import cached
from league.runtime.shared_cache import made_once
from tests.nights import hidden_fields, open_games, planned, play_round

PAGE = "/events/club-night/"


@contextmanager
def queries(count):
    with CaptureQueriesContext(connection) as asked:
        yield
    assert len([each for each in asked if "SAVEPOINT" not in each["sql"]]) == count


def polled(client, address):
    tag = client.get(address)["ETag"]
    return lambda: client.get(address, headers={"If-None-Match": tag}).status_code


@pytest.fixture(params=[(8, 2), (40, 4)])
def event(request, club):
    players, rounds = request.param
    event = planned(club, [f"P{number}" for number in range(players)], rounds=rounds)
    for number in range(1, rounds):
        play_round(event, number)
    start_round(event, rounds, by=UPCARD)
    return event


def test_a_poll_that_reaches_django_and_a_cached_page_take_one_query(client, event):
    table, seat = event.tables.first().get_absolute_url(), f"/p/{event.entries.first().token}/"
    for address, count in (
        (PAGE, 1),
        ("/api/v1/events/club-night/standings", 1),
        (f"{PAGE}projector/", 1),
        (seat, 1),
        (table, 1),
    ):
        poll = polled(client, address)
        with queries(count):
            assert poll() == 304
    with queries(1):
        assert client.get(PAGE).status_code == 200


def test_a_hand_takes_the_same_queries_in_any_round_and_disturbs_no_other_page(client, event):
    first, second = (table.get_absolute_url() for table in event.tables.all()[:2])
    polls = [polled(client, address) for address in (PAGE, second, first)]
    record = {"maker": 1, "outcome": "made"}
    client.post(first, hidden_fields(client.get(first)) | record)
    typed = hidden_fields(client.get(first)) | record
    with queries(15):
        assert client.post(first, typed, headers={"X-Queued": "yes"}).status_code == 204
    assert [poll() for poll in polls] == [304, 304, 200]


def test_the_standings_after_a_result_take_the_same_queries_for_any_field(client, event):
    poll = polled(client, PAGE)
    enter_final(open_games(event)[0], Final((10, 4)), by=UPCARD)
    with queries(11):
        assert poll() == 200


def test_what_many_ask_for_at_once_is_made_once():
    made = []

    def slowly():
        made.append(time.sleep(0.1))
        return "page"

    with ThreadPoolExecutor(8) as crowd:
        for ask in (lambda _: made_once("tag", slowly), lambda _: cached("slot", (id(made),), slowly)):
            assert set(crowd.map(ask, range(8))) == {"page"}
    assert len(made) == 2
