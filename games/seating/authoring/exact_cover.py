"""Exact search for the longest charts in which no two players share a table twice.

Part of the group maps each round onto itself, and the rest turns it into further rounds. So a round is a
few families of tables, and a chart is a choice of families that use no class of pairs twice.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import comb, prod
from random import Random
from typing import NamedTuple

from games.seating.authoring.symmetry import Shift, pair_classes, shifts
from games.seating.chart import Chart, Round

_NODES_PER_TRY = 3000


@dataclass(frozen=True)
class Recipe:
    rounds: int
    within: tuple[int, ...]
    """The cycles that map a round onto itself."""
    across: tuple[int, ...]
    """The cycles that turn it into other rounds."""
    orbits: tuple[int, ...]
    """As `shifts` takes them."""


RECIPES = {
    (16, 4): Recipe(5, (2, 2, 2, 2), (), (4,)),
    (24, 4): Recipe(7, (3,), (7,), (2, 1)),
    (28, 4): Recipe(9, (3,), (3, 3), (3, 0)),
    (36, 4): Recipe(11, (3,), (11,), (2, 1)),
    (40, 4): Recipe(13, (3,), (13,), (2, 0)),
    (48, 4): Recipe(15, (3,), (15,), (2, 1)),
    (52, 4): Recipe(17, (3,), (17,), (2, 0)),
    (60, 4): Recipe(19, (3,), (19,), (2, 1)),
}
"""By head count and table size."""


class _Family(NamedTuple):
    players: int
    classes: int
    """Both are sets of bits."""
    table: tuple[int, ...]


def without_repeats(recipe: Recipe, table_size: int, tries: int, rng: Random) -> Chart | None:
    moves = shifts(recipe.within + recipe.across, recipe.orbits)
    turns = prod(recipe.across)
    within, across = moves[::turns], moves[:turns]
    families = list(_families(moves, within, table_size))
    everybody = (1 << len(moves[0])) - 1
    for _ in range(tries):
        rng.shuffle(families)
        bases = _Cover(everybody).rounds(recipe.rounds // turns, families)
        if bases is not None:
            return tuple(
                Round(
                    tuple(
                        tuple(shift[p] + 1 for p in table) for f in base for table in _copies(f.table, within)
                    )
                )
                for base in bases
                for shift in across
            )
    return None


def _copies(table: tuple[int, ...], within: list[Shift]) -> list[tuple[int, ...]]:
    return sorted({tuple(sorted(shift[player] for player in table)) for shift in within})


def _families(moves: list[Shift], within: list[Shift], table_size: int) -> Iterator[_Family]:
    classes, sizes = pair_classes(moves)
    count = len(classes)
    for first in (p for p in range(count) if all(shift[p] >= p for shift in within)):
        for rest in combinations(range(first + 1, count), table_size - 1):
            table = (first, *rest)
            copies = _copies(table, within)
            players = set().union(*copies)
            used = {classes[one][other] for one, other in combinations(table, 2)}
            meetings = comb(table_size, 2) * len(copies) * len(moves) // len(within)
            if (
                copies[0] == table
                and len(players) == table_size * len(copies)
                and sum(sizes[c] for c in used) == meetings
            ):
                yield _Family(sum(1 << p for p in players), sum(1 << c for c in used), table)


class _Cover:
    """Backtracking that gives up early, since a fresh start does better than a deep one."""

    def __init__(self, everybody: int) -> None:
        self._everybody, self._nodes = everybody, 0

    def rounds(self, count: int, families: list[_Family]) -> list[list[_Family]] | None:
        if not count:
            return []
        for base in self._round(self._everybody, families):
            used = sum(family.classes for family in base)
            rest = self.rounds(count - 1, [family for family in families if not family.classes & used])
            if rest is not None:
                return [base, *rest]
        return None

    def _round(self, unseated: int, families: list[_Family]) -> Iterator[list[_Family]]:
        if not unseated:
            yield []
            return
        last = 1 << unseated.bit_length() - 1
        for family in families:
            players, classes, _ = family
            if players & last:
                self._nodes += 1
                if self._nodes > _NODES_PER_TRY:
                    return
                fitting = [f for f in families if not (f.players & players or f.classes & classes)]
                yield from ([family, *rest] for rest in self._round(unseated ^ players, fitting))
