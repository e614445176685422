"""A night's results in one form, whether they are in a file or stored, so that the two can be compared."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from games.rules import Final, Hand, Rules, follow
from games.rules.leftovers import rules_for
from games.rules.score_cards import WrittenCard
from league.files.nights import Night, Result
from league.names import name_key
from league.who.pairs import pair_key

Who = frozenset[str]
"""An entry, as its people's keys. A title whose members are unknown stands in for them."""


def who_is(title: str, names: Iterable[str] = ()) -> Who:
    return frozenset(map(name_key, names)) or frozenset(pair_key(title).split(" & "))


def figures(*points: float) -> tuple[float, ...]:
    """As a sheet would write them."""
    return tuple(round(each, 2) for each in points)


@dataclass
class TableResult:
    """`seated` are its entries clockwise. `loners` are by seat, and empty if unknown.

    A stored one has its `game`. One in a file has the `keys` of its entries, and its `result`.
    """

    round: int
    seated: tuple[Who, ...]
    scores: tuple[int, ...]
    loners: Sequence[int | None] = ()
    absent: Sequence[int] = ()
    hands: list[Hand] = field(default_factory=list)
    game: int = 0
    keys: Sequence[str] = ()
    result: Result | None = None

    @property
    def sides(self) -> list[Who]:
        count = len(self.scores)
        return [frozenset[str]().union(*self.seated[side::count]) for side in range(count)]

    @property
    def outcome(self) -> frozenset[tuple[Who, int]]:
        """The same whichever side is written first."""
        return frozenset(zip(self.sides, self.scores, strict=True))

    @property
    def loners_by_entry(self) -> Counter[Who]:
        made = Counter[Who]()
        for seat, count in enumerate(self.loners):
            made[self.seated[seat % len(self.seated)]] += count or 0
        return +made


@dataclass
class NightResults:
    """`totals` has, by person, each figure that may be written as their total, the likeliest first.

    `sit_outs` are by round and entry, with None for their own average.
    """

    totals: dict[str, tuple[float, ...]] = field(default_factory=dict)
    names: dict[Who, str] = field(default_factory=dict)
    cards: dict[Who, WrittenCard] = field(default_factory=dict)
    tables: list[TableResult] = field(default_factory=list)
    sit_outs: dict[tuple[int, Who], int | None] = field(default_factory=dict)
    bonuses: Counter[Who] = field(default_factory=Counter)
    keys: dict[Who, str] = field(default_factory=dict)
    """In a file, each entry's key in its `Night`."""

    def agrees_on(self, person: str, other: "NightResults", theirs: str = "") -> bool:
        """Whether their total is the one that the other has for them, or for `theirs`."""
        return not set(self.totals.get(person, ())).isdisjoint(other.totals.get(theirs or person, ()))


def results_in(night: Night, rules: Rules, taken_for: Callable[[Who], Who]) -> NightResults:
    """Of a night whose names are matched with the club's."""
    sides = night.sides
    who = {
        key: taken_for(who_is(name, sides[key].names if sides else [name]))
        for key, name in night.names.items()
    }
    found = NightResults(
        names={who[key]: name for key, name in night.names.items()},
        cards={who[key]: card for key, card in night.cards.items()},
        keys={each: key for key, each in who.items()},
    )
    for bonus in night.bonuses:
        found.bonuses[who[bonus.name]] += bonus.points
    scored, awarded = defaultdict[Who, float](float), defaultdict[Who, float](float)
    for each, card in found.cards.items():
        scored[each] += card.total
    for number, played in enumerate(night.rounds, 1):
        for keys, result in played.tables:
            table = TableResult(number, tuple(who[key] for key in keys), (), keys=keys, result=result)
            if isinstance(result, Final):
                table.scores, table.loners, table.absent = result.scores, result.loners, result.absent
            else:
                own = rules if night.of_partnerships else rules_for(len(keys), rules)
                table.scores, table.hands = follow(result, own).scores, result
            found.tables.append(table)
            for seat, each in enumerate(table.seated):
                scored[each] += table.scores[seat % len(table.scores)]
        for key, points in played.sit_outs.items():
            found.sit_outs[number, who[key]] = points
            awarded[who[key]] += points or 0
    found.totals = {
        person: figures(scored[each] + awarded[each], scored[each]) for each in found.names for person in each
    }
    return found
