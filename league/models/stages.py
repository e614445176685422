"""A run of rounds in one format. Setting a round aside takes its matches, games and seats with it."""

from __future__ import annotations

from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.formats import FORMATS, Format, Options
from games.formats.schedule import Schedule
from games.formats.situation import LARGEST_OPTION
from games.pairing.brackets import Slot
from games.pairing.groups import group_title
from games.ranking import Measure
from games.ranking.matches import Terms
from games.seating import Chart
from league.files.charts import chart_from_json
from league.models.base import LIVE, SoftDeleted, check, new_lot
from league.models.events import Entry, Event
from league.models.naming import Text, holds, no_name
from league.models.settings import setting
from league.models.shapes import (
    EntryId,
    NumberedRound,
    PlannedRound,
    ShapedField,
    Small,
    StoredBooking,
    StoredWishes,
    read_by,
)


class Stages(models.QuerySet["Stage"]):
    def live(self) -> Self:
        return self.filter(LIVE)

    def current(self) -> Stage:
        return self.live().latest("number")


class Stage(SoftDeleted):
    """Entries are named by id in all of its JSON.

    `plan` seats them for each round. It was made after `planned_after` rounds for the roster and settings
    whose fingerprint is `plan_basis`, and is out of date when they no longer match.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField(default=1)
    rounds_before = models.PositiveSmallIntegerField(default=0)
    format_key = setting(no_name(models.CharField(max_length=30)), gettext_lazy("format"))
    stored_options = setting(
        no_name(
            ShapedField(read_by(lambda stored: Options(**stored), least=1, most=LARGEST_OPTION), default=dict)
        ),
        gettext_lazy("the format's options"),
    )
    length = setting(
        models.PositiveSmallIntegerField(null=True, help_text="Rounds; empty for the format's usual number"),
        gettext_lazy("rounds"),
    )
    rank_by = setting(no_name(ShapedField(list[str])), gettext_lazy("ranking"))
    seeding = no_name(
        ShapedField(
            list[EntryId], default=list, help_text="Entries that began in this stage follow those listed"
        )
    )
    wishes = no_name(
        ShapedField(
            StoredWishes, default=dict, help_text="Lists under stay, apart, skips, group and volunteers"
        )
    )
    stored_schedule = holds(
        {"venue": Text.WORDS, "division_names": Text.TITLE},
        ShapedField(
            read_by(Schedule.from_json, least=1, most=26), default=dict, help_text="Of a fixture league"
        ),
    )
    drawn_from = no_name(
        ShapedField(
            list[tuple[Small, Small, Small]],
            default=list,
            help_text="Each is a division and two of its places",
        )
    )
    bookings = holds(
        {"venue": Text.WORDS},
        ShapedField(
            dict[str, StoredBooking], default=dict, help_text="By slot: a match's own date, time or venue"
        ),
    )
    seed = models.PositiveIntegerField(default=new_lot)

    plan = no_name(ShapedField(list[PlannedRound], default=list))
    plan_basis = no_name(models.CharField(max_length=64, blank=True))
    planned_after = models.PositiveSmallIntegerField(default=0)
    cards_printed = models.BooleanField(default=False, help_text="A new plan changes as little as possible")
    printed_plan = no_name(
        ShapedField(list[PlannedRound], default=list, help_text="The plan that is on the cards")
    )
    numbered_plan = no_name(
        ShapedField(list[NumberedRound], default=list, help_text="On cards printed without names")
    )

    objects = Stages.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            check("stages_count_from_1", number__gte=1),
            models.UniqueConstraint(fields=["event", "number"], condition=LIVE, name="one_stage_per_number"),
        ]

    def __str__(self) -> str:
        return f"{self.event}: {self.format.name}"

    @property
    def format(self) -> Format:
        return FORMATS[self.format_key]

    @property
    def options(self) -> Options:
        return Options(**self.stored_options)

    @property
    def schedule(self) -> Schedule:
        return (
            Schedule.from_json(self.stored_schedule) if self.stored_schedule else self.format.usual_schedule
        )

    @property
    def terms(self) -> Terms:
        return self.format.terms(self.schedule)

    def group_name(self, index: int) -> str:
        """A letter, or a division's own name."""
        return self.schedule.division_name(index)

    def group_title(self, index: int) -> str:
        return group_title(self.format.group_heading, self.group_name(index))

    @property
    def measures(self) -> list[Measure]:
        return self.format.measures(self.rank_by)

    @property
    def entry_size(self) -> int:
        return self.format.entry_size(self.event.rules.variant, self.options)

    @property
    def entry_noun(self) -> str:
        return self.format.entry_noun(self.event.rules.variant, self.options)

    @property
    def adjusts_match_points(self) -> bool:
        """A bonus or penalty counts in them, and not in the points of games."""
        return self.format.has_league_table and "match-points" in self.rank_by

    @property
    def has_numbers(self) -> bool:
        return bool(self.numbered_plan) or not self.format.seats_people

    @property
    def chart(self) -> Chart:
        return chart_from_json(self.plan)

    def field(self, entries: list[Entry] | None = None) -> list[Entry]:
        """This stage's entries in seeded order, out of the event's live `entries`."""
        by_id = {entry.pk: entry for entry in (self.event.live_entries() if entries is None else entries)}
        seeded = [by_id.pop(pk) for pk in self.seeding if pk in by_id]
        return seeded + [entry for entry in by_id.values() if entry.first_stage == self.number]

    def slots(self) -> list[Slot]:
        if not self.format.eliminates:
            return []
        return self.format.slots(len(self.field(list(self.event.entries.filter(LIVE)))), self.options)

    def slot_titles(self) -> dict[str, str]:
        """The title of each slot, such as “Semi-finals”. Empty where the stage has no bracket."""
        return {slot.key: slot.title for slot in self.slots()}

    def live_rounds(self) -> models.QuerySet[Round]:
        return self.rounds.filter(LIVE)

    def current_round(self) -> Round | None:
        return self.live_rounds().last()


class Round(SoftDeleted):
    """Numbered through the whole event."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(null=True, help_text="By the round clock")

    class Meta:
        ordering = ["number"]
        constraints = [
            check("rounds_count_from_1", number__gte=1),
            models.UniqueConstraint(fields=["stage", "number"], condition=LIVE, name="one_round_per_number"),
        ]

    def __str__(self) -> str:
        return _("Round {number}").format(number=self.number)
