"""Run job rows. Any job may be delivered twice, or be left half done by a worker that died."""

import logging
import time

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext_noop, override

from games.formats.format import Progress
from games.refusal import Refusal
from league.actions.jobs.enqueue import ask_for_chore, wake_worker
from league.models import Event, Import, Job
from league.runtime.backup_folder import unplugged

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
SECONDS_BETWEEN_REPORTS = 0.3
# Each takes the job and a function to report its progress to. They are loaded when first needed.
RUNNERS: dict[str, str] = {
    Job.Kind.PLAN: "league.actions.play.planning.make_plan",
    Job.Kind.ADVANCE: "league.actions.play.rounds.advance",
    Job.Kind.RATINGS: "league.actions.club.ratings.work_out_ratings",
    Job.Kind.IMPORT: "league.actions.transfer.imports.run_import",
    Job.Kind.LINES: "league.actions.leagues.seasons.remake_players_lines",
    Job.Kind.BACKUP: "league.actions.club.backups.back_up_automatically",
    Job.Kind.CLEANING: "league.actions.transfer.cleaning.clean_backups",
}


class NoLongerWanted(Exception):
    """The job was dropped while it ran, or another worker took it over."""


def still_running(job: Job) -> QuerySet[Job]:
    """Empty once this attempt at the job is no longer the one that counts."""
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempts=job.attempts)


def _free_to_take() -> QuerySet[Job]:
    abandoned = Q(state=Job.State.RUNNING, heard_at__lt=timezone.now() - Job.ABANDONED_AFTER)
    # Only a countdown waits for its time, so a clock that is put back holds up nothing else.
    is_due = Q(due_at__lte=timezone.now()) | ~Q(kind=Job.Kind.ADVANCE)
    return Job.objects.filter(Q(state=Job.State.WAITING) | abandoned, is_due)


def run_job(job_id: int) -> None:
    taken = _free_to_take().filter(pk=job_id)
    if not taken.update(state=Job.State.RUNNING, heard_at=timezone.now(), attempts=F("attempts") + 1):
        return
    if (job := Job.objects.filter(pk=job_id).first()) is None:
        return
    running = still_running(job)
    try:
        # A refusal is stored, so it must not be in the language of the request that runs the job.
        with override("en"):
            if job.attempts > MOST_ATTEMPTS:
                raise Refusal("job_died", "The worker stopped each time it tried.")
            import_string(RUNNERS[job.kind])(job, _reporter(running))
        running.update(state=Job.State.DONE, percent=100)
    except NoLongerWanted:
        pass
    except Refusal as refusal:
        running.update(state=Job.State.FAILED, error=str(refusal))
    except Exception:
        logger.exception("A job failed")
        running.update(
            state=Job.State.FAILED,
            error=gettext_noop("Something went wrong. The details are in Upcard's terminal window."),
        )


def _reporter(running: QuerySet[Job]) -> Progress:
    last = time.monotonic()

    def report(share: float) -> None:
        nonlocal last
        if time.monotonic() - last < SECONDS_BETWEEN_REPORTS:
            return
        last = time.monotonic()
        if not running.update(percent=round(share * 100), heard_at=timezone.now()):
            raise NoLongerWanted

    return report


def run_jobs_here(event: Event) -> None:
    """For a command, which has no worker beside it, and for an organizer whose worker doesn't answer."""
    while job := Job.objects.filter(stage__event=event, kind=Job.Kind.PLAN, state__in=Job.UNFINISHED).first():
        run_job(job.pk)
        if Job.objects.filter(pk=job.pk, state=Job.State.RUNNING).exists():
            time.sleep(0.1)  # A worker took it first.


def run_chores_here() -> None:
    """For a command, which has no worker beside it."""
    while job := _free_to_take().filter(stage=None).first():
        run_job(job.pk)


def release_running_jobs() -> None:
    """For the start of a site whose only worker is its own: nothing can be running yet."""
    Job.objects.filter(state=Job.State.RUNNING).update(state=Job.State.WAITING)


def clear_up_after_commands() -> None:
    if Import.objects.filter(state=Import.State.RUNNING, choices=Import.BY_A_COMMAND).exists():
        import_string("league.actions.transfer.imports.take_out_abandoned")()


def clean_what_is_plugged_in_again() -> None:
    cut_short = Job.objects.filter(kind=Job.Kind.CLEANING, state=Job.State.FAILED, basis=Job.UNPLUGGED)
    if cut_short.exists() and not unplugged():
        with transaction.atomic():
            for job in cut_short:
                Job.objects.filter(pk=job.pk).update(basis="")
                ask_for_chore(Job.Kind.CLEANING, job.club)


def sweep() -> None:
    """Wake a worker again for every job that no worker is on."""
    clear_up_after_commands()
    for job in _free_to_take().only("stage_id"):
        wake_worker(job.pk, job.queue)
    clean_what_is_plugged_in_again()
