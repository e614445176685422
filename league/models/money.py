"""An event's draws, and the money that comes and goes besides fees and prizes. It is counted in cents."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.base import SoftDeleted, check
from league.models.events import Event
from league.models.naming import Text, holds, no_name
from league.models.shapes import EntryId, ShapedField
from league.names import LONGEST_NAME


class MoneyLine(SoftDeleted):
    class Kind(models.TextChoices):
        DONATION = "donation", _("Donation")
        FINES = "fines", _("Fines")
        SALES = "sales", _("Other money in")
        COST = "cost", _("Cost")
        COUNTED = "counted", _("Counted at the end")

    event = models.ForeignKey(Event, models.CASCADE, related_name="money_lines")
    kind = no_name(models.CharField(max_length=10, choices=Kind.choices))
    cents = models.PositiveIntegerField()
    times = models.PositiveSmallIntegerField(default=1)
    reason = holds(Text.WORDS, models.CharField(max_length=200, blank=True))
    label = holds(
        Text.LABEL,
        models.CharField(max_length=LONGEST_NAME, blank=True, help_text="Of the team that it counts for"),
    )

    class Meta:
        constraints = [check("a_line_counts_at_least_once", times__gte=1)]
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.reason}" if self.reason else self.get_kind_display()

    @property
    def total(self) -> int:
        return self.cents * self.times


class Draw(SoftDeleted):
    """A prize of luck. It is listed beforehand, and drawn once."""

    class Kind(models.TextChoices):
        DOOR = "door", _("Door prize")
        FIFTY_FIFTY = "fifty", _("50/50 draw")
        HIDDEN_SCORE = "hidden", _("Hidden score")
        JACKPOT = "jackpot", _("Jackpot")

    BY_SCORE = (Kind.HIDDEN_SCORE, Kind.JACKPOT)

    event = models.ForeignKey(Event, models.CASCADE, related_name="draws")
    kind = no_name(models.CharField(max_length=10, choices=Kind.choices))
    goods = holds(Text.WORDS, models.CharField(max_length=LONGEST_NAME, blank=True))
    cents = models.PositiveIntegerField(
        default=0, help_text="The prize, what tonight adds to a jackpot, or a 50/50's ticket money"
    )
    carried = models.PositiveIntegerField(default=0, help_text="Into a jackpot, from earlier events")
    target = models.PositiveSmallIntegerField(null=True, help_text="The score that wins, if it isn't drawn")
    drawn_at = models.DateTimeField(null=True)
    number = models.IntegerField(null=True, help_text="The score or ticket that was drawn")
    winners = no_name(ShapedField(list[EntryId], default=list))
    not_here = no_name(
        ShapedField(list[EntryId], default=list, help_text="Who was drawn for it, and wasn't there")
    )
    guest = holds(
        Text.NAME, models.CharField(max_length=LONGEST_NAME, blank=True, help_text="A winner who didn't play")
    )

    class Meta:
        constraints = [check("draw_kind_is_known", kind__in=["door", "fifty", "hidden", "jackpot"])]
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def prize(self) -> int:
        """The club keeps the odd cent of a 50/50."""
        return self.cents // 2 if self.kind == self.Kind.FIFTY_FIFTY else self.carried + self.cents

    @property
    def rolls_over(self) -> int:
        return self.prize if self.kind == self.Kind.JACKPOT and not self.winners else 0
