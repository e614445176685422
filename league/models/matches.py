"""Who meets whom in a round that has started."""

from __future__ import annotations

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext as _

from league.models.base import LIVE, SoftDeleted, check
from league.models.events import Entry
from league.models.naming import no_name
from league.models.shapes import ShapedField, Small
from league.models.stages import Round, Stage

# A plan grows with the event, so it must not be read again with every game.


class Match(SoftDeleted):
    """Entries meeting at a table. In a knockout, `slot` is its place in the bracket."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    table = models.PositiveSmallIntegerField()
    slot = no_name(models.CharField(max_length=12, blank=True))
    length = models.PositiveSmallIntegerField(default=1, help_text="The games that are all to be played")
    score = no_name(
        ShapedField(list[Small], null=True, help_text="By side, if only that is known. It has no games then")
    )
    score_is_points = models.BooleanField(default=False, help_text="And not games won")

    class Meta:
        ordering = ["table"]
        constraints = [
            check("only_a_bare_score_is_in_points", Q(score_is_points=False) | Q(score__isnull=False)),
            models.UniqueConstraint(
                fields=["round", "table"], condition=LIVE & models.Q(slot=""), name="one_match_per_table"
            ),
            models.UniqueConstraint(
                fields=["round", "slot"], condition=LIVE & ~models.Q(slot=""), name="one_match_per_slot"
            ),
        ]

    def __str__(self) -> str:
        stage = self.round.stage
        title = (self.slot and stage.slot_titles().get(self.slot)) or str(self.round)
        return stage.format.match_title(
            title, self.table, lambda: [each.entry.name for each in self.places.all()]
        )

    @classmethod
    def in_stage(cls, stage: Stage) -> models.QuerySet[Match]:
        return cls.objects.filter(LIVE, round__stage=stage, round__set_aside=False)


class Place(SoftDeleted):
    """Where an entry is in a round: at `position` round a match's table or, without a match, sitting out."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="places")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="places")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="places")
    position = models.PositiveSmallIntegerField(default=0)
    award = models.PositiveSmallIntegerField(null=True, help_text="This sit-out's points, if not the event's")

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            check(
                "only_the_seated_have_a_position",
                Q(match=None, position=0) | Q(match__isnull=False, position__gte=1),
            ),
            models.UniqueConstraint(
                fields=["round", "entry"], condition=LIVE, name="one_place_per_entry_per_round"
            ),
        ]

    def __str__(self) -> str:
        return _("{name} in {round}").format(name=self.entry, round=self.round)
