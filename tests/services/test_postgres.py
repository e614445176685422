import itertools
import json

import pytest

from tests.programs import Upcard, empty_database, migrated_database

pytestmark = pytest.mark.needs("initdb")


def test_a_command_creates_the_tables_by_itself(tmp_path, postgres):
    site = Upcard(tmp_path, DATABASE_URL=empty_database(postgres.url))
    assert (
        len(
            json.loads(site.run("simulate", "--format", "mixer", "--entries", 5, "--json").stdout)[
                "standings"
            ]
        )
        == 5
    )
    assert not (tmp_path / "data" / "upcard.sqlite3").exists()


def test_a_backup_moves_from_sqlite_to_postgresql_and_back_and_new_rows_follow(tmp_path, postgres):
    sites = [
        Upcard(tmp_path / name, DATABASE_URL=url)
        for name, url in (("a", ""), ("b", migrated_database(postgres.url)), ("c", ""))
    ]
    played = json.loads(sites[0].run("simulate", "--format", "swiss", "--entries", 5, "--json").stdout)
    for old, new in itertools.pairwise(sites):
        assert old.run("backup", tmp_path / "site.zip").returncode == 0
        assert new.run("restore", tmp_path / "site.zip").returncode == 0
        assert (
            json.loads(new.run("standings", played["event"], "--json").stdout)["rows"] == played["standings"]
        )
        assert new.run("simulate", "--format", "mixer", "--entries", 4).returncode == 0


MERGE_AS_A_ROUND_STARTS = """
import time
from threading import Thread
from django.db import connection, transaction
from league.actions.club.clubs import create_club
from league.actions.club.merges import merge_players
from league.actions.club.players import add_players
from league.actions.play.rounds import start_round
from league.actors import UPCARD
from league.models import Seat
from tests.consent import AGREED
from tests.nights import planned

club = create_club("Elm")
event, records = planned(club), add_players(club, ["Annie", "Ann"])
merging = Thread(target=merge_players, args=records, kwargs={"by": AGREED})
with transaction.atomic(), connection.cursor() as cursor:
    start_round(event, 1, by=UPCARD)
    merging.start()
    while merging.is_alive() and not cursor.execute("select 1 from pg_locks where not granted").fetchall():
        time.sleep(0.02)
merging.join()
print(*sorted(Seat.objects.values_list("player__name", flat=True)))
"""


def test_a_merge_waits_for_a_round_that_is_starting_and_moves_its_seats_too(tmp_path, postgres):
    site = Upcard(tmp_path, DATABASE_URL=migrated_database(postgres.url))
    site.run("create_club", "Other")
    assert site.python(MERGE_AS_A_ROUND_STARTS) == "Annie Bo Cy Di\n"
