"""Who waits to be entered: a name that is in doubt, or a player without a partner."""

from django.db import models

from games.rules.score_cards import WrittenCard
from league.models.base import SoftDeleted
from league.models.events import Event
from league.models.naming import Text, holds, no_name
from league.models.people import Player
from league.models.shapes import ShapedField, read_by

LONGEST_TYPED = 300


class HeldName(SoftDeleted):
    """A question for the organizer: who was meant at the door, or on this `card`.

    With a `player`, a phone or a captain has made that record meanwhile, and it may be a member's second.
    Erasure puts its player here too, which ends the question.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="held_names")
    name = holds(Text.NAME, models.CharField(max_length=LONGEST_TYPED), "player")
    card = no_name(ShapedField(read_by(WrittenCard.from_json), default=dict))
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="held_names")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def written(self) -> WrittenCard | None:
        return WrittenCard.from_json(self.card) if self.card else None


class Single(SoftDeleted):
    """Someone who came alone to a night for pairs. They wait for as long as no entry has them."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="singles")
    player = models.ForeignKey(Player, models.CASCADE, related_name="singles")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.player.person)
