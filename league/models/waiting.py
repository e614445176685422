"""Who waits to be entered: a name in doubt, a card that can't be saved yet, or a player without a partner."""

from django.db import models

from league.models.base import SoftDeleted
from league.models.events import Event
from league.models.naming import Text, holds
from league.models.people import Player
from league.models.shapes import ShapedField

LONGEST_TYPED = 300
BOXES = ("written", "games", "loners", "euchred")
"""Those of a card, after its name."""


class HeldName(SoftDeleted):
    """A question for the organizer: who was meant at the door, or what to do with this `card`.

    A card is the text of its boxes, as typed. What keeps it from being saved is worked out whenever it is
    shown, so it has a `reason` only where that could be told only as it came.

    With a `player`, a phone or a captain has made that record meanwhile, and it may be a member's second.
    Erasure puts its player here too, which ends the question.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="held_names")
    name = holds(Text.NAME, models.CharField(max_length=LONGEST_TYPED), "player")
    card = holds(Text.REMARK, ShapedField(dict[str, str], default=dict), "player")
    reason = holds(Text.REMARK, models.TextField(blank=True, default=""), "player")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="held_names")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def cards_in(cls, event: Event) -> "models.QuerySet[HeldName]":
        return event.held_names.filter(set_aside=False, player=None).exclude(card={})

    @property
    def boxes(self) -> dict[str, str]:
        return {name: self.card.get(name, "") for name in BOXES}

    @property
    def scores_as_typed(self) -> str:
        return " · ".join(filter(str.strip, self.boxes.values()))

    @property
    def as_typed(self) -> str:
        return " · ".join(filter(None, [self.name, self.scores_as_typed])) or "–"


class Single(SoftDeleted):
    """Someone who came alone to a night for pairs. They wait for as long as no entry has them."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="singles")
    player = models.ForeignKey(Player, models.CASCADE, related_name="singles")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.player.person)
