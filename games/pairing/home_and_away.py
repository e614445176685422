"""Home and away in turn, and never two at home in one pub.

It starts from de Werra's mirrored schedule (Geography, games and graphs, 1980), in which nobody is at home
or away three times running, and the places pair off: when one is at home, the other is away. Teams that
share a venue trade places until they hold such a pair. Where that is not enough, as between divisions of
different sizes, matches are turned round and weeks are traded too. If a venue is still booked twice,
the smaller divisions get free weeks, and so keep step with the largest.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import combinations, permutations
from math import exp
from random import Random

from games.pairing.circle import circle_round, cycle_length

Pair = tuple[int, ...]
"""The home side, then the away side."""

A_CLASH = 3
"""It costs as much as this many runs of three."""
TRADES_A_TEAM, CHANGES_A_TEAM, MOST_STEPS = 400, 6000, 120_000


def _in_turn(size: int, cycles: int) -> list[list[Pair]]:
    """For places numbered from 0."""
    length, last = cycle_length(size), size - 1
    first = [list(circle_round(range(size), index).tables) for index in range(length)]
    if size % 2 == 0 and size >= 6:
        first[:-3] = [[pair[::-1] if last in pair else pair for pair in each] for each in first[:-3]]
    # Four can't avoid a run of three in a mirror, but can with their first round's returns last.
    again = first[1:] + first[:1] if size == 4 else first
    return first + [[pair[::-1] for pair in each] for each in again if cycles > 1]


@lru_cache(100_000)
def _runs(home: int, away: int) -> int:
    """The rounds are bits. A free week doesn't end a run."""
    sides = [home >> at & 1 for at in range((home | away).bit_length()) if (home | away) >> at & 1]
    return sum(one == two == three for one, two, three in zip(sides, sides[1:], sides[2:], strict=False))


class _Division:
    """Each change undoes itself. `home` and `away` have each place's rounds, as bits."""

    def __init__(self, teams: Sequence[int], cycles: int, places: int) -> None:
        self.teams = list(teams)
        self.place = {team: at for at, team in enumerate(teams)}
        rounds = _in_turn(max(places, len(teams)), cycles)
        self.length, self.cycles = len(rounds) // cycles, cycles
        self.when = {
            pair: index for index, each in enumerate(rounds) for pair in each if max(pair) < len(teams)
        }
        self._count()

    def _count(self) -> None:
        self.home, self.away = [0] * len(self.teams), [0] * len(self.teams)
        for (home, away), index in self.when.items():
            self.home[home] |= 1 << index
            self.away[away] |= 1 << index

    def trade_places(self, one: int, other: int) -> None:
        self.place[one], self.place[other] = self.place[other], self.place[one]

    def turn_round(self, one: int, other: int) -> None:
        pairs = permutations((self.place[one], self.place[other]))
        for pair, index in [(pair, self.when.pop(pair)) for pair in pairs if pair in self.when]:
            self.when[pair[::-1]] = index
            for place in pair:
                self.home[place] ^= 1 << index
                self.away[place] ^= 1 << index

    def trade_rounds(self, one: int, other: int) -> None:
        traded = {one: other, other: one}
        self.when = {pair: traded.get(index, index) for pair, index in self.when.items()}
        self._count()

    def matches(self) -> list[tuple[int, Pair]]:
        team_at = {at: team for team, at in self.place.items()}
        return [(index, (team_at[home], team_at[away])) for (home, away), index in self.when.items()]


class _Search:
    def __init__(
        self, divisions: Sequence[Sequence[int]], cycles: int, shared: Iterable[Collection[int]], places: int
    ) -> None:
        self.divisions = [_Division(each, cycles, places) for each in divisions if len(each) > 1]
        self.division_of = {team: each for each in self.divisions for team in each.teams}
        self.sharing = defaultdict[int, set[int]](set)
        for venue in shared:
            for one, other in permutations(self.division_of.keys() & set(venue), 2):
                self.sharing[one].add(other)
        self.random, self.cost = Random(0), self._cost_of(self.division_of)
        self.best, self.matches = self.cost, self._matches()

    def _matches(self) -> list[tuple[int, Pair]]:
        return [match for each in self.divisions for match in each.matches()]

    def clashes(self) -> int:
        """In the best list so far."""
        at_home = {(index, home) for index, (home, _away) in self.matches}
        return sum(
            (index, other) in at_home for index, home in at_home for other in self.sharing.get(home, ())
        )

    def _homes(self, team: int) -> int:
        division = self.division_of[team]
        return division.home[division.place[team]]

    def _cost_of(self, teams: Collection[int]) -> int:
        cost = 0
        for team in teams:
            division = self.division_of[team]
            home = division.home[at := division.place[team]]
            cost += _runs(home, division.away[at]) + A_CLASH * (
                abs(home.bit_count() - division.away[at].bit_count()) // 2
            )
            for other in self.sharing.get(team, ()):
                if other > team or other not in teams:
                    cost += A_CLASH * (home & self._homes(other)).bit_count()
        return cost

    def _try(self, change: Callable[[], None], teams: Collection[int], heat: float) -> None:
        before = self._cost_of(teams)
        change()
        worse = self._cost_of(teams) - before
        if worse > 0 and self.random.random() > exp(-worse / heat):
            change()
            return
        self.cost += worse
        if self.cost < self.best:
            self.best, self.matches = self.cost, self._matches()

    def anneal(self, steps_a_team: int, *, only_trades: bool) -> None:
        random, sharers = self.random, sorted(self.sharing)
        teams = (
            sharers
            if only_trades
            else [team for team, own in self.division_of.items() if self.sharing.keys() & own.place]
        )
        steps = min(steps_a_team * len(teams), MOST_STEPS)
        for step in range(steps):
            if not self.best:
                return
            division = self.division_of[one := random.choice(teams)]
            other, kind = random.choice(division.teams), 0 if only_trades else random.random()
            heat = (2 if only_trades else 0.45) * (1 - step / steps) + 0.1
            if one == other:
                continue
            if kind < 0.2:
                self._try(partial(division.trade_places, one, other), (one, other), heat)
            elif kind < 0.98 or division.length < 2:
                self._try(partial(division.turn_round, one, other), (one, other), heat)
            else:
                start = division.length * random.randrange(division.cycles)
                rounds = random.sample(range(start, start + division.length), 2)
                self._try(partial(division.trade_rounds, *rounds), division.place, heat)


def matches_in_turn(
    divisions: Sequence[Sequence[int]], cycles: int, shared: Iterable[Collection[int]]
) -> list[tuple[int, Pair]]:
    """Each with the index of its round. The same question always has the same answer."""
    venues, sizes, found = list(shared), {len(each) for each in divisions if len(each) > 1}, []
    for places in (0, *[max(sizes, default=0)] * (len(sizes) > 1)):
        search = _Search(divisions, cycles, venues, places)
        search.anneal(TRADES_A_TEAM, only_trades=True)
        search.anneal(CHANGES_A_TEAM, only_trades=False)
        found.append((search.clashes(), search.matches))
        if not found[-1][0]:
            break
    return min(found, key=lambda each: each[0])[1]


def both_at_home(
    rounds: Sequence[Sequence[Pair]], shared: Iterable[Collection[int]]
) -> dict[Pair, list[int]]:
    """For two that share a venue: the numbers of the rounds in which both are at home."""
    found, venues = defaultdict[Pair, list[int]](list), list(shared)
    for number, pairs in enumerate(rounds, 1):
        for venue in venues:
            for both in combinations(sorted(home for home, _away in pairs if home in venue), 2):
                found[both].append(number)
    return dict(found)


def three_running(rounds: Sequence[Sequence[Pair]]) -> list[int]:
    """Those who are at home, or away, in three matches running."""
    rounds_of = defaultdict[int, list[int]](lambda: [0, 0])
    for index, pairs in enumerate(rounds):
        for pair in pairs:
            for side, team in enumerate(pair):
                rounds_of[team][side] |= 1 << index
    return sorted(team for team, (home, away) in rounds_of.items() if _runs(home, away))
