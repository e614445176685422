"""Tell from its cells what each column of a list without headings holds."""

from collections.abc import Sequence
from itertools import zip_longest

from league.files.absences import is_an_absence
from league.files.cell_contents import PHONE, ROWS_SAMPLED, are_names, by_column, mostly
from league.files.grids import Grid, NumberedRow
from league.files.kinds import PARTNERSHIPS, ROSTER, Kind


def name_columns(lines: list[NumberedRow]) -> dict[int, str]:
    """The first column of names, by index; or two, where first names and surnames stand side by side."""
    held = by_column(lines)
    fullest = max(map(len, held.values()), default=0)
    named = sorted(at for at, cells in held.items() if 2 * len(cells) > fullest and _tell_apart(cells))
    if not named:
        return {}
    is_split = named[0] + 1 in named and not mostly(held[named[0]], lambda cell: " " in cell)
    return {named[0]: "first", named[0] + 1: "last"} if is_split else {named[0]: "name"}


def _tell_apart(cells: list[str]) -> bool:
    """Whether they are names, and neither absences nor one word over and over."""
    return are_names([cell for cell in cells if not is_an_absence(cell)]) and len(set(cells)) > (
        len(cells) > 2
    )


def columns_without_headings(grid: Grid, kinds: Sequence[Kind]) -> tuple[Kind, list[str]]:
    """`kinds` holds the roster, partnerships, or both."""
    lines = [cells for _number, cells in grid.lines[:ROWS_SAMPLED]]
    held = [[cell for cell in column if cell] for column in zip_longest(*lines, fillvalue="")]
    columns = [
        "email"
        if mostly(cells, lambda cell: "@" in cell[1:])
        else "phone"
        if mostly(cells, PHONE.fullmatch)
        else ""
        for cells in held
    ]
    named = [
        at
        for at, cells in enumerate(held)
        if not columns[at]
        and 2 * len(cells) > len(lines)
        and mostly(cells, lambda cell: any(map(str.isalpha, cell)))
    ] or [0]
    are_pairs = mostly(held[named[-1]], lambda cell: " & " in cell)
    if ROSTER not in kinds or (are_pairs and PARTNERSHIPS in kinds):
        meanings = (
            ["title", "members"][-len(named) :]
            if are_pairs or len(named) == 1
            else ["player1", "player2", "player3", "player4"]
        )
        return PARTNERSHIPS, [
            dict(zip(named[-2:] if are_pairs else named, meanings, strict=False)).get(at, "")
            for at in range(len(columns))
        ]
    if grid.joiner == ", " and not any(columns):
        return ROSTER, ["name"]
    is_split = named[0] + 1 in named and not mostly(held[named[0]], lambda cell: " " in cell)
    for at, column in zip(named, ["first", "last"] if is_split else ["name"], strict=False):
        columns[at] = column
    return ROSTER, [column if column not in columns[:at] else "" for at, column in enumerate(columns)]
