"""A file that was brought in, and what came of it."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from league.models.clubs import Club
from league.models.events import Event
from league.models.log import LogEntry
from league.models.naming import Text, holds, no_name
from league.models.people import Partnership, Player
from league.models.seasons import Season
from league.models.shapes import Explained, SaidOfColumns, ShapedField


class Import(models.Model):
    """It is a draft until it is carried out. The lists hold what it made, for undo."""

    class State(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        DONE = "done"
        UNDONE = "undone"

    # In place of `choices`, while a command carries it out.
    BY_A_COMMAND = {"by": "command"}
    # What `choices` keeps of a reading, for the next file of that sheet.
    OFFERED_AGAIN = ("sheet", "date_order", "answers")

    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    file_name = holds(Text.WORDS, models.CharField(max_length=200), "club__players")
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    state = no_name(models.CharField(max_length=10, choices=State.choices, default=State.DRAFT))
    content = models.BinaryField(default=b"", help_text="Kept only until it is carried out")
    digest = no_name(models.CharField(max_length=64))
    choices = holds(
        {"event": Text.ADDRESS},
        ShapedField(dict[str, Any], default=dict, help_text="For the job that carries it out"),
    )
    warnings = holds(Text.QUOTED, ShapedField(list[str], default=list))
    events = models.ManyToManyField(Event, related_name="+")
    seasons = models.ManyToManyField(Season, related_name="+")
    partnerships = models.ManyToManyField(Partnership, related_name="+")
    players = models.ManyToManyField(Player, related_name="+")
    contacts = models.ManyToManyField(Player, related_name="+", help_text="Members who had none before")
    filled = models.ManyToManyField(
        Partnership, related_name="+", help_text="Teams that had no players before"
    )
    housed = models.ManyToManyField(Partnership, related_name="+", help_text="Teams that had no home before")
    layout = no_name(
        ShapedField(
            SaidOfColumns, default=dict, help_text="Its headings, and what the organizer said they hold"
        )
    )
    explained = no_name(
        ShapedField(list[Explained], default=list, help_text="Answers about names that no spelling may keep")
    )

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file_name


class ImportedNight(models.Model):
    """What a file said of a night, by which the night is known when that sheet has grown. The latest holds.

    It is also what its import did to a night that the club had, for undo.
    """

    source = models.ForeignKey(Import, models.CASCADE, related_name="nights")
    event = models.ForeignKey(
        Event, models.SET_NULL, null=True, related_name="+", help_text="Empty once it is deleted on the site"
    )
    date = models.DateField(null=True, help_text="Empty where neither the file nor the organizer gave one")
    week = models.PositiveSmallIntegerField(null=True)
    step = models.ForeignKey(
        LogEntry,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="In which it changed the results, or the date",
    )
    joined = models.ForeignKey(
        Season, models.SET_NULL, null=True, related_name="+", help_text="The night was in none before"
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.event} in {self.source}"


def keep_when_import_is_undone(row: Player | Partnership | Season, *lists: str) -> None:
    """What a person has changed is theirs now, so it comes off those lists of every import."""
    for name in lists:
        getattr(Import, name).through.objects.filter(**{str(row._meta.model_name): row}).delete()
