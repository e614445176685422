"""Import a sheet again and again, and see what the club then has."""

import datetime

from league.actions.transfer.imports import import_at_once
from league.actions.transfer.undoing_imports import undo_import
from league.actors import UPCARD
from league.files.kinds import RESULTS
from league.files.readings import Reading
from league.reports.leagues.seasons import season_table
from tests.consent import AGREED

WEEK_1 = datetime.date(2026, 10, 6)
SCORES = {
    "Ann Lee": (10, 9, 8, 3),
    "Bo Diaz": (7, 8, 5, 1),
    "Oksana Koval": (4, 2, 6, 11),
    "Di Park": (1, 3, 2, 5),
}


def sheet(weeks, scores=SCORES, heading="Week {}".format):
    lines = [
        ["Name", *map(heading, range(1, weeks + 1))],
        *([name, *own[:weeks]] for name, own in scores.items()),
    ]
    return "\n".join(",".join(map(str, line)) for line in lines)


def by_date(week):
    return WEEK_1 + datetime.timedelta(weeks=week - 1)


def totals(weeks, scores=SCORES):
    return {name: sum(filter(None, own[:weeks])) for name, own in scores.items()}


def grow(club, text, **reading):
    usual = {
        "name": "Tuesday",
        "season": "Winter",
        "published": True,
        "kinds": [each.key for each in RESULTS],
    }
    reading = usual | {"overwrite": reading.get("update", False)} | reading
    return import_at_once(club, "season.csv", text.encode(), Reading(**reading), by=UPCARD)[0]


def start(club, text, **reading):
    return grow(club, text, date=WEEK_1, **reading)


def undo(done):
    undo_import(done, by=AGREED)


def table(club):
    return {row.name: row.total for row in season_table(club.seasons.get()).rows}


def dates(club):
    return [each.date for each in club.events.reverse()]
