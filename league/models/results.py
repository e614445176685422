"""What tables recorded."""

from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules import Final, Hand
from league.models.base import LIVE, Kept
from league.models.rounds import Game
from league.models.shapes import ShapedField, read_by


def _hand_or_final(record: dict[str, Any]) -> Hand | Final:
    return Final.from_json(record) if "scores" in record else Hand.from_json(record)


class RecordedHand(Kept):
    """`recorded_at` is when it was tapped. A hand keeps that when it is corrected or renumbered."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    record = ShapedField(read_by(Hand.from_json), help_text="Only what was recorded")
    phone = models.CharField(max_length=32, blank=True, help_text="A random mark of the browser that sent it")
    recorded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], condition=LIVE, name="one_hand_per_number")
        ]

    def __str__(self) -> str:
        return _("Hand {number}").format(number=self.number)

    @cached_property
    def hand(self) -> Hand:
        return Hand.from_json(self.record)


class FinalScore(Kept):
    """A result without hands."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="finals")
    record = ShapedField(read_by(Final.from_json))

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game"], condition=LIVE, name="one_final_score_per_game")
        ]

    def __str__(self) -> str:
        return f"Final score of {self.game}"


class LateResult(Kept):
    """A hand or, without a `number`, a final score that came after its game closed.

    It waits for the organizer.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="late_results")
    number = models.PositiveSmallIntegerField(null=True)
    record = ShapedField(read_by(_hand_or_final))
    settled = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Late result for {self.game}"


class HeldHand(Kept):
    """A hand that doesn't count until a person has seen where it goes among the game's other hands."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="held_hands")
    record = ShapedField(read_by(Hand.from_json))
    phone = models.CharField(max_length=32, blank=True)
    tapped_at = models.DateTimeField()
    seen_until = models.DateTimeField(null=True, help_text="When the last hand on its page was tapped")
    waited = models.BooleanField(default=False, help_text="On its phone, for a connection")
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
    key = models.CharField(max_length=64, unique=True)
    late = models.BooleanField(default=False)
    sent_as = models.CharField(max_length=64, blank=True, help_text="The phone's own key")
    tapped_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.key
