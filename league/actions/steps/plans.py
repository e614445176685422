"""Keep the jobs for a stage's plan and countdown in step with its roster and results."""

from datetime import timedelta

from django.utils import timezone

from league.actions.jobs.enqueue import enqueue
from league.models import Event, Job
from league.reports.play.hall import countdown, countdown_basis
from league.reports.play.planning import StageProgress


def ask_for_plan(event: Event) -> None:
    """Call this inside any change that may outdate the plan. Jobs for an older roster are dropped."""
    stage = event.stages.current()
    progress = StageProgress.of(stage) if stage.format.in_step else None
    job = progress.job if progress else None
    others = Job.objects.filter(stage__event=event, kind=Job.Kind.PLAN, state__in=Job.UNFINISHED)
    others.exclude(pk=job.pk if job else 0).update(state=Job.State.DROPPED)
    if progress and progress.needs_plan and not (job and (job.state in Job.UNFINISHED or job.proposal)):
        enqueue(stage.jobs.create(basis=progress.job_basis))
    keep_countdown(event)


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
        enqueue(event.stages.current().jobs.create(kind=Job.Kind.ADVANCE, basis=basis, due_at=due_at))
