"""Against sample sheets, and the readings that come with them."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from league.models import Event, Player
from tests.nights import rows
from tests.programs import outside

pytestmark = [pytest.mark.outside, pytest.mark.django_db]


def reading(sample):
    command = ["import_players"] if "players" in sample else ["import_results", "--event", "Night"]
    try:
        call_command(*command, outside(f"sheets/{sample['file']}"), *sample.get("options", ()))
    except CommandError as refusal:
        return {
            "refused": sample.get("refused") if sample.get("refused", "\0") in str(refusal) else str(refusal)
        }
    points = {}
    for name, row in (each for event in Event.objects.all() for each in rows(event).items()):
        points[name] = points.get(name, 0) + row["points"]
    players = sorted(each.name for each in Player.objects.all())
    return {"points": points, "season_points": points, "events": Event.objects.count(), "players": players}


def test_every_sample_is_read_as_expected():
    samples = json.loads(outside("sheets/expected.json").read_text())
    for sample in samples:
        expected = {key: value for key, value in sample.items() if value and key not in ("file", "options")}
        with transaction.atomic():
            found = reading(sample)
            transaction.set_rollback(True)
        assert expected.items() <= found.items(), (sample["file"], found)
    assert len(samples) >= 15
