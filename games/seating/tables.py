"""The kinds of table, and which of them a head count fills."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from games.seating.chart import Chart, Round, Table
from games.words import gettext_noop

GAME_NAMES = {
    2: gettext_noop("two-hand"),
    3: gettext_noop("three-hand"),
    4: gettext_noop("four-hand"),
    6: gettext_noop("six-hand"),
}

# By table size and players left over. Where the tables listed seat more than that, a full one is broken up.
_LEFTOVER_TABLES: dict[int, dict[int, tuple[int, ...]]] = {
    2: {1: (3,)},
    3: {1: (2, 2), 2: (2,)},
    4: {1: (3, 2), 2: (2,), 3: (3,)},
    6: {1: (4, 3), 2: (2,), 3: (3,), 4: (4,), 5: (3, 2)},
}


def table_sizes(players: int, table_size: int, leftover_table: bool, prefer_six: bool) -> tuple[int, ...]:
    """The size of each table, with those for leftover players last. Whoever has no seat sits out."""
    full, over = divmod(players, table_size)
    if not leftover_table or not over or players < 2:
        return (table_size,) * full
    six = prefer_six and table_size == 4 and over == 2 and full > 0
    last = (6,) if six else _LEFTOVER_TABLES[table_size][over]
    return (table_size,) * ((players - sum(last)) // table_size) + last


def side_count(table_size: int) -> int:
    return 3 if table_size == 3 else 2


def sides(table: Table) -> tuple[tuple[int, ...], ...]:
    """The players of each side, starting with the first dealer's."""
    count = side_count(len(table))
    return tuple(table[side::count] for side in range(count))


def pairs(table: Table) -> Iterator[tuple[int, int, bool]]:
    """Each two players at the table, the lower number first, and whether they are partners."""
    count = side_count(len(table))
    for (seat, one), (other_seat, other) in combinations(enumerate(table), 2):
        yield min(one, other), max(one, other), (other_seat - seat) % count == 0


def seated(round_: Round) -> list[int]:
    return [player for table in round_.tables for player in table]


def named(chart: Chart) -> set[int]:
    """Everybody who plays or sits out in some round."""
    return {player for round_ in chart for player in (*seated(round_), *round_.out)}


def renamed(chart: Chart, names: Mapping[int, int]) -> Chart:
    """The same chart with other players in the seats of those in `names`."""
    return tuple(
        Round(
            tuple(tuple(names.get(player, player) for player in table) for table in round_.tables),
            tuple(sorted(names.get(player, player) for player in round_.out)),
        )
        for round_ in chart
    )
