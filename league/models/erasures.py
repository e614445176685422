"""What a club has erased, so that no backup brings it back."""

from django.db import models

from league.models.clubs import Club
from league.models.naming import no_name
from league.models.shapes import ShapedField
from league.names import LONGEST_NAME


class Erasure(models.Model):
    """Of a player's record or, without a `stand_in`, of a sign-up's private details.

    A backup may name a person before they have a record. The `digests` find them there, and mean nothing
    without the site's secret key.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="erasures")
    uid = no_name(models.CharField(max_length=32, help_text="The player's, or the sign-up's token"))
    stand_in = no_name(models.CharField(max_length=LONGEST_NAME, blank=True))
    digests = no_name(ShapedField(list[str], default=list))

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["club", "uid"], name="erased_once")]

    def __str__(self) -> str:
        return f"Erasure {self.pk}"
