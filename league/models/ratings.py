"""What the ratings job works out from finished events. All of it can be made again."""

from django.db import models

from league.models.events import Event
from league.models.naming import no_name
from league.models.people import Player


class Rating(models.Model):
    """A `public` rating rests only on events that the public may see. The other rests on all."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    public = models.BooleanField()
    rating = models.FloatField()
    doubt = models.FloatField(help_text="One standard deviation")
    games = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "public"], name="one_rating_per_audience")]

    def __str__(self) -> str:
        return f"{self.player}: {self.rating:.0f}"


class RatedEvent(models.Model):
    """The stored ratings rest on this event: the organizers' and, if it was `public` then, the public's."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="rated")
    public = models.BooleanField()

    def __str__(self) -> str:
        return str(self.event)


class HandTally(models.Model):
    """A player's hands in a finished event, counted. Where there is none, they are counted when asked for."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="hand_tallies")
    player = models.ForeignKey(Player, models.CASCADE, related_name="hand_tallies")
    counts = no_name(models.JSONField())

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "event"], name="one_tally_per_event")]

    def __str__(self) -> str:
        return f"{self.player} at {self.event}"
