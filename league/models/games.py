"""A game, who sat at it, and its hands or final score."""

from __future__ import annotations

import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.rules import Final, Hand, Rules
from league.models.base import LIVE, SoftDeleted, check, live
from league.models.events import Entry, Event
from league.models.matches import Match
from league.models.naming import Text, holds, no_name
from league.models.people import Player
from league.models.shapes import ShapedField, Small, StoredRules, read_by
from league.models.stages import Stage

PLANS = (
    "match__round__stage__plan",
    "match__round__stage__printed_plan",
    "match__round__stage__numbered_plan",
)


WHO_IS_IN_A_SEAT = ("player", "entry__player", "entry__partnership")


class Verdict(models.TextChoices):
    AWAITED = "awaited"
    CONFIRMED = "confirmed"
    DISPUTED = "disputed"


class Game(SoftDeleted):
    """The fields from `scores` on are worked out from the result, in the transaction that changes it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField(default=1)
    own_rules = holds(
        {"rules_text": Text.WORDS}, ShapedField(StoredRules, null=True, help_text="If not the event's")
    )
    first_dealer = models.PositiveSmallIntegerField(default=1)
    time_called = models.BooleanField(default=False)
    verdict = no_name(
        models.CharField(max_length=10, choices=Verdict.choices, blank=True, help_text="On the result")
    )

    scores = no_name(ShapedField(list[Small], help_text="By side"))
    finished = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True)
    absent = no_name(ShapedField(list[Small], default=list, help_text="The sides that forfeited"))
    withdrawn = models.BooleanField(default=False, help_text="Because they had left the event")
    hand_count = models.PositiveSmallIntegerField(default=0)
    known_calls = models.PositiveSmallIntegerField(
        default=0, help_text="Hands whose maker and result are known"
    )
    loners = no_name(
        ShapedField(
            list[Small | None], default=list, help_text="By seat row; null or missing where not recorded"
        )
    )
    euchres = no_name(
        ShapedField(
            list[Small | None], default=list, help_text="By seat row; null or missing where not recorded"
        )
    )

    class Meta:
        ordering = ["match__round__number", "match__table", "number"]
        constraints = [
            check("games_and_dealers_count_from_1", number__gte=1, first_dealer__gte=1),
            check("only_a_finished_game_is_decided", Q(finished=True) | Q(winner=None, withdrawn=False)),
            check("verdict_is_known", verdict__in=["", *Verdict.values]),
            models.UniqueConstraint(fields=["match", "number"], condition=LIVE, name="one_game_per_number"),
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
    def result_key(self) -> str:
        """The score as a page notes that it showed it."""
        return "-".join(map(str, self.scores))

    @property
    def begun(self) -> bool:
        return self.finished or self.hand_count > 0

    def live_seats(self) -> list[Seat]:
        """By seat, and within a seat in the order in which people sat there."""
        return live(vars(self).get("known_seats") or Seat.objects.filter(game=self))

    def with_names(self) -> Game:
        """A copy that has read its seats and who is in them, as `with_seats` does for many games."""
        game, seats = copy.copy(self), list(Seat.objects.filter(game=self).select_related(*WHO_IS_IN_A_SEAT))
        if any(seat.entry.partnership_id for seat in seats):
            models.prefetch_related_objects(seats, "entry__partnership__members")
        vars(game)["known_seats"] = seats
        return game

    def seats_at(self, hand: int) -> list[Seat]:
        """Who is in each seat for that hand."""
        return list({seat.number: seat for seat in self.live_seats() if seat.from_hand <= hand}.values())

    def live_hands(self) -> list[RecordedHand]:
        return list(RecordedHand.objects.filter(LIVE, game=self))

    def final_score(self) -> FinalScore | None:
        return FinalScore.objects.filter(LIVE, game=self).first()


class Seat(SoftDeleted):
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
            check("seats_count_from_1", number__gte=1, from_hand__gte=1),
            models.UniqueConstraint(
                fields=["game", "number", "from_hand"], condition=LIVE, name="one_player_per_seat"
            ),
        ]

    def __str__(self) -> str:
        if self.player:
            return self.player.shown_name
        return _("{name} (seat {number})").format(name=self.entry.name, number=self.number)


class RecordedHand(SoftDeleted):
    """`recorded_at` is when it was tapped. A hand keeps that when it is corrected or renumbered."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    record = no_name(ShapedField(read_by(Hand.from_json), help_text="Only what was recorded"))
    phone = no_name(
        models.CharField(max_length=32, blank=True, help_text="A random mark of the browser that sent it")
    )
    recorded_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            check("hands_count_from_1", number__gte=1),
            models.UniqueConstraint(fields=["game", "number"], condition=LIVE, name="one_hand_per_number"),
        ]

    def __str__(self) -> str:
        return _("Hand {number}").format(number=self.number)

    @cached_property
    def hand(self) -> Hand:
        return Hand.from_json(self.record)


class FinalScore(SoftDeleted):
    """A result without hands."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="finals")
    record = holds({"reason": Text.REMARK}, ShapedField(read_by(Final.from_json)), "game__seats__player")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game"], condition=LIVE, name="one_final_score_per_game")
        ]

    def __str__(self) -> str:
        return f"Final score of {self.game}"
