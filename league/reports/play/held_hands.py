"""Hands that wait to be merged into their game, and the list that is shown for it."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from games.rules import GameState, Hand
from games.rules.merging import MergedHand, Tap, in_turn, merged, states_after
from league.models import Event, Game, HeldHand, RecordedHand
from league.reports.play.at_table import is_tables_own


def held_in(game: Game) -> list[HeldHand]:
    return list(HeldHand.waiting().filter(game=game))


def with_held_hands(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(pk__in=HeldHand.waiting().values("game"))


def table_may_merge(game: Game) -> bool:
    return not game.event.finished and is_tables_own(game)


def held_for_organizer(event: Event) -> list[Game]:
    """A table that is still playing settles its own."""
    return [game for game in with_held_hands(Game.of(event)) if game.finished or not table_may_merge(game)]


@dataclass(frozen=True)
class MergedList:
    """A game's saved and held hands together. `agreed` were seen by every phone, and `lines` follow them."""

    game: Game
    rows: list[RecordedHand]
    held: list[HeldHand]

    @classmethod
    def of(cls, game: Game) -> "MergedList":
        return cls(game, game.live_hands(), held_in(game))

    @cached_property
    def _all(self) -> list[MergedHand]:
        saved = [Tap(f"saved-{row.pk}", row.hand, row.phone, row.recorded_at) for row in self.rows]
        held = [Tap(f"held-{row.pk}", row.hand, row.phone, row.tapped_at, row.waited) for row in self.held]
        return merged(saved, held, self.game.rules)

    @cached_property
    def agreed(self) -> list[Tap]:
        counterparts, agreed = {line.counterpart for line in self._all}, []
        for line in self._all:
            is_seen = all(row.seen_until and line.tap.at <= row.seen_until for row in self.held)
            if line.is_held or line.tap in counterparts or not is_seen:
                break
            agreed.append(line.tap)
        return agreed

    @property
    def lines(self) -> list[MergedHand]:
        return self._all[len(self.agreed) :]

    @property
    def basis(self) -> str:
        """Names just these hands, so that nobody confirms a list that they haven't seen."""
        return hashlib.sha256(" ".join(line.tap.key for line in self._all).encode()).hexdigest()[:16]

    @property
    def proposed(self) -> set[str]:
        return {line.tap.key for line in self.lines if line.likely_counts}

    def taps(self, counted: Collection[str]) -> list[Tap]:
        return [*self.agreed, *(line.tap for line in self.lines if line.tap.key in counted)]

    def hands(self, counted: Collection[str]) -> list[Hand]:
        return in_turn((tap.hand for tap in self.taps(counted)), self.game.rules)

    def states(self, counted: Collection[str]) -> list[GameState]:
        return states_after(self.hands(counted), self.game.rules)
