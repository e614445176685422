"""Individuals who meet in groups of four, and play with each of the other three."""

from collections.abc import Sequence
from typing import TypeVar

from games import seating
from games.seating.chart import together

Member = TypeVar("Member")
CLOCKWISE = ((0, 2, 1, 3), (0, 1, 2, 3), (0, 1, 3, 2))


def seats_in_game(group: Sequence[Member], index: int) -> list[Member]:
    """After three games each has had every partner."""
    return [group[at] for at in CLOCKWISE[index % len(CLOCKWISE)]]


def groups_to_come(
    divisions: Sequence[Sequence[int]], played: seating.Chart, weeks: int, seed: int
) -> list[seating.Round]:
    """The weeks after those `played`, mixed as a night's tables are. A division of under four has none."""
    charts = []
    for division in (tuple(each) for each in divisions if len(each) >= 4 and weeks > len(played)):
        own = set(division)
        history = tuple(
            seating.Round(
                tuple(table for table in each.tables if own.intersection(table)),
                tuple(entry for entry in each.out if entry in own),
            )
            for each in played
        )
        charts.append(seating.plan(seating.Request(division, weeks, 4, seed, history)).chart[len(played) :])
    return [together(week) for week in zip(*charts, strict=True)]
