"""What was announced when an event finished."""

from django.db import models

from league.models.events import Event
from league.models.naming import Text, holds, no_name
from league.models.shapes import ShapedField, StoredAward, StoredFines


class Announced(models.Model):
    """It stands while the event is finished, however a later Upcard counts.

    Where that would give other awards or fines, those are noted as `recounted`. The announced ones give way
    only once a count differs from that too, because something was corrected.
    """

    event = models.OneToOneField(Event, models.CASCADE, related_name="announced")
    awards = holds({"category": Text.TITLE}, ShapedField(list[StoredAward]))
    fines = no_name(ShapedField(StoredFines))
    recounted_awards = holds({"category": Text.TITLE}, ShapedField(list[StoredAward], null=True))
    recounted_fines = no_name(ShapedField(StoredFines, null=True))

    def __str__(self) -> str:
        return f"Announced at {self.event}"
