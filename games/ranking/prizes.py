"""Who wins each prize, and how the pot is split. Money is counted in cents."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from math import floor
from typing import Any

from games.refusal import Refusal

PLACE = "place"


@dataclass(frozen=True)
class Contender:
    """An entry without a `place` competes only with its feats. `games` are those that it really played."""

    entry: int
    people: frozenset[int]
    games: int
    place: int | None = None
    loners: int = 0
    high_game: int | None = 0
    left: bool = False


Claim = Callable[[Contender], int | None]
"""The highest wins, unless all are 0. None is no claim."""

SIDE_PRIZES: dict[str, Claim] = {
    "loners": lambda each: each.loners,
    "high_game": lambda each: each.high_game,
    # Going home early is not a way to come last.
    "last_place": lambda each: 0 if each.left else each.place or 0,
}


@dataclass(frozen=True)
class Prizes:
    """`places`, `loners`, `high_game` and `last_place` are percentages of the pot."""

    fee: int = 0
    added: int = 0
    places: tuple[int, ...] = ()
    loners: int = 0
    high_game: int = 0
    last_place: int = 0
    one_each: bool = False
    least_games: int = 0
    currency: str = "$"

    def __post_init__(self) -> None:
        if min(self.fee, self.added, self.loners, self.high_game, self.last_place) < 0:
            raise Refusal("negative", "An amount can't be less than 0.")
        if any(percent < 1 for percent in self.places):
            raise Refusal("places", "List only the places that win something.", field="places")
        if (total := sum(percent for _, percent in self.shares)) != 100:
            raise Refusal(
                "percentages",
                "The prizes add up to {total}% of the pot. Make them add up to 100%.",
                field="places",
                total=total,
            )

    @property
    def shares(self) -> list[tuple[str, int]]:
        """Each prize's kind and percentage, the places first."""
        sides = [(kind, getattr(self, kind)) for kind in SIDE_PRIZES if getattr(self, kind)]
        return [*((PLACE, percent) for percent in self.places), *sides]

    def pot(self, paid: int) -> int:
        return self.fee * paid + self.added

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"places": list(self.places)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Prizes:
        return cls(**{**stored, "places": tuple(stored["places"])})


@dataclass(frozen=True)
class Win:
    """`level` winners share the prize. `place` counts among those who could take one; a side prize has 0."""

    kind: str
    place: int
    winner: Contender
    level: int
    cents: int


def award(prizes: Prizes, pot: int, contenders: Sequence[Contender]) -> list[Win]:
    """The places first. If anybody wins, the amounts add up to the pot.

    A prize that nobody wins goes to the others, in proportion. Of level winners, the first listed gets an odd
    cent.
    """
    kinds = [PLACE, *SIDE_PRIZES]
    won = sorted(_winners(prizes, contenders), key=lambda each: kinds.index(each[0]))
    claims = [(kind, place, each, len(level)) for kind, place, level, _ in won for each in level]
    amounts = split(pot, [Fraction(percent, len(level)) for _, _, level, percent in won for _ in level])
    return [Win(*claim, cents) for claim, cents in zip(claims, amounts, strict=True)]


def split(pot: int, weights: Sequence[Fraction]) -> list[int]:
    """Each is rounded down, and the cents left go to those that lost most by it."""
    whole = sum(weights)
    exact = [pot * weight / whole for weight in weights]
    amounts = [floor(each) for each in exact]
    for at in sorted(range(len(exact)), key=lambda at: amounts[at] - exact[at])[: pot - sum(amounts)]:
        amounts[at] += 1
    return amounts


def _winners(
    prizes: Prizes, contenders: Sequence[Contender]
) -> Iterator[tuple[str, int, list[Contender], int]]:
    """The largest prize is given first, so that whoever may have only one has their best."""
    field = [each for each in contenders if each.games >= max(1, prizes.least_games)]
    placed: set[int] = set()
    places_reached = 0
    for kind, percent in sorted(prizes.shares, key=lambda share: -share[1]):
        place = 0
        if kind == PLACE:
            places_reached += 1
            if places_reached <= len(placed):
                continue
            level = _best(
                [each for each in field if each.entry not in placed],
                lambda each: -each.place if each.place else None,
            )
            place, percent = len(placed) + 1, sum(prizes.places[len(placed) : len(placed) + len(level)])
            placed.update(each.entry for each in level)
        else:
            level = _best(field, SIDE_PRIZES[kind])
        if level:
            yield kind, place, level, percent
        if prizes.one_each:
            people = {person for each in level for person in each.people}
            field = [each for each in field if people.isdisjoint(each.people)]


def _best(field: Sequence[Contender], claim: Claim) -> list[Contender]:
    claims = [made for made in map(claim, field) if made is not None]
    best = max(claims, default=0)
    return [each for each in field if claim(each) == best] if any(claims) else []
