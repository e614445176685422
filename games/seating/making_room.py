"""Who gives way when results send more people to a progressive's table than it seats."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from games.pairing.matching import cheapest

NEAREST_FREE = 3
LOTS = 100


@dataclass(frozen=True)
class Step:
    """From the table `played` at to the one that the result `leads_to`. Tables count from 0, the top."""

    played: int
    leads_to: int
    won: bool


def make_room(steps: Mapping[int, Step], seats: Mapping[int, int], rng: Random) -> dict[int, int]:
    """A table for each player, within the free `seats` of tables 0, 1, 2 and so on.

    First no winner goes down, then no loser goes up, then as few as possible miss their table, then as few
    winners as possible are held back, and then the misses are short. A lot decides only what is left.
    """
    asked = Counter(step.leads_to for step in steps.values())
    crowded = {table for table, count in asked.items() if count > seats.get(table, 0)}
    if not crowded:
        return {player: step.leads_to for player, step in steps.items()}
    last, players = len(seats) - 1, sorted(steps)
    free = [table for table, count in seats.items() if count > asked[table]]
    # Each harm outweighs any sum of the lesser ones.
    scale = len(players) * max(len(seats), *asked, LOTS) + 1
    size = max(seats.values())
    costs = {}
    for index, player in enumerate(players):
        step = steps[player]
        # Weighing only the tables that could be of use keeps a hall of hundreds quick.
        vacant = sorted(free, key=lambda table: abs(table - step.leads_to))
        near = {min(last, max(0, step.leads_to + off)) for off in (-1, 0, 1)} | {min(last, step.played)}
        for table in sorted(near.union(vacant if step.leads_to in crowded else vacant[:NEAREST_FREE])):
            cost = 0
            for harm in (*_harms(step, table, last), rng.randrange(LOTS)):
                cost = cost * scale + harm
            costs.update({(index, len(players) + table * size + seat): cost for seat in range(seats[table])})
    return {players[index]: (seat - len(players)) // size for index, seat in cheapest(costs)}


def _harms(step: Step, table: int, last: int) -> tuple[int, ...]:
    """Where the tables form a ring, a winner's own way may lead down, and a loser's up."""
    return (
        step.won and table > max(step.played, step.leads_to),
        not step.won and table < min(step.played, step.leads_to, last),
        table != step.leads_to,
        step.won and table > step.leads_to,
        abs(table - step.leads_to),
    )
