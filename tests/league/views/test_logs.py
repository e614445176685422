"""No link's secret reaches a log, whichever route carries it and whatever goes wrong."""

import io
import logging
import re
from unittest.mock import Mock
from urllib.parse import quote

import pytest
from django.core.handlers.base import BaseHandler
from django.db import OperationalError
from django.test import Client

from league.actions.club.organizers import invite
from league.models.base import new_token
from league.runtime.logs import without_secrets
from tests.nights import begun
from tests.routes import routes

WITH_A_SECRET = [route for _, route in routes() if "token>" in route]


@pytest.fixture
def log(caplog):
    """All that any logger says at any level, through a handler that knows nothing of secrets."""
    for name in (None, "django", "django.request", "axes"):
        caplog.set_level(logging.DEBUG, name)
    handler = logging.StreamHandler(written := io.StringIO())
    logging.getLogger().addHandler(handler)
    yield written
    logging.getLogger().removeHandler(handler)


def address_of(route, secret):
    return re.sub(r"<\w+:\w+>", "1", route.replace("<slug:token>", secret))


def test_every_kind_of_link_is_tried():
    kinds = {route.split("/")[1] for route in WITH_A_SECRET}
    assert kinds >= {"t", "p", "m", "captain", "welcome", "signed-up"}


@pytest.mark.parametrize("route", WITH_A_SECRET)
def test_nothing_that_goes_wrong_on_a_link_logs_its_secret(db, log, monkeypatch, route):
    secret = new_token()
    address = address_of(route, secret)
    phone = Client(raise_request_exception=False, enforce_csrf_checks=True)
    answers = [
        phone.get(address),
        phone.get(address_of(route, secret[:-1])),  # Cut short by a mail program.
        phone.post(address),
        phone.get(address, headers={"Host": "elsewhere.example"}),
        phone.get(f"{address}nothing/?next={quote(address, safe='')}"),
        phone.post("/login/", secure=True, headers={"Referer": f"https://elsewhere.example{address}"}),
    ]
    for error in (ValueError, OperationalError):
        view = Mock(side_effect=error(f"Key (token)=({secret}) at {quote(quote(address, safe=''))}"))
        monkeypatch.setattr(BaseHandler, "make_view_atomic", Mock(return_value=view))
        answers.append(phone.get(address))
    assert [each.status_code for each in answers[3:]] == [400, 404, 403, 500, 503]
    assert {each["Referrer-Policy"] for each in answers} == {"strict-origin"}
    said = log.getvalue()
    assert f"Internal Server Error: {address_of(route, '…')}" in said
    assert all(each in said for each in ("Not Found", "Referer checking", "Traceback", "database failed"))
    assert secret[:-1] not in said


def test_a_page_with_a_secret_is_neither_stored_nor_named_to_others(client, club):
    for address in (begun(club).tables.get().get_absolute_url(), invite(club).get_absolute_url()):
        answer = client.get(address)
        assert (answer["Referrer-Policy"], answer["Cache-Control"]) == ("strict-origin", "no-store")


def test_a_secret_is_known_without_its_address_and_names_in_code_are_left_alone():
    assert without_secrets("Authorization: Bearer -x3_Jq0ZkP7wYb2LmN8cRg") == "Authorization: Bearer …"
    plain = 'File "league/views/matches.py", line 8, in forget_the_older_thing'
    assert without_secrets(plain) == plain
