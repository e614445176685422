"""Who wins each prize, and how the pot is split. Money is counted in cents."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from math import floor
from typing import Any

from games.refusal import Refusal

PLACE = "place"
EVERYONE = "*"
MOST_CENTS, MOST_PLACES = 10**9, 100

BY_STANDINGS, BY_SCORE, BY_LOT = TIES = ("standings", "score", "lot")
"""Who shares: those level after the tie-breaks, those level before them, or nobody."""


@dataclass(frozen=True)
class Contender:
    """An entry without a `place` competes only with its feats. `games` are those that it really played.

    `place_on_score` is its place before any tie-break, where that differs.
    """

    entry: int
    people: frozenset[int]
    games: int
    place: int | None = None
    loners: int = 0
    high_game: int | None = 0
    left: bool = False
    category: str = ""
    place_on_score: int | None = None
    lot: int = 0


Claim = Callable[[Contender], int | None]
"""The highest wins, unless all are 0. None is no claim."""

SIDE_PRIZES: dict[str, Claim] = {
    "loners": lambda each: each.loners,
    "high_game": lambda each: each.high_game,
    # Going home early is not a way to come last.
    "last_place": lambda each: 0 if each.left else each.place or 0,
}
KINDS = (PLACE, *SIDE_PRIZES)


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
    def offered(self) -> list[Prize]:
        """Category by category, the places first. Here a prize with no category is for everyone."""
        found = [
            replace(each, category="" if category == EVERYONE else category)
            for each in self.as_listed
            for category in ((each.category,) if each.category else self.categories or ("",))
        ]
        return sorted(found, key=self.position)

    def position(self, prize: Prize | Win) -> tuple[int, int, int]:
        return ("", *self.categories).index(prize.category), KINDS.index(prize.kind), prize.place

    @property
    def shares(self) -> list[tuple[str, int]]:
        """The kind and percentage of each prize that is a share of the pot."""
        return [(each.kind, each.percent) for each in self.offered if each.percent]

    def pot(self, paid: int) -> int:
        return self.fee * paid + self.added

    def to_json(self) -> dict[str, Any]:
        return {name: list(each) if isinstance(each, tuple) else each for name, each in asdict(self).items()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Prizes:
        lists: dict[str, Any] = {name: tuple(stored.get(name, ())) for name in ("places", "categories")}
        # Formats 1 and 2 kept the event's currency here.
        stored = {name: value for name, value in stored.items() if name != "currency"}
        return cls(**{**stored, **lists, "listed": tuple(Prize(**each) for each in stored.get("listed", ()))})


@dataclass(frozen=True)
class Win:
    """`level` winners share the prize. `place` counts among those who could take one; a side prize has 0."""

    kind: str
    place: int
    winner: Contender
    level: int
    cents: int
    category: str = ""
    goods: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Taking:
    """Level `winners`, and the `prizes` that they fill."""

    kind: str
    place: int
    category: str
    winners: list[Contender]
    prizes: list[Prize]

    @property
    def cents(self) -> int:
        return sum(each.cents for each in self.prizes)

    @property
    def percent_each(self) -> Fraction:
        return Fraction(sum(each.percent for each in self.prizes), len(self.winners))

    def worth_each(self, pot: int) -> tuple[Fraction, Fraction]:
        return Fraction(self.cents, len(self.winners)) + pot * self.percent_each / 100, self.percent_each


def award(prizes: Prizes, pot: int, contenders: Sequence[Contender]) -> list[Win]:
    """In the order of `Prizes.offered`. The shares are of what the fixed amounts leave of the pot.

    A share that nobody wins goes to the other shares, in proportion. Of level winners, the first listed gets
    an odd cent. With `whole`, each amount is rounded down instead.
    """
    takings = list(_takings(prizes, max(0, pot - sum(each.cents for each in prizes.offered)), contenders))
    takings.sort(key=lambda each: prizes.position(each.prizes[0]))
    rest = max(0, pot - sum(each.cents for each in takings))
    weights = [each.percent_each for each in takings for _ in each.winners]
    fixed = [(each, at) for each in takings for at in range(len(each.winners))]
    shares = split(rest, weights) if any(weights) else [0] * len(weights)
    wins = []
    for (taking, at), weight, share in zip(fixed, weights, shares, strict=True):
        level = len(taking.winners)
        if prizes.whole:
            exact = Fraction(taking.cents, level) + (weight and rest * weight / sum(weights))
            cents = floor(exact / 100) * 100
        else:
            cents = share + split(taking.cents, [Fraction(1)] * level)[at]
        goods = tuple(each.goods for each in taking.prizes if each.goods)
        wins.append(Win(taking.kind, taking.place, taking.winners[at], level, cents, taking.category, goods))
    return wins


def split(pot: int, weights: Sequence[Fraction]) -> list[int]:
    """Each is rounded down, and the cents left go to those that lost most by it."""
    whole = sum(weights)
    exact = [pot * weight / whole for weight in weights]
    amounts = [floor(each) for each in exact]
    for at in sorted(range(len(exact)), key=lambda at: amounts[at] - exact[at])[: pot - sum(amounts)]:
        amounts[at] += 1
    return amounts


def _takings(prizes: Prizes, pot: int, contenders: Sequence[Contender]) -> Iterator[_Taking]:
    """What pays most after any sharing is given first, so that whoever may have only one has their best."""
    field = [each for each in contenders if each.games >= max(1, prizes.least_games)]
    if prizes.ties == BY_SCORE:
        field = [replace(each, place=each.place_on_score or each.place) for each in field]
    waiting: dict[tuple[str, str], list[Prize]] = {}
    for prize in prizes.offered:
        waiting.setdefault((prize.kind, prize.category), []).append(prize)
    placed: dict[str, set[int]] = {category: set() for _kind, category in waiting}
    while True:
        found = (_next(left, field, placed[category], prizes.ties) for (_, category), left in waiting.items())
        if not (due := [each for each in found if each]):
            return
        best = max(due, key=lambda each: each.worth_each(pot))
        yield best
        left = waiting[best.kind, best.category]
        left[:] = [each for each in left if each not in best.prizes]
        if best.kind == PLACE:
            placed[best.category].update(each.entry for each in best.winners)
        if prizes.one_each:
            people = {person for each in best.winners for person in each.people}
            field = [each for each in field if people.isdisjoint(each.people)]


def _next(left: list[Prize], field: list[Contender], placed: set[int], ties: str) -> _Taking | None:
    """Who would take the first of these prizes, which are of one kind and category."""
    if not left:
        return None
    kind, category = left[0].kind, left[0].category
    field = [each for each in field if category in ("", each.category)]
    if kind != PLACE:
        level = _best(field, SIDE_PRIZES[kind], ties)
        return _Taking(kind, 0, category, level, left[:1]) if level else None
    ahead = set(placed)
    while level := _best(
        [each for each in field if each.entry not in ahead],
        lambda each: -each.place if each.place else None,
        ties,
    ):
        if filled := [each for each in left if each.place <= len(ahead) + len(level)]:
            return _Taking(PLACE, min(len(ahead) + 1, filled[0].place), category, level, filled)
        ahead.update(each.entry for each in level)
    return None


def _best(field: Sequence[Contender], claim: Claim, ties: str) -> list[Contender]:
    claims = [made for made in map(claim, field) if made is not None]
    best = max(claims, default=0)
    level = [each for each in field if claim(each) == best] if any(claims) else []
    if ties == BY_LOT:
        return sorted(level, key=lambda each: (each.place is None, each.place, each.lot))[:1]
    return level
