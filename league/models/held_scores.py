"""A row of the paper grid that could not be saved yet."""

from django.db import models

from league.models.base import LIVE, SoftDeleted
from league.models.games import Game
from league.models.naming import Text, holds
from league.models.shapes import ShapedField


class HeldScore(SoftDeleted):
    """`typed` has the text of each box. A row that `slipped` was typed after one that was out of step."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="held_scores")
    typed = holds(Text.REMARK, ShapedField(dict[str, str]), "game__seats__player")
    slipped = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game"], condition=LIVE, name="one_held_score_per_game")
        ]

    def __str__(self) -> str:
        return "–".join(text or "?" for name, text in sorted(self.typed.items()) if name.startswith("score_"))
