"""Against sheets that grow or are easily misread, and the readings that come with them."""

import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from league.models import Event, Player
from tests.nights import rows
from tests.programs import outside

pytestmark = [pytest.mark.outside, pytest.mark.django_db]


def reading(case):
    for command in case["imports"]:
        try:
            call_command("import_results", outside(f"sheets-2/{command[0]}"), *command[1:])
        except CommandError:
            if not (case.get("last_may_be_refused") and command is case["imports"][-1]):
                raise
    table = rows(Event.objects.all()[0])
    found = {
        "dates": sorted(str(each.date) for each in Event.objects.all()),
        "points": {name: row["points"] for name, row in table.items()},
        "names": sorted(table),
        "has": Player.objects.filter(name=case.get("has")).values_list("name", flat=True).first(),
    }
    if "season" in case:
        call_command("season_standings", "Winter", "--json", stdout=(printed := io.StringIO()))
        found["season"] = {row["name"]: row["points"] for row in json.loads(printed.getvalue())["rows"]}
    return found


def test_every_case_is_read_as_expected():
    cases = json.loads(outside("sheets-2/expected.json").read_text())
    for case in cases:
        with transaction.atomic():
            found = reading(case)
            transaction.set_rollback(True)
        expected = {key: case[key] for key in case.keys() - {"what", "imports", "last_may_be_refused"}}
        assert {key: found[key] for key in expected} == expected, case["what"]
    assert len(cases) >= 11
