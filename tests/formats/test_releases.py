"""The data that each release stored opens whole, goes on and can be undone."""

import json
import lzma
import zipfile
from itertools import product
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command

from league.models import Event, RecordedHand
from league.models.fixtures import Fixture
from league.reports.standings.ranking import standings
from tests.formats import checks
from tests.passes import quick_or_full
from tests.programs import Upcard, outside

HERE = Path(__file__).parent
OUTSIDE = ["release-1", "release-2"]
OURS_AND_OUTSIDE = ["1", "2", *(pytest.param(each, marks=pytest.mark.outside) for each in OUTSIDE)]


def cases(first, second):
    """The quick pass gives each file one of the two checks, in turn."""
    turns = list(zip(["1", "2", *OUTSIDE], [first, second, second, first], strict=True))
    every = product(["1", "2", *OUTSIDE], [first, second])
    return [
        pytest.param(whose, then, marks=[pytest.mark.outside] * (whose in OUTSIDE))
        for whose, then in quick_or_full(turns, every)
    ]


def released(whose, ours, theirs):
    return outside(f"{whose}/{theirs}") if whose in OUTSIDE else HERE / ours.format(whose)


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(("whose", "then"), cases("goes_on", "can_be_undone"))
def test_its_database_is_upgraded_in_the_middle_of_a_night(tmp_path, whose, then):
    site = Upcard(tmp_path, migrated=False, DATABASE_URL="")
    shown = released(whose, "database-{}.json", "expected.json")
    stored = released(whose, "database-{}.sqlite3.xz", "upcard.sqlite3.xz")
    site.database_file.parent.mkdir()
    site.database_file.write_bytes(lzma.decompress(stored.read_bytes()))
    printed = site.run("standings", "club-night-2", "--json")
    assert checks.same_figures(json.loads(printed.stdout)["rows"], read(shown)["club-night-2"]["rows"])
    site.python(
        f"import json; from tests.formats import checks; shown = json.load(open({str(shown)!r}, 'rb')); "
        f"checks.opens_whole(shown); checks.{then}(shown)"
    )


@pytest.mark.parametrize(("whose", "then"), cases(checks.can_be_undone, checks.goes_on))
def test_its_backup_is_restored_row_for_row(db, whose, then):
    backup = released(whose, "backup-{}.zip", "backup.zip")
    call_command("restore", str(backup))
    with zipfile.ZipFile(backup) as archive:
        [club] = json.loads(archive.read("manifest.json"))["clubs"]
    models = {each._meta.model_name: each for each in apps.get_models(include_auto_created=True)}
    assert {name: models[name]._base_manager.count() for name in club["rows"]} == club["rows"]
    if whose != "1":
        checks.opens_whole(read(released(whose, "database-{}.json", "expected.json")), with_jobs=False)
    else:
        assert (Event.objects.count(), Fixture.objects.count(), RecordedHand.objects.count()) == (3, 3, 5 + 2)
    then(list(Event.objects.values_list("slug", flat=True)))


@pytest.mark.parametrize("whose", OURS_AND_OUTSIDE)
def test_its_export_imports_to_the_same_standings(db, whose):
    export = released(whose, "export-{}.json", "export.json")
    call_command("import_results", str(export), "--event", "Copy")
    assert checks.same_figures(standings(Event.objects.get()).to_json()["rows"], read(export)["standings"])
    assert RecordedHand.objects.count() == len(read(export)["stored"]["recordedhand"]["rows"])
