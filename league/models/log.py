"""The event's log."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models.base import check
from league.models.events import Event
from league.models.games import Game
from league.models.naming import Text, holds, no_name
from league.models.shapes import About, LoggedRow, RowKey, ShapedField
from league.models.verbs import Scope, Verb


class ActorRole(models.TextChoices):
    """Who made a change. Each label is how the log names them."""

    UPCARD = "upcard", "Upcard"
    ORGANIZER = "organizer", "{user}"
    TABLE = "table", _("Table {number}")
    MATCH_LINK = "match link", _("The match's link")
    HOME_CAPTAIN = "home captain", _("The home captain")
    AWAY_CAPTAIN = "away captain", _("The away captain")
    PLAYER = "player", _("A player's phone")


class LogEntry(models.Model):
    """One action. People appear by id, never by name.

    `changes` lists each row's values before and after. `writes` and `reads` are keys of the form
    `model:id:field`, or `model:id` for a row's taking part, from which undo learns what depends on what.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    role = no_name(models.CharField(max_length=20, choices=ActorRole.choices, default=ActorRole.UPCARD))
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    table = models.PositiveSmallIntegerField(null=True)
    verb = no_name(models.CharField(max_length=30))
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="log")
    about = holds({"repeats": Text.ADDRESS}, ShapedField(About, default=dict))
    changes = holds(Text.LOGGED, ShapedField(list[LoggedRow], default=list))
    writes = no_name(ShapedField(list[RowKey], default=list))
    reads = no_name(ShapedField(list[RowKey], default=list))
    undone = models.BooleanField(default=False)
    scope = models.PositiveSmallIntegerField(default=int(Scope.PAGES | Scope.OTHER_TABLES))

    PLANNING = (Verb.PLANNED, Verb.ACCEPTED_PLAN)
    UNDOING = (Verb.UNDID, Verb.REDID)
    LASTING: tuple[str, ...] = tuple(verb for verb in Verb if verb.is_lasting)

    class Meta:
        constraints = [
            check("actor_role_is_known", role__in=ActorRole.values),
            check("only_a_table_has_a_number", Q(role=ActorRole.TABLE) ^ Q(table=None)),
        ]
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.verb} at {self.at}"

    @property
    def can_be_undone(self) -> bool:
        return not self.undone and self.verb not in self.LASTING

    @property
    def finishes_or_reopens(self) -> bool:
        """Only such a step can be undone while the event is finished."""
        return f"event:{self.event_id}:finished" in self.writes
