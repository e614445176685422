"""An event, who is in it and its tables."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.ranking.prizes import Prizes
from games.rules import Rules, Scores
from games.rules.leftovers import par
from league.models.base import LIVE, Kept, new_code, new_lot, new_token
from league.models.clubs import Club
from league.models.people import Partnership, Player
from league.models.shapes import (
    ShapedField,
    StoredRules,
    read_by,
)
from league.names import LONGEST_NAME

if TYPE_CHECKING:
    from league.models.stages import Stage


class Award(models.TextChoices):
    AVERAGE = "average", gettext_lazy("Their own average")
    FIXED = "fixed", gettext_lazy("Fixed points")
    NOTHING = "nothing", gettext_lazy("Nothing")


class Event(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    name = models.CharField(max_length=LONGEST_NAME)
    slug = models.SlugField(unique=True, max_length=60)
    date = models.DateField()
    season = models.ForeignKey("Season", models.SET_NULL, null=True, related_name="events")
    stored_rules = ShapedField(StoredRules)
    sit_out = models.CharField(max_length=10, choices=Award.choices)
    sit_out_points = models.PositiveSmallIntegerField(default=0)
    missed = models.CharField(max_length=10, choices=Award.choices, default=Award.NOTHING)
    missed_points = models.PositiveSmallIntegerField(default=0)
    forfeit_win = models.PositiveSmallIntegerField(
        null=True, help_text="Empty for the points that win a game"
    )
    forfeit_loss = models.PositiveSmallIntegerField(default=0)
    next_stage = ShapedField(dict[str, Any], null=True, help_text="The settings of the stage to come")
    fresh_partners = models.BooleanField(
        default=False, help_text="Avoid those of the season's earlier nights"
    )
    full_detail = models.BooleanField(default=False)
    confirm_results = models.BooleanField(default=False)
    counts_loners = models.BooleanField(default=False, help_text="On paper too")
    round_minutes = models.PositiveSmallIntegerField(null=True)
    advance_seconds = models.PositiveSmallIntegerField(null=True, help_text="Until a round starts by itself")
    hide_standings = models.BooleanField(default=False)
    sign_up_open = models.BooleanField(default=False)
    sign_up_limit = models.PositiveSmallIntegerField(null=True)
    printed_address = models.CharField(
        max_length=200, blank=True, help_text="The one in the printed QR codes"
    )
    prizes = ShapedField(
        read_by(Prizes.from_json, least=0, most=10**9),
        default=dict,
        help_text="The fee and how the pot is split; empty for no prizes",
    )
    published = models.BooleanField(default=False)
    finished = models.BooleanField(default=False)
    revision = models.PositiveBigIntegerField(default=0)
    results_revision = models.PositiveBigIntegerField(
        default=0, help_text="Raised by every change but a hand in a game that goes on"
    )

    class Meta:
        ordering = ["-date", "-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("standings", args=[self.slug])

    @property
    def rules(self) -> Rules:
        return Rules.from_json(self.stored_rules)

    @property
    def forfeit_score(self) -> Scores:
        return (par(self.rules) if self.forfeit_win is None else self.forfeit_win, self.forfeit_loss)

    @property
    def used_the_door(self) -> bool:
        """For most of its entries, and not just a latecomer."""
        checked_in = self.log.filter(about__has_key="at_the_door", undone=False).count()
        return 2 * checked_in > self.entries.filter(LIVE, first_stage=1).count()

    def live_stages(self) -> models.QuerySet[Stage]:
        return self.stages.filter(LIVE)

    def current_stage(self) -> Stage:
        return self.live_stages().latest("number")

    def live_entries(self) -> models.QuerySet[Entry]:
        return (
            self.entries.filter(LIVE)
            .select_related("player", "partnership")
            .prefetch_related("partnership__members")
        )


class Entry(Kept):
    """Who is ranked: a player or a partnership."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="entries")
    partnership = models.ForeignKey(Partnership, models.RESTRICT, null=True, related_name="entries")
    first_stage = models.PositiveSmallIntegerField(default=1)
    left = models.BooleanField(default=False)
    paid = models.BooleanField(default=False)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    lot = models.PositiveIntegerField(default=new_lot)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(player__isnull=True) ^ models.Q(partnership__isnull=True),
                name="entry_is_player_or_partnership",
            ),
            models.UniqueConstraint(fields=["event", "player"], condition=LIVE, name="one_entry_per_player"),
            models.UniqueConstraint(fields=["event", "partnership"], name="one_entry_per_partnership"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def entrant(self) -> Player | Partnership:
        entrant = self.player or self.partnership
        assert entrant
        return entrant

    @property
    def name(self) -> str:
        return str(self.entrant)

    @property
    def players(self) -> list[Player]:
        entrant = self.entrant
        return [entrant] if isinstance(entrant, Player) else entrant.players


class SignUp(Kept):
    """A name put down beforehand. Those past the event's limit are its waiting list."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="sign_ups")
    name = models.CharField(max_length=4 * LONGEST_NAME)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, help_text="Once checked in")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Adjustment(Kept):
    """A bonus or a penalty. It counts from round `round` of the event."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    round = models.PositiveSmallIntegerField()
    points = models.SmallIntegerField()
    reason = models.CharField(max_length=200)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.entry}: {self.points:+} ({self.reason})"


class Table(models.Model):
    """A table in the hall. Its link scores whichever game is there now."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=32, unique=True, default=new_token)
    code = models.CharField(max_length=8, unique=True, default=new_code)
    calling = models.BooleanField(default=False, help_text="For the organizer")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_table_per_number")]

    def __str__(self) -> str:
        return _("Table {number}").format(number=self.number)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.token])
