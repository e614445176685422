"""The Celery app."""

from celery import Celery

RUN_JOB = "upcard.run_job"


def new_app() -> Celery:
    """A worker's choice of queues is kept on its app, so each worker in a process needs its own."""
    made = Celery("upcard")
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = new_app()
# Celery's current app is per thread. Without a default, a worker in a thread knows no tasks.
app.set_default()
