"""What a spreadsheet's cells mean in the columns that are used: merges hold, and errors are refused."""

import re
from collections.abc import Container, Sequence

from django.utils.translation import gettext as _

from league.files.error_cells import UNCALCULATED, is_an_error
from league.files.grids import Grid
from league.files.problems import Problems
from league.files.rows import Row

SHARED = re.compile(r"date|time|round|table|game|event|division|venue|home|title|side_[abc]")
"""The columns in which a merged cell holds for each row. A score would count twice."""
PEOPLE = re.compile(r"name|first|last2?|(?:player|partner|opponent|member_[ab])\d*")


def refuse_errors(grid: Grid, columns: Sequence[str], headings_at: int, left_out: Container[int]) -> None:
    """Among the headings and below them, but not in the rows whose numbers are `left_out`."""
    # An error for a heading may hide a night, and a list of one column takes its whole line.
    problems = [
        _problem(number, at, text)
        for index, (number, cells) in enumerate(grid.lines)
        if index >= headings_at and number not in left_out
        for at, text in enumerate(cells)
        if is_an_error(text) and (any(columns[at : at + 1]) or index == headings_at or len(columns) == 1)
    ]
    if problems:
        raise Problems(problems)


def fill_merged_cells(rows: list[Row], grid: Grid, columns: Sequence[str]) -> None:
    # Only where people have a row for each round or date is a name in two rows one person.
    has_turns = "round" in columns or "date" in columns
    for at, column in enumerate(columns) if grid.merged else ():
        if SHARED.fullmatch(column) or (has_turns and PEOPLE.fullmatch(column)):
            text, last = "", 0
            for row in rows:
                if row.number > last:
                    text, last = row.text(column), grid.merged.get((row.number, at), 0)
                row.cells[column] = text


def _problem(row: int, column: int, text: str) -> str:
    from openpyxl.utils import get_column_letter

    words = (
        _("Cell {cell} has a formula with no stored value. Open the file in Excel, and save it.")
        if text == UNCALCULATED
        else _("Cell {cell} shows the error {error}. Correct its formula, or type what belongs there.")
    )
    return words.format(cell=f"{get_column_letter(column + 1)}{row}", error=text)
