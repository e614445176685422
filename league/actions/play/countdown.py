"""The short while before a round starts by itself."""

from datetime import timedelta

from django.utils import timezone

from league.actions.jobs.enqueue import enqueue
from league.actions.log.changes import Actor, changing
from league.models import Event, Job, Verb
from league.reports.play.hall import countdown, countdown_basis


def keep_countdown(event: Event) -> None:
    """Start it when the last table is in, and drop it if that stops being so.

    One that was cancelled, or whose round was started and undone, doesn't come back for the same round.
    """
    if not (event.advance_seconds or countdown(event)):
        return
    basis = countdown_basis(event)
    jobs = Job.objects.filter(stage__event=event, kind=Job.Kind.ADVANCE)
    jobs.filter(state__in=Job.UNFINISHED).exclude(basis=basis or "").update(state=Job.State.DROPPED)
    if basis and not jobs.filter(basis=basis).exclude(state=Job.State.DROPPED).exists():
        due_at = timezone.now() + timedelta(seconds=event.advance_seconds or 0)
        enqueue(event.current_stage().jobs.create(kind=Job.Kind.ADVANCE, basis=basis, due_at=due_at))


def cancel_countdown(event: Event, *, by: Actor) -> bool:
    """Says whether there was one."""
    with changing(event, by, Verb.UNLOGGED):
        running = Job.objects.filter(stage__event=event, kind=Job.Kind.ADVANCE, state__in=Job.UNFINISHED)
        return bool(running.update(state=Job.State.CANCELLED))
