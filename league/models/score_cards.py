"""What an entry hands in where no table reports."""

from django.db import models

from games.rules.points import rounded
from games.rules.score_cards import WrittenCard
from league.models.base import LIVE, SoftDeleted
from league.models.events import Entry
from league.models.naming import no_name
from league.models.shapes import Points, ShapedField, Small, check_points, read_by
from league.models.stages import Stage


class ScoreCard(SoftDeleted):
    """Where tables are seated, cards are checked against each other to make the games' results."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="cards")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="cards")
    games = no_name(ShapedField(list[Points | None], default=list))
    written = models.FloatField(null=True, validators=[check_points], help_text="The total on the card")
    loners = models.PositiveSmallIntegerField(null=True)
    game_loners = no_name(ShapedField(list[Small], default=list))
    euchred = models.PositiveSmallIntegerField(null=True, help_text="For the fines")
    late = no_name(
        ShapedField(
            read_by(WrittenCard.from_json), default=dict, help_text="As its phone sent it after the finish"
        )
    )
    phone = no_name(
        models.CharField(max_length=32, blank=True, help_text="The mark of the one phone that may change it")
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "entry"], condition=LIVE, name="one_card_per_entry")
        ]

    def __str__(self) -> str:
        return f"Card of {self.entry}"

    @property
    def card(self) -> WrittenCard:
        written = None if self.written is None else rounded(self.written)
        return WrittenCard(tuple(self.games), written, self.loners, tuple(self.game_loners), self.euchred)

    @property
    def latest(self) -> WrittenCard:
        """With what came too late to count."""
        return WrittenCard.from_json(self.late) if self.late else self.card
