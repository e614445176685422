"""The files in deploy/, with real Caddy on loopback."""

import re
import shlex
import ssl
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPSHandler

import pytest

from tests.programs import CHECKOUT, Upcard, empty_database, find, free_port, running, wait_for
from tests.servers import answers
from tests.visitor import Visitor

DEPLOY = CHECKOUT / "deploy"
# No port but its own, and nothing added to this machine's trusted certificates.
FOR_A_TEST = "{\n admin off\n auto_https disable_redirects\n skip_install_trust\n"


def as_installed(unit):
    text = (DEPLOY / unit).read_text().replace("/srv/upcard/venv/bin/upcard", f"{sys.executable} -m league")
    return text.replace("/srv/upcard/venv/bin", str(Path(sys.executable).parent))


def command_of(unit, port=0):
    line = re.search("ExecStart=(.*)", as_installed(unit))[1]
    return shlex.split(re.sub(r"\b8000\b", str(port), line).replace("$$", "$").replace("%%", "%"))


@contextmanager
def caddy(folder, port, behind):
    """Gives what trusts its certificate. The access log is on, as a host might have it."""
    text = (DEPLOY / "Caddyfile").read_text().replace("{\n", FOR_A_TEST, 1).replace(":8000", f":{behind}")
    text = text.replace("euchre.example.org {", f"localhost:{port} {{\n bind 127.0.0.1\n log")
    (folder / "Caddyfile").write_text(text)
    log = folder / "caddy.log"
    with running([find("caddy"), "run"], log, cwd=folder, env={"HOME": str(folder)}):
        wait_for(lambda: "certificate obtained" in log.read_text())
        yield ssl.create_default_context(cafile=next(folder.rglob("root.crt")))


def play_a_hand(site, trusting):
    pat, phone = (Visitor(site, HTTPSHandler(context=trusting)) for _ in range(2))
    pat.opener.addheaders = [("Origin", site.address)]
    pat.set_up_a_night()
    wait_for(lambda: "Start round 1" in pat.console())
    pat.post("/organize/events/night/start-round/", round=1)
    assert "Let phones in" not in pat.get("/organize/")
    link = re.search(rf"{site.address}/t/[\w-]+/", pat.get("/organize/events/night/links/"))[0]
    game = re.search(r'name="game" value="(\d+)"', phone.get(link))[1]
    phone.post(link, game=game, number=1, key="first", maker=1, outcome="march")
    assert ("[2, 0]",) in site.query("SELECT CAST(scores AS text) FROM league_game")
    return phone, link


def host(folder, units, **variables):
    port, behind = free_port(), free_port()
    site = Upcard(
        folder, migrated=False, UPCARD_URL=f"https://localhost:{port}", PYTHONPATH=str(CHECKOUT), **variables
    )
    site.address, site.options["cwd"] = f"https://localhost:{port}", folder
    with caddy(folder, port, behind) as trusting:
        with ExitStack() as services:
            for unit in units:
                access_log = ["--access-logfile", "-"] if unit == "upcard-web.service" else []
                command = command_of(unit, behind) + access_log
                services.enter_context(running(command, folder / unit, **site.options))
            wait_for(lambda: answers(behind))
            printed = site.run("create_club", "Elm").stdout if units[1:] else None
            found = wait_for(lambda: re.search(r"link: (\S+)", printed or (folder / units[0]).read_text()))
            site.welcome = found[1]
            phone, link = play_a_hand(site, trusting)
            with phone.opener.open(link) as answer:
                assert answer.headers.get_all("Strict-Transport-Security") == ["max-age=31536000"]
        phone.opener.addheaders = [("Referer", link)]
        with pytest.raises(HTTPError, match="502"):
            phone.get(f"{link}?next={link}")
    logs = "".join((folder / name).read_text() for name in ("caddy.log", *units))
    assert all(logger in logs for logger in ("http.log.error", "http.log.access"))
    assert link.split("/")[-2] not in logs
    for _ in range(2):
        subprocess.run(command_of("upcard-backup.service"), check=True, **site.options)
    assert len(list(folder.glob("data/backup-*.zip"))) == 1


@pytest.mark.needs("caddy")
def test_one_club_goes_online_with_serve(tmp_path):
    host(tmp_path, ["upcard.service"], DATABASE_URL="")


@pytest.mark.needs("caddy")
@pytest.mark.needs("initdb")
@pytest.mark.needs("redis-server")
def test_many_clubs_go_online_with_gunicorn_and_a_worker(tmp_path, postgres, redis):
    with redis.started():
        units = ["upcard-web.service", "upcard-worker.service"]
        host(tmp_path, units, DATABASE_URL=empty_database(postgres.url), REDIS_URL=redis.url)


@pytest.mark.needs("systemd-analyze")
def test_systemd_finds_no_fault_in_the_units(tmp_path):
    for unit in DEPLOY.glob("upcard*"):
        (tmp_path / unit.name).write_text(as_installed(unit.name))
    units = sorted(tmp_path.iterdir())
    done = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert (len(units), done.returncode, "upcard" in done.stdout + done.stderr) == (5, 0, False), done
