"""`start`, and the switch for phones, in real processes."""

import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from tests.programs import Upcard, free_port, running, wait_for
from tests.visitor import Visitor
from tests.wifi_phone import as_a_phone, is_listening, laptops_address

PHONES = "/organize/phones/"


@pytest.fixture
def site(tmp_path):
    return Upcard(tmp_path, DATABASE_URL="")


def organizer_of(site):
    visitor = Visitor(site)
    if site.welcome:
        visitor.post(site.welcome, club_name="Elm", username="Pat", password="left bower 9")
    else:
        visitor.post("/login/", username="Pat", password="left bower 9")
    return visitor


def test_start_remembers_its_switch_and_port_and_serve_keeps_neither(site):
    first = free_port()
    with site.starting("--port", first):
        assert not is_listening(laptops_address(), first)
        assert "remembers this" in organizer_of(site).post(PHONES, phones="in")

    with site.serving():
        assert not is_listening(laptops_address(), site.port)
        pat = organizer_of(site)
        assert "until Upcard is stopped" in pat.post(PHONES, phones="in")
        with closing(as_a_phone(site.port)) as phone:
            phone.request("GET", "/healthz")
            answer = phone.getresponse()
            assert (answer.status, answer.will_close, bool(answer.read())) == (200, False, True)
            pat.post(PHONES, phones="out")
            assert phone.sock.recv(1) == b""
        with socket.create_server((laptops_address(), site.port)):
            assert "Another program on this laptop is in the way" in pat.post(PHONES, phones="in")
        assert "Only this laptop can open Upcard" in pat.get(PHONES)

    with socket.create_server(("127.0.0.1", first)), site.starting() as printed:
        second = site.port
        assert first < second < first + 20
        assert f"Port {first} is in use, so any printed signs are out of date" in printed
        assert "printed earlier are out of date" in organizer_of(site).get("/organize/")

    with site.starting() as printed:
        assert (site.port, "out of date" in printed) == (second, False)
        assert f"Phones on the same network: http://{laptops_address()}:{second}/" in printed
        assert is_listening(laptops_address(), second)


def test_two_starts_at_once_make_one_site_and_each_opens_the_browser_at_it(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o755)
    opened.touch()
    site = Upcard(tmp_path, migrated=False, DATABASE_URL="", BROWSER=str(browser), DISPLAY=":none")
    command = site.command("start", "--port", 0)
    with (
        running(command, tmp_path / "one.log", **site.options) as one,
        running(command, tmp_path / "two.log", **site.options) as two,
    ):
        wait_for(lambda: len(opened.read_text().split()) == 2 and 0 in (one.poll(), two.poll()))
        [link] = set(opened.read_text().split())
        site.address = link
        assert "Create the organizer" in Visitor(site).get(link)
        [server] = [each for each in (one, two) if each.poll() is None]
        server.send_signal(signal.SIGTERM)
        assert server.wait(30) == 0
    printed = (tmp_path / "one.log").read_text() + (tmp_path / "two.log").read_text()
    assert re.findall("already running|Traceback", printed) == ["already running"]


WINDOW = """
import json, os, socket, sys, threading, urllib.request
result, sys.stdout, sys.stderr = sys.stdout, None, None
os.environ["DJANGO_SETTINGS_MODULE"] = "league.site.settings"
import django
django.setup()
from league.runtime.folders import data_folder
from league.runtime.one_server import as_the_only_server
from league.site.running_site import start

started = []
thread = threading.Thread(target=lambda: started.append(start(0)))
thread.start()
thread.join()
[site] = started
page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(site.first_page).read().decode()
seen = {"welcomes": "Create the organizer" in page, "playing": site.is_round_under_way()}
site.stop()
site.stop()
with as_the_only_server(), socket.create_server(("127.0.0.1", site.phones.port)):
    seen |= {"running": site.is_running, "wal": (data_folder() / "upcard.sqlite3-wal").stat().st_size}
print(json.dumps(seen), file=result)
"""


def test_a_program_with_no_console_starts_the_site_in_one_thread_and_stops_it_in_another(site):
    (site.folder / "data" / "start.json").write_text('{"port": ')
    done = subprocess.run([sys.executable, "-c", WINDOW], capture_output=True, timeout=120, **site.options)
    assert json.loads(done.stdout) == {"welcomes": True, "playing": False, "running": False, "wal": 0}


WITH_A_LOG_FILE = """
import os, sys, urllib.error, urllib.request, warnings
from league.desktop.log_file import write_to_the_log
write_to_the_log()
os.environ["DJANGO_SETTINGS_MODULE"] = "league.site.settings"
import django
django.setup()
from league.desktop import system, the_site

system.language = lambda: "en"  # Only Windows can tell.
site = the_site.start()
try:
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(site.first_page, b"no=token")
except urllib.error.HTTPError:
    warnings.warn(f"Look at {site.first_page}")
site.stop()
"""


def test_the_windows_log_file_holds_no_links_secret(site):
    (site.folder / "data" / "start.json").write_text(json.dumps({"port": 0, "lets_phones_in": False}))
    subprocess.run([sys.executable, "-c", WITH_A_LOG_FILE], check=True, timeout=120, **site.options)
    log, [(secret,)] = (
        (site.folder / "data" / "upcard.log").read_text("utf-8"),
        site.query("SELECT token FROM league_invitation"),
    )
    assert (log.count("/welcome/…/"), secret in log) == (2, False), log
