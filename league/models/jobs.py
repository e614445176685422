"""Work for Celery. The row is the truth; the broker only wakes a worker."""

from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from league.models.base import check
from league.models.clubs import Club
from league.models.naming import Text, holds, no_name
from league.models.shapes import PlannedRound, ShapedField
from league.models.stages import Stage


class Job(models.Model):
    """A piece of background work for a stage, for a club or, with neither, for the whole site.

    `basis` is the state of things that it is meant for.
    """

    class Kind(models.TextChoices):
        PLAN = "plan"
        ADVANCE = "advance"
        RATINGS = "ratings"
        IMPORT = "import"
        BACKUP = "backup"
        LINES = "lines"
        CLEANING = "cleaning"

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        DROPPED = "dropped"
        CANCELLED = "cancelled"

    UNFINISHED = (State.WAITING, State.RUNNING)
    # The `basis` of a cleaning that could not reach the second folder.
    UNPLUGGED = "unplugged"
    OVERDUE_AFTER = timedelta(seconds=5)
    ABANDONED_AFTER = timedelta(seconds=30)

    stage = models.ForeignKey(Stage, models.CASCADE, null=True, related_name="jobs")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="jobs")
    kind = no_name(models.CharField(max_length=10, choices=Kind.choices, default=Kind.PLAN))
    due_at = models.DateTimeField(default=timezone.now)
    basis = no_name(models.CharField(max_length=64))
    state = no_name(
        models.CharField(max_length=10, choices=State.choices, default=State.WAITING, db_index=True)
    )
    percent = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = holds(Text.REMARK, models.TextField(blank=True))
    proposal = no_name(
        ShapedField(list[PlannedRound], null=True, help_text="A plan that moves people, until it is accepted")
    )
    heard_at = models.DateTimeField(default=timezone.now, help_text="When it was made, or last showed life")

    class Meta:
        constraints = [check("job_has_one_owner", Q(stage=None) | Q(club=None))]

    def __str__(self) -> str:
        return f"Job {self.pk} ({self.state})"

    @property
    def queue(self) -> str:
        """The room waits for planning, so that has a worker to itself."""
        return "planning" if self.stage_id else "chores"

    @property
    def explanation(self) -> str:
        """The error is stored in English. One with names or numbers filled in stays so."""
        return _(self.error)

    @property
    def stalled(self) -> bool:
        """No worker seems to be on it."""
        patience = self.OVERDUE_AFTER if self.state == self.State.WAITING else self.ABANDONED_AFTER
        return self.state in self.UNFINISHED and timezone.now() - self.heard_at > patience
