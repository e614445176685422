"""One data folder, and the processes that share it."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.programs import Upcard, running, wait_for
from tests.visitor import Visitor

ENTRIES = "select count(*) from league_entry"


@pytest.fixture
def site(tmp_path):
    return Upcard(tmp_path, DATABASE_URL="")


def test_a_second_serve_says_where_the_first_is_and_commands_go_on(site):
    with site.serving():
        second = site.run("serve", "--port", 0, "--no-browser")
        assert (second.returncode, f"already running at {site.address}/" in second.stderr) == (1, True)
        assert site.run("create_club", "Elm").returncode == 0
    with site.started("serve", "--port", 0, "--no-browser") as printed:
        assert f"Its data is in {(site.folder / 'data').resolve()}" in printed


def test_a_port_that_another_program_has_on_loopback_is_not_shared(site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "is in use" in site.run("serve", "--port", other.getsockname()[1]).stderr


def test_a_dead_laptops_database_is_restored_with_what_its_wal_held(site, tmp_path):
    with site.serving():
        Visitor(site).set_up_a_night()
    rescued = Upcard(tmp_path / "new", migrated=False, DATABASE_URL="")
    assert (tmp_path / "data" / "upcard.sqlite3-wal").stat().st_size
    assert rescued.run("restore", tmp_path / "data" / "upcard.sqlite3").returncode == 0
    assert rescued.query(ENTRIES) == [(9,)]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_once_serve_has_stopped_the_one_file_holds_everything(site, tmp_path, how):
    usual = signal.signal(how, signal.SIG_DFL)  # A test run in the background ignores some.
    try:
        with site.serving():
            Visitor(site).set_up_a_night()
            os.kill(site.pid, how)
            wait_for(lambda: os.waitid(os.P_PID, site.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT))
    finally:
        signal.signal(how, usual)
    with closing(sqlite3.connect(shutil.copy(tmp_path / "data" / "upcard.sqlite3", tmp_path))) as alone:
        assert alone.execute(ENTRIES).fetchall() == [(9,)]


def test_a_command_that_is_killed_in_mid_import_leaves_nothing_for_long(site, tmp_path):
    rows = (f"{2000 + year}-01-20,1,Ann & Bo,Cy & Di,10,4" for year in range(200))
    rows = [row.replace("-01-", f"-0{month}-") for row in rows for month in range(1, 5)]
    (tmp_path / "games.csv").write_text("\n".join(["date,round,side_a,side_b,score_a,score_b", *rows]))
    site.run("create_club", "Elm")
    command = site.command("import_results", tmp_path / "games.csv", "--event", "Night")
    with running(command, tmp_path / "log", **site.options):
        wait_for(lambda: site.query(ENTRIES) != [(0,)])
    site.run("create_club", "Elm")
    assert site.query(ENTRIES) == site.query("select count(*) from league_player") == [(0,)]


def test_behind_a_proxy_an_https_request_is_answered_and_head_has_no_body(tmp_path):
    with Upcard(tmp_path, UPCARD_URL="https://euchre.example").serving() as site:
        assert site.welcome.startswith("https://euchre.example/welcome/")
        with closing(HTTPConnection(urlsplit(site.address).netloc, timeout=30)) as line:
            for method in ("HEAD", "HEAD", "GET"):
                line.request(method, "/", headers={"Host": "euchre.example", "X-Forwarded-Proto": "https"})
                answer = line.getresponse()
                assert (answer.status, bool(answer.read())) == (200, method == "GET")
        with socket.create_connection(("127.0.0.1", urlsplit(site.address).port), 30) as raw:
            raw.sendall(b"HEAD /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n")
            assert raw.makefile("rb").read().endswith(b"\r\n\r\n")


def test_gunicorn_without_redis_warns_that_jobs_will_not_run(site):
    loaded = subprocess.run(
        [sys.executable, "-c", "import league.site.wsgi"], capture_output=True, text=True, **site.options
    )
    assert (loaded.returncode, "no background job will run" in loaded.stderr) == (0, True)
