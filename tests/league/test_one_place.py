"""Each fact has one place, and what follows from it follows by itself."""

import pytest
from django.apps import apps
from django.db import models

from games.ranking.prizes import Prizes
from league.actions.changing import changing
from league.actions.events.fees import set_paid
from league.actions.events.prizes import set_prizes
from league.actions.events.set_up import publish
from league.actions.jobs.running import run_chores_here
from league.actions.play.finishing import reopen
from league.actions.play.hall import note_cards_printed, note_signs_printed, set_up_hall
from league.actors import UPCARD
from league.models import Job, LogEntry, Verb
from league.models.shapes import ShapedField
from tests.busy_club import fill
from tests.nights import planned


def test_every_json_column_that_a_backup_holds_declares_its_shape():
    plain = {
        f"{model.__name__}.{field.name}"
        for model in apps.get_app_config("league").get_models()
        for field in model._meta.fields
        if isinstance(field, models.JSONField) and not isinstance(field, ShapedField)
    }
    assert plain == {"NightLine.meetings", "HandTally.counts"}, "only rows that are made again may go without"


def test_no_stored_verb_of_release_1_is_lost_or_newly_undoable():
    assert set(LogEntry.LASTING) >= {
        "created",
        "imported",
        "planned",
        "accepted plan",
        "replaced link",
        "redid",
    }
    assert (Verb("hall"), Verb("printed signs").words) == (Verb.SET_UP_HALL, "Printed the table signs")


@pytest.mark.parametrize(
    ("action", "rates_again", "remakes_lines"),
    [
        (lambda event: note_signs_printed(event, "http://hall", by=UPCARD), False, False),
        (lambda event: note_cards_printed(event, by=UPCARD), False, False),
        (lambda event: set_prizes(event, Prizes(fee=700, places=(100,)), by=UPCARD), False, False),
        (lambda event: set_paid(entry := event.entries.first(), not entry.paid, by=UPCARD), False, False),
        (lambda event: publish(event, not event.published, by=UPCARD), True, False),
        (lambda event: set_up_hall(event, {"hide_standings": True}, by=UPCARD), True, False),
        (lambda event: reopen(event, by=UPCARD), True, True),
    ],
)
def test_ratings_and_seasons_follow_only_what_affects_them(club, action, rates_again, remakes_lines):
    fill(club)
    run_chores_here()
    event = club.events.filter(finished=True).first()
    steps, lines = event.log.count(), set(event.night_lines.values_list("pk"))
    action(event)
    assert event.log.count() == steps + 1
    assert club.jobs.filter(kind=Job.Kind.RATINGS, state=Job.State.WAITING).exists() == rates_again
    assert (set(event.night_lines.values_list("pk")) != lines) == remakes_lines


def test_a_change_of_seating_asks_for_a_plan_by_itself(club):
    event = planned(club, 5)
    with changing(event, UPCARD, Verb.WITHDREW) as change:
        change.set(event.entries.last(), left=True)
    assert event.stages.current().jobs.filter(state=Job.State.WAITING).count() == 1
