"""Tell from its cells what a column holds."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from league.files.absences import is_an_absence
from league.files.grids import NumberedRow
from league.files.kinds import TOTALS

ROWS_SAMPLED = 200
NUMBER = re.compile(r"[-+]?\d{1,6}(?:[.,]\d+)?")
SCORE = re.compile(r"[-−+]?\d{1,3}(?:[.,]\d+| ?½| 1/2)?")
PLACE = re.compile(r"(?i)(?:[t=#] ?-?)?(\d{1,4})(?:st|nd|rd|th|\.?[º°ª]|[.)])?[t=]?")
PHONE = re.compile(r"\+?[\d ().-]{7,}")


def cell_at(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def by_column(lines: Iterable[NumberedRow]) -> defaultdict[int, list[str]]:
    """The cells that aren't empty, by their column's index."""
    columns = defaultdict[int, list[str]](list)
    for _number, cells in lines:
        for at, cell in enumerate(cells):
            if cell:
                columns[at].append(cell)
    return columns


def mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def number_in(cell: str) -> float | None:
    """As evidence of what a row or column is. `Row` reads the scores that are stored."""
    if cell.isascii() and cell.isdecimal() and len(cell) < 7:
        return float(cell)
    text = re.sub(" ?½| 1/2", ".5", cell).replace("−", "-")
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def are_scores(cells: Sequence[str]) -> bool:
    return mostly([cell for cell in cells[:ROWS_SAMPLED] if not is_an_absence(cell)], SCORE.fullmatch)


def are_names(cells: Sequence[str]) -> bool:
    def is_a_name(cell: str) -> bool:
        is_a_night = re.search(r"\d", cell) and TOTALS.column_for(cell).startswith(("day", "week", "game"))
        return bool(re.search(r"[^\W\d_]{2}", cell)) and not (is_a_night or re.search(r"@|^\d\S*$", cell))

    return mostly(cells[:ROWS_SAMPLED], is_a_name)


def are_places(cells: Sequence[str]) -> bool:
    """They count up from 1, perhaps with ties, and may begin again for another division."""
    places = [int(found[1]) for cell in cells if (found := PLACE.fullmatch(cell))]
    return (
        2 * len(places) > len(cells)
        and places[0] == 1
        and all(one <= other <= at or other == 1 for at, (one, other) in enumerate(pairwise(places), 2))
    )


def letter_of(at: int) -> str:
    """A column's name in a spreadsheet program."""
    return (letter_of(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)
