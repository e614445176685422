"""An export or a backup with one value changed is refused in words, or else every page loads."""

import io
import json
import os
import zipfile
from random import Random

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from games.refusal import Refusal
from league.actions.jobs.running import run_chores_here, run_jobs_here
from league.actions.transfer.imports import import_at_once
from league.actions.transfer.restoring import restore
from league.actors import UPCARD
from league.files.readings import Reading
from league.models import Club, Game
from league.reports.transfer.backups import write_backup
from league.tabular.exports import export
from tests.busy_club import fill
from tests.passes import quick_or_full
from tests.routes import pages_of

EDITS = int(os.environ.get("UPCARD_EDITS", 25))
VALUES = [None, "", "yes", "no such", 0, -1, 1, 2, 3, 7, 40000, 10**25, 1.5, True, [], [9], {}, {"a": 1}]
VALUES += ["0001-01-01", "9999-12-31", "a\0b", "a/b"]
ASIDE = ("/welcome/", "/language/", "/api/v1/docs", "/api/v1/openapi", "/login", "/logout")


def edit(value, chance):
    """Change, drop or repeat one thing, at any depth."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key = chance.choice(keys)
    if isinstance(value[key], dict | list) and value[key] and chance.random() < 0.75:
        return (key, *edit(value[key], chance))
    if chance.random() < 0.1:
        return key, "dropped", value.pop(key)
    near = [value[key] + 1, value[key] - 1] * 8 if type(value[key]) is int else []
    near += [not value[key]] * 16 if type(value[key]) is bool else []
    value[key] = chance.choice(VALUES + near)
    return key, value[key]


def edit_rows(rows, columns, chance):
    at = chance.randrange(len(rows))
    if chance.random() < 0.05:
        return "without", rows.pop(at)
    path = edit(rows[at], chance)
    return at, columns[path[0]], *path[1:]


def seeds(outcomes):
    """The quick pass stops as soon as one edit has been taken and one refused."""
    for seed in range(EDITS):
        yield seed
        if quick_or_full(outcomes == {"refused", "taken"}, False):
            return


def every_page_loads(events, browser):
    run_chores_here()
    wanted = set()
    for event in events:
        run_jobs_here(event)
        games = [f"/events/{event.slug}/games/{game.pk}/" for game in Game.of(event)]
        wanted |= {*pages_of(event).values(), *games}
    for address in sorted(wanted):
        if not address.startswith(ASIDE):
            assert browser.get(address).status_code < 500, address


@pytest.mark.parametrize("slug", ["club-night", "club-night-2", "club-night-3"])
def test_an_edited_export(organizer, club, slug):
    fill(club)
    whole, outcomes = export(club.events.get(slug=slug), "json"), set()
    for seed in seeds(outcomes):
        chance, file = Random(seed), json.loads(whole)
        name, table = chance.choice([each for each in file["stored"].items() if each[1]["rows"]])
        changed = edit_rows(table["rows"], table["columns"], chance) if seed % 8 else edit(file, chance)
        print(seed, name, changed)
        with transaction.atomic():
            try:
                done, _ = import_at_once(
                    club, "a.json", json.dumps(file).encode(), Reading(name="A", again=True), by=UPCARD
                )
            except Refusal:
                outcomes.add("refused")
            else:
                outcomes.add("taken")
                every_page_loads(done.events.all(), organizer)
            transaction.set_rollback(True)
    assert outcomes == {"refused", "taken"}


def test_an_edited_backup(organizer, club):
    fill(club)
    write_backup(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        whole, outcomes = {name: archive.read(name) for name in archive.namelist()}, set()
    Club.objects.all().delete()
    User.objects.all().delete()
    parts = [name for name, text in whole.items() if text.count(b"\n") > 1 or name.endswith(".json")]
    for seed in seeds(outcomes):
        name = (chance := Random(seed)).choice(parts)
        if name.endswith(".json"):
            changed = edit(lines := [json.loads(whole[name])], chance)
        else:
            columns, *rows = map(json.loads, whole[name].splitlines())
            changed, lines = edit_rows(rows, columns, chance), [columns, *rows]
        print(seed, name, changed)
        with zipfile.ZipFile(edited := io.BytesIO(), "w") as archive:
            for each, content in (whole | {name: "\n".join(map(json.dumps, lines))}).items():
                archive.writestr(each, content)
        with transaction.atomic():
            try:
                restored = restore(edited)
            except Refusal:
                outcomes.add("refused")
            else:
                outcomes.add("taken")
                for each in restored.clubs:
                    (browser := Client()).force_login(each.organizers.create(username="Reader"))
                    every_page_loads(each.events.all(), browser)
            transaction.set_rollback(True)
    assert outcomes == {"refused", "taken"}


@pytest.mark.parametrize(
    ("table", "column", "value"), [("entry", "paid", "yes"), ("match", "slot", "made-up")]
)
def test_an_export_with_a_value_of_the_wrong_kind_is_refused_in_words(club, table, column, value):
    fill(club)
    file = json.loads(export(club.events.get(slug="club-night-2"), "json"))
    stored = file["stored"][table]
    stored["rows"][0][stored["columns"].index(column)] = value
    with pytest.raises(Refusal, match="not an export of Upcard, or it has been changed"):
        import_at_once(club, "a.json", json.dumps(file).encode(), Reading(name="A", again=True), by=UPCARD)
    assert not club.events.filter(name="A").exists()
