"""Cut lines such as “1. Ann Lee - 52”, as they are typed in an email, into cells."""

import re
from dataclasses import replace

from league.files.cell_contents import PLACE, SCORE, are_places
from league.files.grids import Grid
from league.files.kinds import TOTALS

LINE = re.compile(
    rf"(?P<name>\D*[^\W\d_]\)?\.??)(?: ?[:=] ?| ?[-–—]+ |[. ]{{2,}}| )"
    rf"(?P<scores>{SCORE.pattern}(?: {SCORE.pattern})*)(?i: ?(?:pts|points|puntos)\.?)?"
)
LONGEST_LINE = 200


def with_scores_apart(grid: Grid) -> Grid:
    """Only if most lines are one cell with a name and numbers. “Team 1” and “Team 2” are whole names."""
    if 2 * sum(len(cells) == 1 for _number, cells in grid.lines) <= len(grid.lines):
        return grid
    comma = ", " if grid.joiner == ", " else ","
    cut = {number: own for number, cells in grid.lines if (own := _cut(comma.join(cells)))}
    names, numbers = {own[1] for own in cut.values()}, [own[-1] for own in cut.values()]
    if 2 * len(cut) <= len(grid.lines) or len(names) < min(len(cut), 2) or are_places(numbers):
        return grid
    lines = [(number, cut.get(number) or ["", *_headings(cells)]) for number, cells in grid.lines]
    start = 0 if any(cells[0] for _number, cells in lines) else 1
    return replace(grid, lines=[(number, cells[start:]) for number, cells in lines], joiner=" ")


def _cut(line: str) -> list[str]:
    """Its place, which may be empty, its name and its scores; or nothing."""
    first, _space, rest = line.partition(" ")
    place = first if PLACE.fullmatch(first) else ""
    found = len(line) <= LONGEST_LINE and LINE.fullmatch(rest if place else line)
    if not found or TOTALS.column_for(line) or re.search(r"\d{3} \d{2,3} \d{2}", line):
        return []  # “Nov 5” and “Week 2” are titles, and a long run of digits is a phone number.
    return [place, found["name"].lstrip("-•* "), *re.split(" (?!½|1/2)", found["scores"])]


def _headings(cells: list[str]) -> list[str]:
    """“Name Score” is two."""
    words = cells[0].split()
    return (
        words
        if len(cells) == 1 and all(word.isalpha() and TOTALS.column_for(word) for word in words)
        else cells
    )
