"""Ten rounds for 32 players in which no two share a table twice, which no local search here finds.

Take ten rounds for 16 in which each two meet exactly twice, and give every player a twin. Each table becomes
two, with twins apart. Two couples of twins have four pairs and four meetings; these all differ when the
choices of which twin sits at which of the two tables solve a linear system over the field of two elements.
"""

from itertools import combinations
from random import Random

from games.seating.chart import Chart, Round

_COUPLES = 16

Quartet = tuple[int, ...]


def doubled_chart(rng: Random) -> Chart:
    # Under exclusive or, the cosets of each subgroup of four make one round.
    subgroups = sorted({tuple(sorted((0, a, b, a ^ b))) for a, b in combinations(range(1, _COUPLES), 2)})
    while True:
        rng.shuffle(subgroups)
        chosen = _cover_twice(subgroups, [0] + [2] * (_COUPLES - 1)) or []
        quartets = [
            coset
            for subgroup in chosen
            for coset in sorted({tuple(sorted(p ^ by for p in subgroup)) for by in range(_COUPLES)})
        ]
        if quartets and (choices := _choices(quartets)) is not None:
            tables = [
                tuple(2 * p + ((choices >> 4 * q + seat & 1) ^ twin) + 1 for seat, p in enumerate(quartet))
                for q, quartet in enumerate(quartets)
                for twin in (0, 1)
            ]
            return tuple(Round(tuple(tables[at : at + 8])) for at in range(0, len(tables), 8))


def _cover_twice(subgroups: list[Quartet], room: list[int]) -> list[Quartet] | None:
    if not any(room):
        return []
    wanted = next(p for p, left in enumerate(room) if left)
    for subgroup in subgroups:
        if wanted in subgroup and all(room[p] for p in subgroup[1:]):
            left = [max(0, n - (p in subgroup)) for p, n in enumerate(room)]
            rest = _cover_twice([other for other in subgroups if other != subgroup], left)
            if rest is not None:
                return [subgroup, *rest]
    return None


def _choices(quartets: list[Quartet]) -> int | None:
    """One bit for each seat. An equation is the bits whose sum is 0, with the lowest standing for 1."""
    equations: dict[tuple[int, int], int] = {}
    for q, quartet in enumerate(quartets):
        for (seat, one), (other_seat, other) in combinations(enumerate(quartet, 4 * q), 2):
            equations[one, other] = equations.get((one, other), 1) ^ 2 << seat ^ 2 << other_seat
    pivots: dict[int, int] = {}
    for equation in equations.values():
        while equation.bit_length() in pivots:
            equation ^= pivots[equation.bit_length()]
        if equation == 1:
            return None
        if equation:
            pivots[equation.bit_length()] = equation
    solution = 1
    for length, equation in sorted(pivots.items()):
        solution |= (equation & solution).bit_count() % 2 << length - 1
    return solution >> 1
