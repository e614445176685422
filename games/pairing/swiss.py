"""Swiss pairing: like meets like, and nobody meets twice while that can be avoided."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, count, islice

from games.pairing.look_ahead import cannot_go_wrong, fewest_left, schedule
from games.pairing.matching import Pair, cheapest, pair, seats_everyone
from games.seating import Chart, Round, meetings

BYE = 0
"""Stands in as an opponent where the field is odd."""

NEIGHBOURS = 24
MOST_PAIRINGS_TRIED = 60


def swiss_round(
    order: Sequence[int],
    half_wins: Mapping[int, int],
    history: Chart,
    rounds_left: int,
    forfeited: Collection[int] = (),
) -> Round:
    """`order` is the standings, best first. `rounds_left` includes this one.

    Those who have `forfeited` a game, or won one that way, get a bye only when nobody else is due one.
    """
    field = _Field(order, half_wins, history, forfeited)
    pairs = field.without_rematch(rounds_left) or field.with_fewest_rematches()
    dealt_first = Counter(table[0] for each in history for table in each.tables)
    tables = sorted(
        (each for each in pairs if BYE not in each), key=lambda each: min(map(field.place.__getitem__, each))
    )
    return Round(
        tuple(
            tuple(sorted(table, key=lambda entry: (dealt_first[entry], field.place[entry])))
            for table in tables
        ),
        tuple(entry for each in pairs if BYE in each for entry in each if entry != BYE),
    )


def can_avoid_rematches(entries: Sequence[int], history: Chart, rounds_left: int) -> bool:
    field = _Field(entries, {}, history)
    if field.is_large(rounds_left):
        return True
    unmet = field.unmet()
    return cannot_go_wrong(field.entries, unmet, rounds_left) or bool(
        schedule(field.entries, unmet, rounds_left)
    )


class _Field:
    def __init__(
        self,
        order: Sequence[int],
        half_wins: Mapping[int, int],
        history: Chart,
        forfeited: Collection[int] = (),
    ) -> None:
        self.order, self.half_wins, self.is_first_round = order, half_wins, not history
        self.place = {entry: place for place, entry in enumerate(order)}
        self.met = meetings(history)[1]
        self.most_met = max(Counter(entry for each in self.met for entry in each).values(), default=0)
        byes = Counter(entry for each in history for entry in each.out)
        fewest = min(byes[entry] for entry in order)
        seen = {entry for each in history for table in each.tables for entry in table}
        due = [entry for entry in reversed(order) if byes[entry] == fewest]
        # The lowest placed first, but someone who has only just arrived came to play.
        due.sort(key=lambda entry: (entry in forfeited, entry not in seen))
        self.due_a_bye = due if len(order) % 2 else []
        self.entries = frozenset([*order, BYE] if self.due_a_bye else order)

    def cost(self, each: Pair) -> int:
        """Level wins matter most, then nearness in the table. In round 1 the top half meets the bottom."""
        one, other = each
        if one == BYE:
            return 0
        size, gap = len(self.order), abs(self.place[one] - self.place[other])
        if self.is_first_round:
            return (gap - size // 2) ** 2
        return (self.half_wins.get(one, 0) - self.half_wins.get(other, 0)) ** 2 * size**3 + gap**2

    def unmet(self) -> frozenset[Pair]:
        unmet = frozenset(each for each in combinations(sorted(self.order), 2) if each not in self.met)
        return unmet | {(BYE, entry) for entry in self.due_a_bye}

    def _byes(self) -> list[frozenset[Pair]]:
        return [frozenset([(BYE, entry)]) for entry in self.due_a_bye] or [frozenset()]

    def is_large(self, rounds_left: int) -> bool:
        return 2 * (len(self.order) - 1 - self.most_met - rounds_left) >= len(self.entries)

    def _in_a_large_field(self, rounds_left: int) -> frozenset[Pair] | None:
        """Far from any dead end, only opponents nearby in the table need weighing."""
        if not self.is_large(rounds_left):
            return None
        bye = self._byes()[0]
        playing = [entry for entry in self.order if (BYE, entry) not in bye]
        if self.is_first_round:
            half = len(playing) // 2
            return bye | set(map(pair, playing[:half], playing[half:]))
        reach = NEIGHBOURS + self.most_met
        nearby = (
            pair(one, other) for at, one in enumerate(playing) for other in playing[at + 1 : at + 1 + reach]
        )
        pairs = cheapest({each: self.cost(each) for each in nearby if each not in self.met})
        return bye | pairs if seats_everyone(pairs, playing) else None

    def without_rematch(self, rounds_left: int) -> frozenset[Pair] | None:
        """The cheapest pairing that leaves as many further rounds free of rematches as can be."""
        if pairs := self._in_a_large_field(rounds_left):
            return pairs
        unmet = self.unmet()
        for horizon in range(min(rounds_left, fewest_left(self.entries, unmet)), 0, -1):
            if (witness := schedule(self.entries, unmet, horizon)) is None:
                continue
            for bye in self._byes():
                for pairs in islice(self._cheapest_first(unmet, bye), MOST_PAIRINGS_TRIED):
                    left, later = unmet - pairs, horizon - 1
                    if cannot_go_wrong(self.entries, left, later) or schedule(self.entries, left, later):
                        return pairs
                if witnessed := [pairs for pairs in witness if bye <= pairs]:
                    return min(witnessed, key=lambda pairs: sum(map(self.cost, pairs)))
        return None

    def _cheapest_first(self, unmet: frozenset[Pair], bye: frozenset[Pair]) -> Iterator[frozenset[Pair]]:
        """Every pairing in order of cost, by Murty's method: each one found splits the rest."""
        waiting: list[tuple[int, int, frozenset[Pair], frozenset[Pair], frozenset[Pair]]] = []
        ticket = count()

        def consider(fixed: frozenset[Pair], barred: frozenset[Pair]) -> None:
            taken = {entry for each in fixed for entry in each}
            pairs = fixed | cheapest(
                {each: self.cost(each) for each in unmet - barred if taken.isdisjoint(each)}
            )
            if seats_everyone(pairs, self.entries):
                heapq.heappush(waiting, (sum(map(self.cost, pairs)), next(ticket), pairs, fixed, barred))

        consider(bye, frozenset())
        while waiting:
            _, _, pairs, fixed, barred = heapq.heappop(waiting)
            yield pairs
            for each in sorted(pairs - fixed):
                consider(fixed, barred | {each})
                fixed |= {each}

    def with_fewest_rematches(self) -> frozenset[Pair]:
        costs = {each: self.cost(each) for each in combinations(sorted(self.order), 2)}
        step = sum(costs.values()) + 1
        rematch = step * (len(self.order) + 1)
        costs = {each: cost + self.met[each] * rematch for each, cost in costs.items()}
        return cheapest(costs | {(BYE, entry): at * step for at, entry in enumerate(self.due_a_bye)})
