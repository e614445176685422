"""The prizes that an event offers. Money is counted in cents."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

from games.refusal import Refusal

PLACE = "place"
SIDE_PRIZES = ("loners", "high_game", "last_place")
KINDS = (PLACE, *SIDE_PRIZES)
EVERYONE = "*"
MOST_CENTS, MOST_PLACES = 10**9, 100

BY_STANDINGS, BY_SCORE, BY_LOT = TIES = ("standings", "score", "lot")
"""Who shares: those level after the tie-breaks, those level before them, or nobody."""


@dataclass(frozen=True)
class Prize:
    """A fixed amount, a share of the pot, or goods. A side prize has `place` 0.

    With no `category`, each category has such a prize. `EVERYONE` makes it one prize for all.
    """

    kind: str
    place: int = 0
    cents: int = 0
    percent: int = 0
    goods: str = ""
    category: str = ""

    def __post_init__(self) -> None:
        numbers = self.place, self.cents, self.percent
        if not (
            self.kind in KINDS
            and all(type(each) is int and 0 <= each <= MOST_CENTS for each in numbers)
            and (self.kind == PLACE) == (0 < self.place <= MOST_PLACES)
            and type(self.goods) is type(self.category) is str
            and sum(map(bool, (self.cents, self.percent, self.goods))) == 1
        ):
            raise Refusal("prize", "A prize is an amount, a share of the pot, or a thing.")

    @property
    def key(self) -> tuple[str, int, str]:
        return self.kind, self.place, self.category


@dataclass(frozen=True)
class Prizes:
    """`places`, `loners`, `high_game` and `last_place` are percentages: a short way to list such prizes.

    `fee` is the part of each fee that goes to the pot. With `whole`, no prize has cents.
    """

    fee: int = 0
    added: int = 0
    places: tuple[int, ...] = ()
    loners: int = 0
    high_game: int = 0
    last_place: int = 0
    one_each: bool = False
    least_games: int = 0
    listed: tuple[Prize, ...] = ()
    categories: tuple[str, ...] = ()
    ties: str = BY_STANDINGS
    whole: bool = False

    def __post_init__(self) -> None:
        if min(self.fee, self.added, self.loners, self.high_game, self.last_place) < 0:
            raise Refusal("negative", "An amount can't be less than 0.")
        if any(percent < 1 for percent in self.places):
            raise Refusal("places", "List only the places that win something.", field="places")
        if self.ties not in TIES:
            raise Refusal("ties", "Pick one of the ways to settle a tie.", field="ties")
        if strange := {each.category for each in self.listed} - {"", EVERYONE, *self.categories}:
            raise Refusal(
                "category",
                "A prize is for “{name}”, which isn't among the categories. Add it, or change that prize.",
                field="categories",
                name=min(strange),
            )
        offered = self.offered
        if any(count > 1 for count in Counter(each.key for each in offered).values()):
            raise Refusal(
                "twice", "The same prize is listed twice for the same people. Empty one of the two."
            )
        total = sum(each.percent for each in offered)
        if total != 100 and (total or not offered):
            raise Refusal(
                "percentages",
                "The prizes add up to {total}% of the pot. Make them add up to 100%.",
                field="places",
                total=total,
            )

    @property
    def as_listed(self) -> list[Prize]:
        places = [Prize(PLACE, place, percent=percent) for place, percent in enumerate(self.places, 1)]
        sides = [Prize(kind, percent=getattr(self, kind)) for kind in SIDE_PRIZES if getattr(self, kind)]
        return [*places, *sides, *self.listed]

    @property
    def by_rank(self) -> list[Prize]:
        """In the club's own order, with one for each category. Here a prize with none is for everyone."""
        return [
            replace(each, category="" if category == EVERYONE else category)
            for each in self.as_listed
            for category in ((each.category,) if each.category else self.categories or ("",))
        ]

    @property
    def offered(self) -> list[Prize]:
        """Category by category, the places first."""
        return sorted(self.by_rank, key=lambda each: self.position(*each.key))

    def position(self, kind: str, place: int, category: str) -> tuple[int, int, int]:
        return ("", *self.categories).index(category), KINDS.index(kind), place

    @property
    def shares(self) -> list[tuple[str, int]]:
        """The kind and percentage of each prize that is a share of the pot."""
        return [(each.kind, each.percent) for each in self.offered if each.percent]

    def pot(self, paid: Fraction | int) -> int:
        return int(self.fee * paid) + self.added

    def to_json(self) -> dict[str, Any]:
        return {name: list(each) if isinstance(each, tuple) else each for name, each in asdict(self).items()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Prizes:
        lists: dict[str, Any] = {name: tuple(stored.get(name, ())) for name in ("places", "categories")}
        # Formats 1 and 2 kept the event's currency here.
        stored = {name: value for name, value in stored.items() if name != "currency"}
        return cls(**{**stored, **lists, "listed": tuple(Prize(**each) for each in stored.get("listed", ()))})
