"""Tell a worker that a job row is waiting."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from django.db import transaction

from league.models import Club, Job

logger = logging.getLogger(__name__)

# The last hand of a round can ask for a plan, and no hand may wait for the broker.
_sender = ThreadPoolExecutor(1, "enqueue")


def wake_worker(job_id: int, queue: str, due_at: datetime | None = None) -> None:
    """A broker that is down loses nothing: the sweep tries again."""
    from kombu.exceptions import OperationalError

    from league.runtime.celery import RUN_JOB, app

    try:
        app.send_task(RUN_JOB, args=[job_id], queue=queue, eta=due_at, retry=False)
    except OperationalError as error:
        logger.warning("Redis can't be reached, so planning waits: %s", error)


def enqueue(job: Job) -> None:
    due_at = job.due_at if job.kind == Job.Kind.ADVANCE else None
    transaction.on_commit(lambda: _sender.submit(wake_worker, job.pk, job.queue, due_at))


def ask_for_chore(kind: Job.Kind, club: Club | None, basis: str = "") -> Job:
    """Call this inside the change that needs it. One that is still waiting serves for both."""
    wanted = {"kind": kind, "club": club, "basis": basis}
    job = Job.objects.filter(state=Job.State.WAITING, **wanted).select_for_update().first()
    if job is None:
        job = Job.objects.create(**wanted)
        enqueue(job)
    return job
