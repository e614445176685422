"""Celery's door to the job rows."""

from celery import shared_task
from django.db import close_old_connections

from league.actions.jobs import running
from league.runtime.celery import RUN_JOB


@shared_task(name=RUN_JOB)
def run_job(job_id: int) -> None:
    close_old_connections()
    running.run_job(job_id)
