import io
import json
import shutil

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client

from league.actions.club.clubs import create_club
from league.models import Club
from league.runtime.backup_folder import backup_folder
from league.runtime.folders import data_folder
from league.runtime.second_folder import NOTES
from tests.leagues import FIRST


@pytest.fixture(autouse=True)
def nothing_left_over():
    cache.clear()
    shutil.rmtree(backup_folder(), ignore_errors=True)
    (data_folder() / NOTES).unlink(missing_ok=True)


@pytest.fixture
def club(db):
    return create_club("Elm Street")


@pytest.fixture
def organizer(club):
    """A logged-in browser."""
    user = User.objects.create_user("Pat", password="left bower 9")
    club.organizers.add(user)
    club.owners.add(user)
    browser = Client()
    browser.force_login(user)
    return browser


@pytest.fixture
def upcard():
    """Run a command. With --json, all that it prints must be one JSON value."""

    def run(*arguments):
        printed = io.StringIO()
        call_command(*map(str, arguments), stdout=printed, stderr=io.StringIO())
        return json.loads(printed.getvalue()) if "--json" in arguments else printed.getvalue()

    return run


@pytest.fixture
def file(tmp_path):
    def write(content):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "file"

    return write


@pytest.fixture
def matches_are_due(monkeypatch):
    """It is a year after the first night of `tests.leagues`."""
    monkeypatch.setattr(Club, "today", lambda _club: FIRST.replace(year=FIRST.year + 1))
