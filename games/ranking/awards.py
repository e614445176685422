"""Who finishes in the places, and who takes each prize."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from games.ranking.prizes import BY_LOT, BY_SCORE, PLACE, Prize, Prizes

PODIUM = (1, 2, 3)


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
    high_game: float | None = 0
    left: bool = False
    category: str = ""
    place_on_score: int | None = None
    lot: int = 0


CLAIMS: dict[str, Callable[[Contender], float | None]] = {
    PLACE: lambda each: -each.place if each.place else None,
    "loners": lambda each: each.loners or None,
    "high_game": lambda each: each.high_game,
    # Going home early is not a way to come last.
    "last_place": lambda each: None if each.left else each.place,
}
"""The highest wins. None is no claim."""


@dataclass(frozen=True)
class Award:
    """The `entries` are level, and share the `prizes`, each named by its place or, lacking one, by 0.

    `place` is where they finished in the category, whatever they take. A prize was `passed_on` if it was
    first someone else's.
    """

    kind: str
    place: int
    category: str
    entries: tuple[int, ...]
    prizes: tuple[int, ...] = ()
    passed_on: bool = False


Level = tuple[int, list[Contender]]
"""A place, and those who share it."""


def awards(prizes: Prizes | None, pot: int, contenders: Sequence[Contender]) -> list[Award]:
    """In the order of `Prizes.offered`. Whoever finished in the places is listed, with a prize or without."""
    if prizes is None:
        return list(_places(_levels(contenders, PLACE, ""), "", set(PODIUM), []))
    if prizes.ties == BY_SCORE:
        contenders = [replace(each, place=each.place_on_score or each.place) for each in contenders]
    found, unclaimed = _Awarding(prizes, pot, contenders, side_prizes_first=False).run()
    if unclaimed:
        # Someone with a claim to it may hold a place's prize that is worth no more.
        other, still = _Awarding(prizes, pot, contenders, side_prizes_first=True).run()
        found = other if still < unclaimed else found
    for category, places in _places_named(prizes).items():
        found += _places(_levels(contenders, PLACE, category, prizes.ties), category, places, found)
    return sorted(found, key=lambda each: prizes.position(each.kind, each.place, each.category))


def _places_named(prizes: Prizes) -> dict[str, set[int]]:
    """By category: first place, and those with a prize. The first three, unless categories have them."""
    named: dict[str, set[int]] = {}
    for prize in (each for each in prizes.offered if each.kind == PLACE):
        named.setdefault(prize.category, {1} if prize.category else set(PODIUM)).add(prize.place)
    return named or {category: set(PODIUM) for category in prizes.categories or ("",)}


def _places(levels: list[Level], category: str, wanted: set[int], given: list[Award]) -> Iterator[Award]:
    """For those in the `wanted` places who have no prize for it."""
    placed = {
        entry for each in given if (each.kind, each.category) == (PLACE, category) for entry in each.entries
    }
    for place, level in levels:
        rest = tuple(each.entry for each in level if each.entry not in placed)
        if rest and not wanted.isdisjoint(range(place, place + len(level))):
            yield Award(PLACE, place, category, rest)


def _levels(contenders: Sequence[Contender], kind: str, category: str, ties: str = "") -> list[Level]:
    """Those with a claim, the best first. Scores that are all 0 are no claim."""
    claim = CLAIMS[kind]
    field = [each for each in contenders if category in ("", each.category) and claim(each) is not None]
    if ties == BY_LOT:
        field.sort(key=lambda each: (each.place is None, each.place, each.lot))
    field.sort(key=lambda each: -(claim(each) or 0))
    levels, ahead = list[Level](), 0
    for _claim, level in groupby(field, (lambda each: each.entry) if ties == BY_LOT else claim):
        levels.append((ahead + 1, list(level)))
        ahead += len(levels[-1][1])
    return levels if any(map(claim, field)) else []


@dataclass(frozen=True)
class _Due:
    """Who would take some prizes, if those were given next."""

    place: int
    winners: list[Contender]
    prizes: list[Prize]
    passed_on: bool

    def worth_each(self, pot: int) -> tuple[Fraction, Fraction]:
        percent = Fraction(sum(each.percent for each in self.prizes), len(self.winners))
        return Fraction(
            sum(each.cents for each in self.prizes), len(self.winners)
        ) + pot * percent / 100, percent


class _Awarding:
    """Gives what the club ranks highest first, so that whoever may have only one prize has their best."""

    def __init__(
        self, prizes: Prizes, pot: int, contenders: Sequence[Contender], *, side_prizes_first: bool
    ) -> None:
        self.prizes, self.contenders, self.side_prizes_first = prizes, contenders, side_prizes_first
        self.rank = {prize: at for at, prize in enumerate(prizes.by_rank)}
        self.pot = max(0, pot - sum(each.cents for each in self.rank))
        self.waiting: dict[tuple[str, str], list[Prize]] = {}
        for prize in prizes.offered:
            self.waiting.setdefault((prize.kind, prize.category), []).append(prize)
        self.levels = {key: _levels(contenders, *key, prizes.ties) for key in self.waiting}
        self.served = dict.fromkeys(self.waiting, 0)
        self.barred = set[int]()
        self.given: list[Award] = []

    def run(self) -> tuple[list[Award], int]:
        """Also counts the prizes whose claimants all have another. Those go on down the standings."""
        while due := list(filter(None, map(self._due, self.waiting))):
            self._give(self._highest(due))
        unclaimed = [
            prize
            for key, left in self.waiting.items()
            for prize in left
            if prize.kind in ("loners", "high_game")
            and not prize.percent
            and any(self._has_played(each) for _place, level in self.levels[key] for each in level)
        ]
        for prize in sorted(unclaimed, key=self.rank.__getitem__):
            levels = _levels(self.contenders, PLACE, prize.category, self.prizes.ties)
            if winners := next(filter(None, (self._free(level) for _place, level in levels)), None):
                self._give(_Due(0, winners, [prize], passed_on=True))
        return self.given, len(unclaimed)

    def _has_played(self, contender: Contender) -> bool:
        return contender.games >= max(1, self.prizes.least_games)

    def _free(self, level: list[Contender]) -> list[Contender]:
        return [each for each in level if self._has_played(each) and self.barred.isdisjoint(each.people)]

    def _due(self, key: tuple[str, str]) -> _Due | None:
        """A place's prize goes to the best who are free and finished no higher than it reaches."""
        left = self.waiting[key]
        for place, level in self.levels[key] if left else ():
            if place <= self.served[key] or place + len(level) <= left[0].place:
                continue
            if winners := self._free(level):
                filled = [each for each in left if each.place < place + len(level)][: len(winners)]
                return _Due(place, winners, filled, passed_on=max(1, filled[0].place) < place)
        return None

    def _highest(self, due: list[_Due]) -> _Due:
        """Money ranks by what it pays after sharing. Goods have no price, and rank as they are listed."""

        def listed(each: _Due) -> int:
            return self.rank[each.prizes[0]]

        goods = [each for each in due if any(prize.goods for prize in each.prizes)]
        money = [each for each in due if not any(prize.goods for prize in each.prizes)]
        money.sort(key=lambda each: (self.side_prizes_first and each.prizes[0].kind == PLACE, listed(each)))
        richest = [max(money, key=lambda each: each.worth_each(self.pot))] if money else []
        return min([*richest, *goods], key=listed)

    def _give(self, due: _Due) -> None:
        key = kind, category = due.prizes[0].kind, due.prizes[0].category
        self.waiting[key] = [each for each in self.waiting[key] if each not in due.prizes]
        self.served[key] = due.place
        if self.prizes.one_each:
            self.barred.update(person for each in due.winners for person in each.people)
        entries, filled = tuple(each.entry for each in due.winners), tuple(each.place for each in due.prizes)
        self.given.append(Award(kind, due.place * (kind == PLACE), category, entries, filled, due.passed_on))
