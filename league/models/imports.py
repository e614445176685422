"""A file that was brought in, and what came of it."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from league.models.clubs import Club
from league.models.events import Event
from league.models.naming import Text, holds, no_name
from league.models.people import Partnership, Player
from league.models.seasons import Season
from league.models.shapes import SaidOfColumns, ShapedField


class Import(models.Model):
    """It is a draft until it is carried out. The lists hold what it made, for undo."""

    class State(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        DONE = "done"
        UNDONE = "undone"

    # In place of `choices`, while a command carries it out.
    BY_A_COMMAND = {"by": "command"}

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
    layout = no_name(
        ShapedField(
            SaidOfColumns, default=dict, help_text="Its headings, and what the organizer said they hold"
        )
    )

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file_name


def keep_when_import_is_undone(row: Player | Partnership | Season, *lists: str) -> None:
    """What a person has changed is theirs now, so it comes off those lists of every import."""
    for name in lists:
        getattr(Import, name).through.objects.filter(**{str(row._meta.model_name): row}).delete()
