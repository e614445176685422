import json
import subprocess
import sys

import pytest
from django.core.management import call_command

from tests.programs import CHECKOUT, Upcard
from tests.visitor import Visitor


def test_the_demo_shows_a_finished_night_and_one_in_progress(tmp_path):
    with Upcard(tmp_path, migrated=False).serving("--demo") as site:
        visitor = Visitor(site)
        assert "Finished after 5 rounds" in visitor.get("/events/last-weeks-mixer/")
        assert "Round 3 of 6, 3 tables still playing" in visitor.get("/events/tonights-mixer/")
        assert ".scoreboard" in visitor.get("/static/league/upcard.css")
        assert "Create the organizer" in visitor.get(site.welcome)


def test_a_busy_port_gets_one_sentence(tmp_path):
    with Upcard(tmp_path).serving() as site:
        result = site.run("serve", "--port", site.address.rpartition(":")[2])
    assert (result.returncode, result.stderr.count("\n"), "is in use" in result.stderr) == (1, 1, True)


def test_commands_that_store_nothing_leave_no_data_folder(tmp_path):
    assert Upcard(tmp_path, migrated=False).run("chart", "--players", 4, "--rounds", 1).returncode == 0
    assert not (tmp_path / "data").exists()


def test_a_data_folder_that_cannot_be_made_gets_a_sentence(tmp_path):
    (tmp_path / "data").write_text("a file")
    result = Upcard(tmp_path, migrated=False).run("standings", "any")
    assert ("Set UPCARD_DATA" in result.stderr, "Traceback" in result.stderr) == (True, False)


@pytest.mark.django_db
def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out


def test_an_old_python_gets_one_sentence():
    code = "import runpy, sys; sys.version_info = (3, 9); runpy.run_path('manage.py', run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", code], cwd=CHECKOUT, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n"), "needs Python 3.11" in result.stderr) == (
        1,
        1,
        True,
    )


def test_a_hosted_site_passes_the_deployment_checks(tmp_path):
    """The two that are silenced ask for HSTS on subdomains and for preloading, which it must not have."""
    result = Upcard(tmp_path, migrated=False, UPCARD_URL="https://euchre.example").run(
        "check", "--deploy", "--fail-level", "WARNING"
    )
    assert (result.returncode, "no issues (2 silenced)" in result.stdout) == (0, True)


def test_the_database_is_copied_before_an_upgrade_and_the_copy_can_be_restored(tmp_path):
    old, new = (Upcard(tmp_path / name, DATABASE_URL="") for name in ("old", "new"))
    played = json.loads(old.run("simulate", "--format", "mixer", "--entries", 4, "--json").stdout)
    old.run("migrate", "sessions", "zero")
    old.run("standings", played["event"])
    [copy] = (tmp_path / "old" / "data" / "backups").glob("before-upgrade-*")
    assert new.run("restore", copy).returncode == 0
    assert json.loads(new.run("standings", played["event"], "--json").stdout)["rows"] == played["standings"]
