"""A club's own seating chart: a row for each table, or a row for each round."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import seating
from games.refusal import Refusal
from league.files.byes import is_a_bye
from league.files.grids import Grid
from league.files.nights import round_of, twice_in_a_round
from league.files.problems import Ambiguous, Problems, noting
from league.files.rows import Row
from league.names import name_key
from league.who.reading import sides_members

SITTING_OUT = (
    "out",
    "bye",
    "byes",
    "sit out",
    "sits out",
    "sitting out",
    "descansa",
    "descansan",
    "descanso",
)
PARTNERS = {
    "together": gettext_noop("Partners are listed together: the first two play the last two"),
    "across": gettext_noop("It goes round the table: the first and the third are partners"),
}
AGAINST = re.compile(r"(?i)\s*(?:\bvs?\b\.?|\bversus\b|\bcontra\b|(?<=\d)vs?(?=\d))\s*")


def read_own_chart(rows: list[Row], names: Sequence[str], seats: int, first: int) -> seating.Chart:
    """Players are numbered from 1 in the order of `names`. Whoever a round doesn't seat sits out.

    The chart begins at round `first`. The file's earlier rounds are passed over.
    """
    numbers = {name_key(name): at for at, name in enumerate(names, 1)} | {
        str(at): at for at in range(1, len(names) + 1)
    }
    rounds, problems = defaultdict[int, list[tuple[int, tuple[int, ...]]]](list), list[str]()
    seen: dict[tuple[int, int], int] = {}
    for row in rows:
        with noting(problems, row.number):
            number = round_of(row)
            for table, typed in _tables(row) if number >= first else ():
                players = tuple(_player(each, numbers, len(names)) for each in typed)
                if len(players) != seats:
                    raise Refusal(
                        "seats",
                        "A table has {seats} seats, but this one lists {count}.",
                        seats=seats,
                        count=len(players),
                    )
                for player in players:
                    if (number, player) in seen:
                        raise twice_in_a_round(names[player - 1], number, seen[number, player], row.number)
                    seen[number, player] = row.number
                rounds[number].append((table, players))
    missing = [number for number in range(first, max(rounds, default=first) + 1) if number not in rounds]
    if missing and not problems:
        problems.append(
            _("Row {row}: the chart has no round {number}. Add it.").format(
                row=rows[-1].number, number=missing[0]
            )
        )
    if problems:
        raise Problems(problems)
    return tuple(
        seating.Round(
            tuple(players for _table, players in sorted(rounds[number], key=lambda each: each[0])),
            tuple(player for player in range(1, len(names) + 1) if (number, player) not in seen),
        )
        for number in sorted(rounds)
    )


def is_bare_numbers(grid: Grid) -> bool:
    lines = [" ".join(cells) for _number, cells in grid.lines]
    return all(re.fullmatch(r"[\d\s,;|.:-]+", line) and len(re.findall(r"\d+", line)) > 3 for line in lines)


def rows_of_bare_numbers(grid: Grid, seats: int, sides: int, partners: str) -> list[Row]:
    """A line is a round: perhaps its number, then table after table, and last those who sit out."""
    if seats > sides and not partners:
        raise Ambiguous(
            _("Row {row}: the chart has only numbers. Say which of a table's are partners.").format(
                row=grid.lines[0][0]
            ),
            "partners",
            {key: _(words) for key, words in PARTNERS.items()},
        )
    lines = [(number, re.findall(r"\d+", " ".join(cells))) for number, cells in grid.lines]
    is_numbered = (
        all(cells[0] == str(at) for at, (_number, cells) in enumerate(lines, 1)) and "1" in lines[0][1][1:]
    )
    rows, size = [], seats // sides
    for at, (number, cells) in enumerate(lines, 1):
        players = cells[is_numbered:]
        for table in range(len(players) // seats):
            listed = players[table * seats : (table + 1) * seats]
            if partners == "together":
                listed = [listed[side * size + lap] for lap in range(size) for side in range(sides)]
            seated = {f"player{seat}": player for seat, player in enumerate(listed, 1)}
            rows.append(Row(number, {"round": str(at), "table": str(table + 1), **seated}))
    if not rows:
        raise Problems(
            [_("Row {row}: the chart has no round {number}. Add it.").format(row=lines[0][0], number=1)]
        )
    return rows


def _tables(row: Row) -> Iterator[tuple[int, list[str]]]:
    """Each with its number, and its players clockwise."""
    for column, cell in row.cells.items():
        if cell and column.startswith("table") and column[5:]:
            sides = AGAINST.split(cell)
            yield int(column[5:]), _clockwise(sides) if len(sides) > 1 else _members(cell)
    seats = [cell for at in range(1, 7) if (cell := row.text(f"player{at}"))]
    seats = seats or _clockwise([cell for letter in "abc" if (cell := row.text(f"side_{letter}"))])
    if seats and name_key(row.text("table")) not in SITTING_OUT and not any(map(is_a_bye, seats)):
        yield row.whole_number("table") or 0, seats


def _members(side: str) -> list[str]:
    return (
        sides_members(side)
        if any(map(str.isalpha, re.sub(r"\b(and|y)\b", "", side)))
        else re.findall(r"\d+", side)
    )


def _clockwise(sides: list[str]) -> list[str]:
    members = [_members(side) for side in sides]
    if len(set(map(len, members))) > 1 and not any(map(is_a_bye, sides)):
        raise Refusal("sides", "The sides are not the same size. Check them.")
    return [name for lap in zip_longest(*members) for name in lap if name]


def _player(typed: str, numbers: Mapping[str, int], count: int) -> int:
    if player := numbers.get(re.sub(r"[.,]0+$", "", name_key(typed))):
        return player
    raise Refusal(
        "who",
        "“{name}” is nobody in this event. Use a name from its list, or a number from 1 to {count}.",
        name=typed[:40],
        count=count,
    )
