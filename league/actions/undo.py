"""Undo any step in the log, together with the later steps that rest on it."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db import IntegrityError
from django.db.models import Model
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing, refuse_if_finished
from league.actions.log.changes import Change
from league.actions.steps.twins import check_nobody_is_in_twice
from league.actors import Actor
from league.models import LogEntry, Player, Stage, Verb
from league.reports.log.dependents import Reach, first_half, is_upcards_own, reach_of
from league.reports.log.footprints import field_key, is_plan, noted_keys
from league.reports.log.lines import sentences
from league.reports.play.planning import StageProgress

TAKES_A_PLACE = (":set_aside", ":left", ":partnership_id")


def undo(step: LogEntry, *, by: Actor) -> bool:
    """Undoing an undo puts back what it took. False means that the step had been undone already."""
    event = step.event
    with changing(event, by, Verb.UNDID, even_if_finished=True) as change:
        step.refresh_from_db(fields=["undone"])
        if step.undone:
            return False
        if not step.can_be_undone:
            raise Refusal("lasting", "That step can't be undone by itself. Undo the change that led to it.")
        if not step.finishes_or_reopens:
            refuse_if_finished(event)
        first = first_half(step) or step
        reach = reach_of(first)
        if any(each.verb == Verb.JOINED_ENTRIES for each in reach.dependents):
            raise Refusal(
                "merged", "Two records of a player have been merged since. Undo that first, on their page."
            )
        is_overwritten = all(reach.keeps(key, first) for key in noted_keys(first))
        if step.verb == Verb.UNDID:
            change.verb = Verb.REDID
            if is_overwritten or not all(map(is_upcards_own, reach.dependents)):
                raise _overtaken()
        elif is_overwritten:
            raise Refusal("set_again", "A later step has changed that again. Undo the later step first.")
        else:
            show_what_goes(first, [each for each in reach.dependents if each != step], by)
        for each in reversed([first, *reach.dependents]):
            _reverse(change, each, reach)
        change.game = step.game
        change.about = {"step": first.pk, "more": len(reach.dependents)}
        event.refresh_from_db()
        if any(key.startswith("entry:") and key.endswith(TAKES_A_PLACE) for key in change.writes):
            check_nobody_is_in_twice(event.stages.current())
        if any(is_plan(key) or key.startswith(("round:", "place:")) for key in change.writes):
            _outdate_a_plan_that_no_longer_fits(change, event.stages.current())
    return True


def show_what_goes(step: LogEntry, dependents: list[LogEntry], by: Actor) -> None:
    lines = sentences([each for each in dependents if each.verb not in LogEntry.PLANNING])
    question = _("Undo “{step}”? These later steps go with it:").format(step=sentences([step])[0])
    by.must_confirm(question, lines, _("Undo them all"))


def _overtaken() -> Refusal:
    return Refusal(
        "overtaken", "Things have changed since, so that can't be put back. Enter it again instead."
    )


def put_back_values(change: Change, step: LogEntry, stays: Callable[[str], bool]) -> None:
    """Give the step's rows the values that they had before it, but for the fields whose keys `stay`."""
    runs = groupby(reversed(step.changes), lambda noted: (noted["model"], noted["before"].get("set_aside")))
    for (table, _set_aside), grouped in runs:
        run, model = list(grouped), apps.get_model("league", table)
        rows, wanted = model.objects.in_bulk({noted["id"] for noted in run}), dict[Model, dict[str, Any]]()
        for noted in run:
            wanted.setdefault(rows[noted["id"]], {}).update(
                (name, _as_today(model, name, value))
                for name, value in noted["before"].items()
                if not stays(field_key(table, noted["id"], name))
            )
        try:
            change.set_all(wanted.items())
        except IntegrityError:
            raise _overtaken() from None


def _as_today(model: Any, name: str, value: Any) -> Any:
    if name == "player_id" and value:
        return Player.objects.get(pk=value).person.pk
    return model._meta.get_field(name).to_python(value)


def _reverse(change: Change, step: LogEntry, reach: Reach) -> None:
    put_back_values(change, step, lambda key: reach.keeps(key, step))
    change.set(step, undone=True)
    change.writes.update(step.writes)
    change.reads.update(step.reads)


def _outdate_a_plan_that_no_longer_fits(change: Change, stage: Stage) -> None:
    """Rounds and plans come back separately, and a plan avoids repeats only of the rounds that it knows."""
    stage_progress = StageProgress.of(stage)
    played = zip(stage_progress.situation.history, stage.chart, strict=False)
    if stage_progress.upcoming and any(seated.tables != planned.tables for seated, planned in played):
        change.set(stage, plan_basis="")
