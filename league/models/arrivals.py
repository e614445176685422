"""What phones sent that doesn't count yet, and the receipts for all that they sent."""

from typing import Any

from django.db import models

from games.rules import Final, Hand
from league.models.base import LIVE, SoftDeleted
from league.models.games import Game
from league.models.naming import Text, holds, no_name
from league.models.shapes import ShapedField, read_by


def _hand_or_final(record: dict[str, Any]) -> Hand | Final:
    return Final.from_json(record) if "scores" in record else Hand.from_json(record)


class LateResult(SoftDeleted):
    """A hand or, without a `number`, a final score that came after its game closed.

    It waits for the organizer.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="late_results")
    number = models.PositiveSmallIntegerField(null=True)
    record = holds({"reason": Text.REMARK}, ShapedField(read_by(_hand_or_final)), "game__seats__player")
    settled = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Late result for {self.game}"


class HeldHand(SoftDeleted):
    """A hand that doesn't count until a person has seen where it goes among the game's other hands.

    One that `takes_back` is an undo that came too late, of the saved hand that was `tapped_at` then.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="held_hands")
    record = no_name(ShapedField(read_by(Hand.from_json)))
    phone = no_name(models.CharField(max_length=32, blank=True))
    tapped_at = models.DateTimeField()
    seen_until = models.DateTimeField(null=True, help_text="When the last hand on its page was tapped")
    waited = models.BooleanField(default=False, help_text="On its phone, for a connection")
    takes_back = models.BooleanField(default=False)
    settled = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Held hand of {self.game}"

    @classmethod
    def waiting(cls) -> "models.QuerySet[HeldHand]":
        return cls.objects.filter(LIVE, settled=False)

    @property
    def hand(self) -> Hand:
        return Hand.from_json(self.record)


class Receipt(models.Model):
    """Proof that a request was taken, so that sending it again changes nothing, even after an undo.

    If it stored something, `sent_as` lets its phone take that back: the hand `tapped_at` then, or else a
    final score.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="receipts")
    key = no_name(models.CharField(max_length=64, unique=True))
    late = models.BooleanField(default=False)
    sent_as = no_name(models.CharField(max_length=64, blank=True, help_text="The phone's own key"))
    tapped_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.key
