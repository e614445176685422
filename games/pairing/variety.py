"""Other opponents than on the nights before."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from random import Random

from games.seating import Chart

STEPS_AN_ENTRY, MOST_STEPS = 200, 30_000


def fresh_order(count: int, chart: Chart, met: Mapping[frozenset[int], int], seed: int) -> list[int]:
    """Entries, numbered from 0, in an order of seeds that brings few together who have `met` before.

    `chart` is what the format plans for seeds numbered from 1. A rematch weighs more the sooner it comes.
    """
    opponents = [Counter[int]() for _seed in range(count)]
    for index, planned in enumerate(chart):
        for one, other in (pair for table in planned.tables for pair in combinations(table, 2)):
            opponents[one - 1][other - 1] += 2 * len(chart) - index
            opponents[other - 1][one - 1] += 2 * len(chart) - index
    random = Random(seed)
    order = random.sample(range(count), count)

    def repeats(seeds: list[int]) -> int:
        return sum(
            weight * met.get(frozenset((order[at], order[other])), 0)
            for at in seeds
            for other, weight in opponents[at].items()
        )

    for _step in range(min(STEPS_AN_ENTRY * count, MOST_STEPS // max(1, len(chart))) if count > 1 else 0):
        one, other = seeds = random.sample(range(count), 2)
        before = repeats(seeds)
        order[one], order[other] = order[other], order[one]
        if repeats(seeds) > before:
            order[one], order[other] = order[other], order[one]
    return order
