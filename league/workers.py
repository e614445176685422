"""Start the Celery worker, inside `serve` or by itself, with the sweep beside it."""

import logging
import time
from collections.abc import Sequence
from threading import Thread

from django.db import DatabaseError, close_old_connections

from league.actions.jobs.running import release_running_jobs, sweep
from league.runtime.sqlite_files import checkpoint

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_SWEEPS = 10
QUEUES = ("planning", "chores")


def _keep_sweeping() -> None:
    while True:
        try:
            close_old_connections()
            sweep()
            checkpoint()  # A laptop that dies then leaves a main file that is only seconds behind.
        except DatabaseError as error:
            logger.warning("The database can't be reached, so planning waits: %s", error)
        time.sleep(SECONDS_BETWEEN_SWEEPS)


def start_sweeping() -> None:
    Thread(target=_keep_sweeping, name="sweep", daemon=True).start()


def _work_in_this_thread(queue: str) -> None:
    from league.runtime.celery import new_app

    new_app().WorkController(
        pool="solo",
        concurrency=1,
        queues=[queue],
        hostname=queue,
        # Kombu has one event loop for the whole process, and two workers that share it hang.
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    ).start()


def start_worker_threads() -> None:
    release_running_jobs()
    start_sweeping()
    for queue in QUEUES:
        Thread(target=_work_in_this_thread, args=[queue], name=queue, daemon=True).start()


def work(queues: Sequence[str]) -> None:
    """One job at a time from each queue, on any system. For more at once, start more workers."""
    start_sweeping()
    threads = [Thread(target=_work_in_this_thread, args=[queue], name=queue, daemon=True) for queue in queues]
    for thread in threads:
        thread.start()
    while all(thread.is_alive() for thread in threads):
        time.sleep(1)
