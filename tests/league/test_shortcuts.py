"""Each shortcut gives what the plain way gives."""

import gc
import re
import socket
from contextlib import suppress
from http.client import HTTPConnection
from threading import Thread
from unittest.mock import patch

import pytest
from django.core.cache import caches
from django.db import models
from waitress.server import create_server

from benchmarks.speed.plain import PLAIN_WAYS
from league.models import Event, Game, Receipt, Season
from league.models.prepared import Prepared
from league.site.web_server import _Channel
from tests.busy_club import fill


def columns(row):
    """With those of the rows that were read along with it."""
    if not isinstance(row, models.Model):
        return row
    own = {name: value for name, value in vars(row).items() if name != "_state"}
    return own | {name: columns(related) for name, related in row._state.fields_cache.items()}


def test_every_prepared_query_gives_the_rows_that_its_queryset_gives(organizer, club):
    fill(club)
    organizer.get("/")
    night = Event.objects.get(slug="club-night-2")
    Receipt.objects.create(game=Game.of(night)[0], key="a key")
    texts = [night.slug, night.tables.first().token, night.entries.first().token, "a key"]
    ids = {*Game.objects.values_list("pk", flat=True), *Event.objects.values_list("pk", flat=True)}
    ids |= set(night.stages.values_list("pk", flat=True))
    night.current_stage().jobs.create(kind="advance")
    queries = [each for each in gc.get_objects() if type(each) is Prepared]
    assert len(queries) > 10
    for query in queries:
        tries = [(each, 1)[: len(query.examples)] for each in (texts if "?" in query.examples else ids)]
        found = [[columns(row) for row in query(*values)] for values in tries]
        plain = [list(query.query(*values)) for values in tries]
        assert any(found)
        for rows, expected in zip(found, plain, strict=True):
            assert len(rows) == len(expected)
            assert all(row.items() <= columns(each).items() for row, each in zip(rows, expected, strict=True))


@pytest.mark.parametrize("shortcut", ["Standings' cells", "Season's cells"])
def test_joined_cells_are_those_that_a_template_gives(client, club, shortcut):
    fill(club)
    Season.objects.update(best=1)
    club.players.filter(pk=club.players.first().pk).update(name="<b>Ann & Co")

    def bodies():
        caches["pages"].clear()
        pages = [
            client.get(each.get_absolute_url()).text for each in (*club.events.all(), *club.seasons.all())
        ]
        return [
            re.sub(r"\s", "", body) for page in pages for body in re.findall(r"(?s)<tbody>.*?</tbody>", page)
        ]

    quick = bodies()
    with patch(*next(iter(PLAIN_WAYS[shortcut].items()))):
        assert bodies() == quick
    assert "&lt;b&gt;Ann" in "".join(quick)


@pytest.mark.parametrize(("is_plain", "stays_open"), [(False, True), (True, False)])
def test_a_304_keeps_its_connection_where_plain_waitress_hangs_up(is_plain, stays_open):
    def unchanged(environ, start_response):
        start_response("304 Not Modified", [("ETag", '"1"')])
        return ()

    listener = socket.create_server(("127.0.0.1", 0))
    server = create_server(unchanged, sockets=[listener], threads=1)
    server.channel_class = server.channel_class if is_plain else _Channel
    Thread(target=server.run, daemon=True).start()
    line = HTTPConnection(*listener.getsockname(), timeout=10)
    line.request("GET", "/")
    answer = line.getresponse()
    assert (answer.status, answer.getheader("ETag"), not answer.will_close) == (304, '"1"', stays_open)
    line.close()
    # The hang-up may wake the server, which then closes before it is told to.
    with suppress(OSError):
        server.trigger.pull_trigger(server.close)
