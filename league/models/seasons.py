"""A season, and what each finished event adds to one."""

from fractions import Fraction

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy

from games.ranking.seasons import Scheme
from games.rules.points import rounded
from league.models.base import check
from league.models.clubs import Club
from league.models.events import Event
from league.models.naming import Text, holds, no_name
from league.models.people import Partnership, Player
from league.models.shapes import ShapedField, Small
from league.names import LONGEST_NAME


class Ranks(models.TextChoices):
    PLAYERS = "players", gettext_lazy("Players")
    PARTNERSHIPS = "partnerships", gettext_lazy("Partnerships")
    TEAMS = "teams", gettext_lazy("Teams")


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = holds(Text.TITLE, models.CharField(max_length=LONGEST_NAME))
    key = holds(Text.KEY, models.TextField())
    counts_by = no_name(models.CharField(max_length=20, default="points"))
    place_points = no_name(ShapedField(list[Small], default=list, help_text="For first, second and so on"))
    best = models.PositiveSmallIntegerField(null=True, help_text="Nights that count; empty for all")
    least_nights = models.PositiveSmallIntegerField(default=0)
    turning_up = models.DecimalField(max_digits=5, decimal_places=2, default=0)
    tie_breaks = no_name(ShapedField(list[str], default=list))
    ranks = no_name(models.CharField(max_length=20, choices=Ranks.choices, default=Ranks.PLAYERS))

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_season_per_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club.slug, self.pk])

    @property
    def scheme(self) -> Scheme:
        return Scheme(
            self.counts_by,
            tuple(self.place_points),
            self.best,
            self.least_nights,
            Fraction(self.turning_up),
            tuple(self.tie_breaks),
        )


class NightLine(models.Model):
    """One player's result in a finished event. It is derived, and can always be made again.

    A `partnership` has a line for each member or, if they are unknown, one without a `player`.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="night_lines")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="night_lines")
    partnership = models.ForeignKey(Partnership, models.CASCADE, null=True, related_name="night_lines")
    place = models.PositiveSmallIntegerField()
    level = models.PositiveSmallIntegerField(default=1, help_text="The entries that share the place")
    numerator = models.BigIntegerField(help_text="Of the points, which may be a fraction")
    denominator = models.PositiveIntegerField(default=1)
    scored = models.FloatField(default=0)
    against = models.IntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    bye_wins = models.PositiveIntegerField(default=0)
    sit_outs = models.PositiveIntegerField(default=0)
    loners = models.PositiveIntegerField(default=0)
    euchres = models.PositiveIntegerField(default=0)
    high_game = models.FloatField(default=0)
    lot = models.PositiveIntegerField(default=0)
    unscored_games = models.PositiveIntegerField(default=0, help_text="These four are as in a Record")
    uncounted = models.FloatField(default=0)
    given = models.IntegerField(default=0)
    conceded = models.IntegerField(default=0)
    card_games = models.PositiveIntegerField(null=True, help_text="Empty unless it is from a score card")
    meetings = no_name(
        models.JSONField(default=list, help_text="Each is an opponent's who, half wins, and two scores")
    )

    class Meta:
        constraints = [
            check("line_is_someones", Q(player__isnull=False) | Q(partnership__isnull=False)),
            check("points_are_a_fraction", denominator__gte=1),
            models.UniqueConstraint(fields=["event", "player"], name="one_line_per_player"),
        ]

    def __str__(self) -> str:
        return f"{self.player or self.partnership} at {self.event}"

    @property
    def points(self) -> float:
        return rounded(self.numerator / self.denominator)

    @property
    def who(self) -> int:
        """A player's id or, below zero, that of a partnership whose members are unknown."""
        return self.player_id or -(self.partnership_id or 0)
