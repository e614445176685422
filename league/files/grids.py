"""A file's cells, from text or from a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.backups import is_a_backup
from league.files.problems import Problems
from league.files.texts import MOST_COLUMNS, MOST_ROWS, decode, refuse_if_too_large, refuse_if_too_many_rows
from league.files.workbooks.markup import Position
from league.files.workbooks.reading import read_workbook
from league.names import tidy

ROWS_SAMPLED = 50
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# A spreadsheet program hides the apostrophe that keeps such a cell from being a formula.
PROTECTED = re.compile(r"'+[=+\-@]")

NumberedRow = tuple[int, list[str]]
"""A row's number in a spreadsheet program, and its tidied cells."""


@dataclass(frozen=True)
class Grid:
    """Empty rows are left out. `joiner` puts back together a line that wasn't meant to be cut into cells.

    `merged` has the last row of each merged cell, by where it begins.
    """

    name: str
    lines: list[NumberedRow]
    joiner: str = " "
    cut_off: str = ""
    """The first cell beyond the last column that is read."""
    hidden_sheets: tuple[str, ...] = ()
    """The names of those in its workbook."""
    merged: Mapping[Position, int] = field(default_factory=dict)


def read_grids(content: bytes, warnings: list[str], encoding: str = "") -> list[Grid]:
    """One for each sheet that has something in it."""
    if is_a_backup(content):
        raise Refusal(
            "backup",
            "This is a backup of Upcard, not a spreadsheet. Restore it under Settings.",
        )
    refuse_if_too_large(len(content))
    if content.startswith(OLD_OFFICE) or (content.startswith(b"PK") and b"\x00" in content[:30]):
        grids = _of_workbook(content)
    else:
        grids = [_of_text(_one_address_a_line(decode(content, warnings, encoding)))]
    if not (grids := [grid for grid in grids if grid.lines]):
        raise Problems([_("Row 1: the file is empty. Check that this is the right file.")])
    return grids


def _grid(name: str, rows: Iterable[NumberedRow], joiner: str = " ") -> Grid:
    lines, cut_off = [], ""
    for number, row in rows:
        cells = [cell and tidy(cell) for cell in row[:MOST_COLUMNS]]
        cut_off = cut_off or next(filter(None, map(tidy, row[MOST_COLUMNS:])), "")
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith("```"):
            lines.append((number, cells))
    return Grid(name, lines, joiner, cut_off)


def _one_address_a_line(text: str) -> str:
    """For the To line of an email."""
    if not re.match(r"[^\n<]{0,200}<[^\s<>]+@[^\s<>]+>[,;][^<]{0,200}<[^\s<>]+@", text.lstrip()):
        return text
    return re.sub(r"(?<=>)[,;]\s*", "\n", re.sub(r"(?im)^\s*(?:to|b?cc|para|cco): *", "", text))


def _of_text(text: str) -> Grid:
    refuse_if_too_many_rows(sum(1 for _line in islice(re.finditer(r"\w[^\r\n]*", text), MOST_ROWS + 2)))
    sample = [line for line in text[:100_000].splitlines() if line.strip()][:ROWS_SAMPLED]
    stated = re.match(r'"?sep=(.)"?[\r\n]', text)

    def lines_cut_by(separator: str) -> float:
        """A stray semicolon in a list of names is no separator. With none at all, the comma stands."""
        cut = sum(separator in re.sub(r'"[^"]*"', "", line) for line in sample)
        return cut or 0.5 if separator == "," else cut * (separator == "\t" or 3 * cut > len(sample))

    separator = stated[1] if stated else max("\t;|,", key=lines_cut_by)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows, is_unpaired = list[NumberedRow](), text.count('"') % 2
    try:
        for number, row in enumerate(reader, 1):
            # A quotation mark left open would swallow the rows after it.
            if is_unpaired and any("\n" in cell.rstrip() for cell in row):
                raise csv.Error
            rows.append(
                (number, [cell[1:] if cell[:1] == "'" and PROTECTED.match(cell) else cell for cell in row])
            )
    except csv.Error:
        words = _("Row {row} can't be read. Look for a quotation mark left open.")
        raise Problems([words.format(row=len(rows) + 1)]) from None
    is_prose = separator == "," and not any(re.search(r",[^\s,]", line) for line in sample)
    return _grid("", rows[bool(stated) :], ", " if is_prose else " ")


def _of_workbook(content: bytes) -> list[Grid]:
    try:
        sheets = read_workbook(content)
    except Refusal:
        raise
    except Exception:  # A damaged workbook can fail in the zip, in the XML or in its reader, in many ways.
        words = _("This workbook is damaged, or has a password. Save it again as .xlsx or CSV, without one.")
        raise Problems([words]) from None
    hidden = tuple(each.name for each in sheets if each.is_hidden)
    return [
        replace(_grid(each.name, sorted(each.rows.items())), hidden_sheets=hidden, merged=each.merged)
        for each in sheets
    ]
