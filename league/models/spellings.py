"""Other names that mean a player."""

from django.db import models

from league.models.clubs import Club
from league.models.log import LogEntry
from league.models.naming import Text, holds
from league.models.people import Player
from league.names import LONGEST_NAME

TOLD = models.Q(step__undone=False)
HOLDING = TOLD | models.Q(was_their_name=True)


class Spelling(models.Model):
    """What a player was called earlier or, unless it `was_their_name`, a slip that means them.

    An organizer said so in the `step`. Undoing that unsays it.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="spellings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="spellings")
    name = holds(Text.NAME, models.CharField(max_length=LONGEST_NAME), "player", row_goes=True)
    key = holds(Text.KEY, models.TextField())
    was_their_name = models.BooleanField(default=False)
    step = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="a_spelling_means_one_player")]

    def __str__(self) -> str:
        return self.name
