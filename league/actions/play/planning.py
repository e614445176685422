"""Ask for a rotation, and store it when it is made."""

from dataclasses import replace

from django.utils import timezone

from games import seating
from games.formats.format import Progress
from games.refusal import Refusal
from league.actions.changing import changing
from league.actions.log.changes import Change
from league.actions.steps.plans import ask_for_plan, keep_countdown
from league.actions.steps.seats import set_out_tables
from league.actors import UPCARD, Actor
from league.files.charts import chart_from_json, chart_to_json
from league.models import Event, Job, Verb
from league.reports.play.planning import StageProgress, earlier_partners


def plan_again(event: Event) -> None:
    """After a failure."""
    with changing(event, UPCARD, Verb.PLANNED):
        ask_for_plan(event)


def make_plan(job: Job, progress: Progress) -> None:
    """The search holds no lock, so the roster may change meanwhile. The plan is then thrown away.

    A plan that moves people who may already know their seats waits for the organizer to accept it.
    """
    assert job.stage
    before, chosen, event = StageProgress.of(job.stage), job.stage.format, job.stage.event
    chart = None
    if before.needs_plan and before.job_basis == job.basis:
        chart = chosen.plan(replace(before.situation, earlier_partners=earlier_partners(event)), progress)
    with changing(event, UPCARD, Verb.PLANNED, even_if_finished=True) as change:
        now = StageProgress.of(event.stages.current())
        job.state, job.heard_at = Job.State.DROPPED, timezone.now()
        if chart is not None and now.stage == job.stage and now.needs_plan and now.job_basis == job.basis:
            job.state = Job.State.DONE
            seats_are_known = (
                chosen.partners_change and not now.follows_results and (now.played or now.stage.cards_printed)
            )
            if seats_are_known and now.moved_by(chart):
                job.proposal = chart_to_json(chart)
            else:
                adopt_plan(change, now, chart)
        job.save(update_fields=["state", "heard_at", "proposal"])


def accept_plan(event: Event, job_id: int, *, by: Actor) -> None:
    with changing(event, by, Verb.ACCEPTED_PLAN) as change:
        stage_progress = StageProgress.of(event.stages.current())
        job = stage_progress.job
        if job and job.pk == job_id and job.proposal:
            adopt_plan(change, stage_progress, chart_from_json(job.proposal))
            Job.objects.filter(pk=job.pk).update(proposal=None)
        elif stage_progress.needs_plan:
            raise Refusal(
                "old_proposal", "The players have changed since that seating was made. Look at the new one."
            )


def adopt_plan(change: Change, stage_progress: StageProgress, chart: seating.Chart) -> None:
    stage = stage_progress.stage
    change.set(
        stage,
        plan=chart_to_json(chart),
        plan_basis=stage_progress.fingerprint,
        planned_after=stage_progress.played,
    )
    change.about = {"last": stage.rounds_before + len(chart)}
    change.relies_on(stage, "length", "format_key", "stored_options", "seeding", "wishes")
    for entry in stage.event.entries.all():
        change.relies_on(entry)
    set_out_tables(stage.event, max(len(each.tables) for each in chart))
    keep_countdown(stage.event)
