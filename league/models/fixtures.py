"""What a fixture league adds to the ordinary rows: dates, venues, links and divisions."""

import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from league.models.base import new_token
from league.models.events import Entry, Event
from league.models.matches import Match
from league.models.naming import Text, holds, no_name
from league.models.shapes import Objection, ShapedField
from league.models.stages import Stage
from league.names import LONGEST_VENUE


class Team(models.Model):
    """An entry's place in a league. Divisions are numbered from 0."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="team")
    division = models.PositiveSmallIntegerField(default=0)
    venue = holds(
        Text.WORDS,
        models.CharField(max_length=LONGEST_VENUE, blank=True, help_text="If not the league's"),
        "entry",
    )
    token = no_name(
        models.CharField(max_length=32, unique=True, null=True, help_text="Of its captain's link")
    )

    def __str__(self) -> str:
        return str(self.entry)

    def get_absolute_url(self) -> str:
        return reverse("captain", args=[self.token])


class Fixture(models.Model):
    """When and where a match is played. It comes and goes with its match, whose first side is at home."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="fixture")
    date = models.DateField(null=True, help_text="Empty while it is postponed with no new date")
    time = no_name(models.CharField(max_length=5, help_text="On the club's clock, as 19:30"))
    venue = holds(Text.WORDS, models.CharField(max_length=LONGEST_VENUE, blank=True), "match__places__entry")
    moved_from = models.DateField(null=True, help_text="Its date in the list, if it was moved by itself")
    token = no_name(models.CharField(max_length=32, unique=True, default=new_token))
    signed_home = no_name(
        models.CharField(max_length=16, blank=True, help_text="A digest of the result agreed to")
    )
    signed_away = no_name(models.CharField(max_length=16, blank=True))
    objections = holds(
        {"reason": Text.REMARK},
        ShapedField(list[Objection], default=list, help_text="They count for nothing until ruled on"),
        "match__places__entry",
    )

    # For calendars. These are never logged, so that an undo too makes a later version.
    uid = no_name(models.CharField(max_length=32, default=new_token))
    sequence = models.PositiveIntegerField(default=0)
    revised_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["match__round__number", "match__table"]

    def __str__(self) -> str:
        return str(self.match)

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.token])

    @classmethod
    def in_stage(cls, stage: Stage) -> models.QuerySet["Fixture"]:
        return cls.live().filter(match__round__stage=stage)

    @classmethod
    def of(cls, event: Event) -> models.QuerySet["Fixture"]:
        return cls.live().filter(match__round__stage__event=event, match__round__stage__set_aside=False)

    @classmethod
    def live(cls) -> models.QuerySet["Fixture"]:
        return cls.objects.filter(match__set_aside=False, match__round__set_aside=False).select_related(
            "match__round"
        )

    @property
    def clock_time(self) -> datetime.time:
        return datetime.time.fromisoformat(self.time)
