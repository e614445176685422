"""Import pairs, and see what the club then has."""

import datetime

import pytest

from league.actions.club.linking_pairs import link_pairs
from league.actions.jobs.running import run_job
from league.actions.transfer.imports import import_at_once
from league.actors import UPCARD
from league.files.readings import Reading
from league.models import Job
from league.reports.leagues.seasons import season_table
from league.reports.transfer import import_sides
from tests.consent import AGREED

GAMES = "round,side_a,side_b,score_a,score_b\n"
MATCHES = "Home,Away,Result\nAnn Lee & Ed Wu,Tom & Sue Hill,3-1"
PAIRS, LINK = "/organize/clubs/elm-street/partnerships/", "/organize/clubs/elm-street/partnerships/link/"


def bring_in(club, text, **reading):
    date = datetime.date(2026, 1, 1 + club.events.count())
    reading = {"name": "Night", "date": date, "season": "Winter", "published": True} | reading
    return import_at_once(club, "file.csv", text.encode(), Reading(**reading), by=UPCARD)[0]


def as_before(club, text, **reading):
    """Import as 0.2.0 did, with each side a title."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(import_sides, "_people", lambda *_: {})
        return bring_in(club, text, **reading).events.get()


def season(club, ranks="players"):
    for job in club.jobs.filter(kind=Job.Kind.LINES):
        run_job(job.pk)
    club.seasons.update(ranks=ranks)
    return {row.name: row.total for row in season_table(club.seasons.get()).rows}


def stored(club):
    return sorted((each.title, each.member_names) for each in club.partnerships.current())


def link_all(club):
    return link_pairs(club, [each.pk for each in club.partnerships.all()], {}, by=AGREED)
