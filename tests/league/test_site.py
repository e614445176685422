"""What the site relies on in its machine and its libraries."""

import errno
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from league.runtime import database, folders
from league.runtime.shared_cache import made_once
from league.runtime.throttles import Throttle
from tests.nights import begun, words


def test_browsing_resets_no_rate_limit():
    limit = Throttle("test", 1, 1000)
    limit.allows("me")
    for number in range(2000):
        made_once(f"page-{number}", lambda: b"page")
    assert limit.is_spent("me")


def test_a_workbook_on_a_full_disk_gets_a_page_that_says_so(club, client, monkeypatch):
    def full(*_args, **_options):
        raise OSError(errno.ENOSPC, "No space left on device")

    begun(club)
    monkeypatch.setattr(tempfile, "_mkstemp_inner", full)
    page = client.get("/events/club-night/standings.xlsx")
    assert (page.status_code, "disk seems to be full" in words(page)) == (503, True)


@pytest.mark.parametrize("is_from_the_store", [True, False])
def test_data_that_a_store_python_kept_to_itself_is_brought_along(tmp_path, monkeypatch, is_from_the_store):
    local = tmp_path / "AppData" / "Local"
    private = local / "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/upcard"
    (private / "backups").mkdir(parents=True)
    (private / "backups" / "one.zip").touch()
    monkeypatch.delenv("UPCARD_DATA")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(folders, "usual_folder", lambda: local / "upcard")
    monkeypatch.setattr(folders, "is_store_python", lambda: is_from_the_store)
    monkeypatch.setattr(connection, "vendor", "sqlite")
    with closing(sqlite3.connect(private / "upcard.sqlite3")) as old:
        old.executescript("PRAGMA journal_mode=WAL; CREATE TABLE hands (n); INSERT INTO hands VALUES (7)")
        database._bring_data_along()
    now = tmp_path / "Upcard data" if is_from_the_store else local / "upcard"
    monkeypatch.setattr(folders, "is_store_python", lambda: False)
    with closing(sqlite3.connect(folders.data_folder() / "upcard.sqlite3")) as new:
        assert (folders.data_folder(), new.execute("SELECT n FROM hands").fetchall()) == (now, [(7,)])
    assert ((now / "backups" / "one.zip").exists(), folders.earlier_folder()) == (True, None)
