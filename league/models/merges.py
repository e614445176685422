"""Two records of one person, made one."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from league.models.base import check
from league.models.events import Entry
from league.models.games import Seat
from league.models.log import LogEntry
from league.models.people import Partnership, Player


class Merge(models.Model):
    """The lists hold what was moved, for undo."""

    kept = models.ForeignKey(Player, models.CASCADE, related_name="merges")
    gone = models.OneToOneField(Player, models.CASCADE, related_name="merged_by")
    at = models.DateTimeField(default=timezone.now)
    entries = models.ManyToManyField(Entry, related_name="+")
    partnerships = models.ManyToManyField(Partnership, related_name="+")
    seats = models.ManyToManyField(Seat, related_name="+")
    steps = models.ManyToManyField(
        LogEntry, related_name="+", help_text="Each made one entry of the two records' in an event"
    )
    took_contact = models.BooleanField(default=False, help_text="It was added to the kept record's")

    class Meta:
        constraints = [check("merge_is_of_two_records", ~Q(kept=F("gone")))]
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Merge {self.pk}"
