"""Rounds that have started. Setting a round aside takes its matches, games and seats with it."""

from __future__ import annotations

import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules import Rules
from league.models.base import LIVE, Kept, live
from league.models.events import Entry, Event
from league.models.people import Player
from league.models.prepared import Prepared
from league.models.shapes import ShapedField, Small, StoredRules
from league.models.stages import Stage

if TYPE_CHECKING:
    from league.models.results import FinalScore, RecordedHand


# A plan grows with the event, so it must not be read again with every game.
PLANS = (
    "match__round__stage__plan",
    "match__round__stage__printed_plan",
    "match__round__stage__numbered_plan",
)
WHO_IS_IN_A_SEAT = ("player", "entry__player", "entry__partnership")


class Round(Kept):
    """Numbered through the whole event."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(null=True, help_text="By the round clock")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "number"], condition=LIVE, name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return _("Round {number}").format(number=self.number)


class Match(Kept):
    """Entries meeting at a table. In a knockout, `slot` is its place in the bracket."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    table = models.PositiveSmallIntegerField()
    slot = models.CharField(max_length=12, blank=True)
    length = models.PositiveSmallIntegerField(default=1, help_text="The games that are all to be played")
    score = ShapedField(
        list[Small], null=True, help_text="By side, if only that is known. It has no games then"
    )
    score_is_points = models.BooleanField(default=False, help_text="And not games won")

    class Meta:
        ordering = ["table"]
        constraints = [
            models.UniqueConstraint(
                fields=["round", "table"], condition=LIVE & models.Q(slot=""), name="one_match_per_table"
            ),
            models.UniqueConstraint(
                fields=["round", "slot"], condition=LIVE & ~models.Q(slot=""), name="one_match_per_slot"
            ),
        ]

    def __str__(self) -> str:
        return self.round.stage.way.title_of(self)

    @classmethod
    def in_stage(cls, stage: Stage) -> models.QuerySet[Match]:
        return cls.objects.filter(LIVE, round__stage=stage, round__set_aside=False)


class Place(Kept):
    """Where an entry is in a round: at `position` round a match's table or, without a match, sitting out."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="places")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="places")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="places")
    position = models.PositiveSmallIntegerField(default=0)
    award = models.PositiveSmallIntegerField(null=True, help_text="This sit-out's points, if not the event's")

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["round", "entry"], condition=LIVE, name="one_place_per_entry_per_round"
            )
        ]

    def __str__(self) -> str:
        return _("{name} in {round}").format(name=self.entry, round=self.round)


class Verdict(models.TextChoices):
    AWAITED = "awaited"
    CONFIRMED = "confirmed"
    DISPUTED = "disputed"


class Game(Kept):
    """The fields from `scores` on are worked out from the result, in the transaction that changes it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField(default=1)
    own_rules = ShapedField(StoredRules, null=True, help_text="If not the event's")
    first_dealer = models.PositiveSmallIntegerField(default=1)
    time_called = models.BooleanField(default=False)
    verdict = models.CharField(max_length=10, choices=Verdict.choices, blank=True, help_text="On the result")

    scores = ShapedField(list[Small], help_text="By side")
    finished = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True)
    absent = ShapedField(list[Small], default=list, help_text="The sides that forfeited")
    withdrawn = models.BooleanField(default=False, help_text="Because they had left the event")
    hand_count = models.PositiveSmallIntegerField(default=0)
    known_calls = models.PositiveSmallIntegerField(
        default=0, help_text="Hands whose maker and result are known"
    )
    loners = ShapedField(
        list[Small | None], default=list, help_text="By seat row; null or missing where not recorded"
    )
    euchres = ShapedField(
        list[Small | None], default=list, help_text="By seat row; null or missing where not recorded"
    )

    class Meta:
        ordering = ["match__round__number", "match__table", "number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], condition=LIVE, name="one_game_per_number")
        ]

    def __str__(self) -> str:
        if self.number > 1 or self.match.length > 1:
            return _("{match}, game {number}").format(match=self.match, number=self.number)
        return str(self.match)

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        vars(self).pop("known_seats", None)
        super().refresh_from_db(*args, **kwargs)

    @classmethod
    def of(cls, event: Event) -> models.QuerySet[Game]:
        """The event's live games."""
        games = cls.objects.filter(LIVE, match__round__stage__event=event, match__round__set_aside=False)
        return games.select_related("match__round__stage__event").defer(*PLANS)

    @classmethod
    def in_stage(cls, stage: Stage) -> models.QuerySet[Game]:
        return cls.of(stage.event).filter(match__round__stage=stage)

    @property
    def stage(self) -> Stage:
        return self.match.round.stage

    @property
    def event(self) -> Event:
        return self.stage.event

    @property
    def rules(self) -> Rules:
        rules = Rules.from_json(self.own_rules) if self.own_rules else self.event.rules
        return rules if self.stage.format.allows_draws else replace(rules, allows_draws=False)

    @property
    def begun(self) -> bool:
        return self.finished or self.hand_count > 0

    def live_seats(self) -> list[Seat]:
        """By seat, and within a seat in the order in which people sat there."""
        return live(vars(self).get("known_seats") or _SEATS(self.pk))

    def with_names(self) -> Game:
        """A copy that has read its seats and who is in them, as `with_seats` does for many games."""
        game, seats = copy.copy(self), _NAMED_SEATS(self.pk)
        if any(seat.entry.partnership_id for seat in seats):
            models.prefetch_related_objects(seats, "entry__partnership__members")
        vars(game)["known_seats"] = seats
        return game

    def seats_at(self, hand: int) -> list[Seat]:
        """Who is in each seat for that hand."""
        return list({seat.number: seat for seat in self.live_seats() if seat.from_hand <= hand}.values())

    def live_hands(self) -> list[RecordedHand]:
        return _HANDS(self.pk)

    def final_score(self) -> FinalScore | None:
        return _FINAL.first(self.pk)


class Seat(Kept):
    """Who really sat there, and from which hand.

    `player` is empty where a partnership's members are unknown.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    from_hand = models.PositiveSmallIntegerField(default=1)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="seats")

    class Meta:
        ordering = ["number", "from_hand"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "number", "from_hand"], condition=LIVE, name="one_player_per_seat"
            )
        ]

    def __str__(self) -> str:
        if self.player:
            return self.player.shown_name
        return _("{name} (seat {number})").format(name=self.entry.name, number=self.number)


_SEATS = Prepared(lambda pk: Seat.objects.filter(game=pk), 101)
_NAMED_SEATS = Prepared(lambda pk: _SEATS.query(pk).select_related(*WHO_IS_IN_A_SEAT), 101)
_HANDS: Prepared[RecordedHand] = Prepared(lambda pk: Game(pk=pk).hands.filter(LIVE), 101)
_FINAL: Prepared[FinalScore] = Prepared(lambda pk: Game(pk=pk).finals.filter(LIVE), 101)
