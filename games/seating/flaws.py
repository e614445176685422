"""What players would complain of in a chart."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from games.seating.chart import Chart
from games.seating.tables import pairs


@dataclass(frozen=True)
class Flaw:
    """Rounds are numbered from 1. "out-again" is two more turns out than somebody else has."""

    kind: Literal["out-running", "out-again", "partners", "rematch"]
    players: tuple[int, ...]
    rounds: tuple[int, ...]


def flaws(chart: Chart, here: Collection[int]) -> list[Flaw]:
    """Meeting an opponent again counts only at a table of two entries."""
    out, met = defaultdict[int, list[int]](list), defaultdict[tuple[bool, int, int], list[int]](list)
    for number, round_ in enumerate(chart, 1):
        for player in round_.out:
            out[player].append(number)
        for table in round_.tables:
            for one, other, together in pairs(table):
                if together or len(table) == 2:
                    met[together, one, other].append(number)
    found: list[Flaw] = []
    fewest = min((len(out.get(player, ())) for player in here), default=0)
    for player, rounds in sorted(out.items()):
        running = [(one, other) for one, other in pairwise(rounds) if other == one + 1]
        found += [Flaw("out-running", (player,), both) for both in running]
        if len(rounds) > fewest + 1 and not running:
            found.append(Flaw("out-again", (player,), tuple(rounds)))
    return found + [
        Flaw("partners" if together else "rematch", (one, other), tuple(rounds))
        for (together, one, other), rounds in sorted(met.items())
        if len(rounds) > 1
    ]


def new_flaws(before: Chart, after: Chart, here: Collection[int]) -> list[Flaw]:
    """A repeat that only loses one of its rounds is not new."""
    old = defaultdict(list)
    for flaw in flaws(before, here):
        old[flaw.kind, flaw.players].append(set(flaw.rounds))
    return [
        flaw
        for flaw in flaws(after, here)
        if not any(rounds.issuperset(flaw.rounds) for rounds in old[flaw.kind, flaw.players])
    ]
