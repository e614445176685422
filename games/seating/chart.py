"""Who sits where."""

from collections.abc import Iterable
from dataclasses import dataclass

Table = tuple[int, ...]
"""Players in their seats, clockwise from the first dealer. Sides alternate round the table."""


@dataclass(frozen=True)
class Round:
    tables: tuple[Table, ...]
    out: tuple[int, ...] = ()


Chart = tuple[Round, ...]


def together(rounds: Iterable[Round]) -> Round:
    """Those of several groups, played at the same time."""
    parts = list(rounds)
    return Round(
        tuple(table for each in parts for table in each.tables),
        tuple(entry for each in parts for entry in each.out),
    )
