"""What a table recorded of one hand."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from games.cards import NO_TRUMP, Card, Suit
from games.rules.variants import Variant

Scores = tuple[int, ...]
"""Points by side."""
MOST_POINTS = 9999

Bid = int | str
"""A number of tricks, or one of `LONE_BIDS`."""
LONE_BIDS = {"call-2": 2, "call-1": 1, "moon": 0}
"""Bids to take every trick alone, with the cards that the partner hands over first."""


class Outcome(StrEnum):
    EUCHRED = "euchred"
    MADE = "made"
    MARCH = "march"


@dataclass(frozen=True)
class Hand:
    """None means not recorded. People are named by their seats.

    The result is a pass, a renege, the makers' `tricks`, every seat's `seat_tricks`, an `outcome`, or a
    `tally` of points by side. `winner` is the table's answer when three-hand ends level and nobody
    recorded who dealt. `last` is its word that an unchecked game ends with this hand.
    """

    maker: int | None = None
    passed: bool = False
    alone: bool | None = None
    defender: int | None = None
    outcome: Outcome | None = None
    tricks: int | None = None
    seat_tricks: tuple[int, ...] | None = None
    renege: int | None = None
    tally: Scores | None = None
    dealer: int | None = None
    upcard: Card | None = None
    bid_round: int | None = None
    trump: Suit | None = None
    winner: int | None = None
    bid: Bid | None = None
    no_trump: bool | None = None
    last: bool | None = None

    @property
    def went_alone(self) -> bool:
        return bool(self.alone) or self.bid in LONE_BIDS

    @property
    def written_trump(self) -> str | None:
        return NO_TRUMP if self.no_trump else str(self.trump) if self.trump else None

    @property
    def makers_tricks(self) -> int | None:
        if self.seat_tricks and self.maker:
            return self.seat_tricks[self.maker - 1]
        return self.tricks

    def result(self, variant: Variant) -> Outcome | None:
        """How the makers fared, if the hand was played out and that is known."""
        if self.renege:
            return None
        if (tricks := self.makers_tricks) is None:
            return self.outcome
        if tricks == variant.tricks:
            return Outcome.MARCH
        needed = variant.tricks if isinstance(self.bid, str) else self.bid or variant.tricks_to_make
        return Outcome.MADE if tricks >= needed else Outcome.EUCHRED

    def agrees_with(self, other: Hand, variant: Variant) -> bool:
        """Whether nothing that both records give differs. One may hold more detail than the other."""
        if (self.passed, bool(self.last)) != (other.passed, bool(other.last)):
            return False
        pairs = list(zip(vars(self).values(), vars(other).values(), strict=True))
        pairs.append((self.result(variant), other.result(variant)))
        pairs.append((self.written_trump, other.written_trump))
        if not (self.tally or other.tally):
            pairs.append((bool(self.renege), bool(other.renege)))
        return all(mine is None or theirs is None or mine == theirs for mine, theirs in pairs)

    def to_json(self) -> dict[str, Any]:
        recorded = {key: value for key, value in vars(self).items() if value is not None}
        if not self.passed:
            del recorded["passed"]
        if recorded.pop("no_trump", None):
            recorded["trump"] = NO_TRUMP
        for key, value in recorded.items():
            if isinstance(value, Card | Suit | Outcome):
                recorded[key] = str(value)
            elif isinstance(value, tuple):
                recorded[key] = list(value)
        return recorded

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Hand:
        if stored.get("trump") == NO_TRUMP:
            stored = {key: value for key, value in stored.items() if key != "trump"} | {"no_trump": True}
        return cls(
            **{key: _READERS[key](value) if key in _READERS else value for key, value in stored.items()}
        )


_READERS: dict[str, Any] = {
    "outcome": Outcome,
    "seat_tricks": tuple,
    "tally": tuple,
    "upcard": Card.parse,
    "trump": Suit,
}
