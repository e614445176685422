"""A file's cells, from text or from a workbook."""

import csv
import datetime
import io
import re
import warnings as python_warnings
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, cast

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.backups import is_a_backup, pieces
from league.files.problems import Cause, Problems
from league.files.texts import decode, refuse_if_too_large
from league.names import tidy

MOST_ROWS, MOST_COLUMNS, MOST_BYTES_UNPACKED = 200_000, 300, 200 * 1024 * 1024
ROWS_SAMPLED = 50
OLD_OFFICE, STRICT = b"\xd0\xcf\x11\xe0", b"purl.oclc.org/ooxml"
EMPTY_FORMULA = re.compile(rb'<c r="([A-Z]+\d+)"(?: s="\d+"| t="n")*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')
# A spreadsheet program hides the apostrophe that keeps such a cell from being a formula.
PROTECTED = re.compile(r"'+[=+\-@]")

NumberedRow = tuple[int, list[str]]
"""A row's number in a spreadsheet program, and its tidied cells."""


@dataclass(frozen=True)
class Grid:
    """Empty rows are left out. `joiner` puts back together a line that wasn't meant to be cut into cells."""

    name: str
    lines: list[NumberedRow]
    joiner: str = " "


def read_grids(content: bytes, warnings: list[str], encoding: str = "") -> list[Grid]:
    """One for each sheet that has something in it."""
    if is_a_backup(content):
        raise Refusal(
            "backup",
            "This is a backup of Upcard, not a spreadsheet. Restore it under Settings.",
        )
    refuse_if_too_large(len(content))
    if content.startswith(OLD_OFFICE) or (content.startswith(b"PK") and b"\x00" in content[:30]):
        grids = _of_workbook(content, warnings)
    else:
        grids = [_of_text(_one_address_a_line(decode(content, warnings, encoding)))]
    if not (grids := [grid for grid in grids if grid.lines]):
        raise Problems([_("Row 1: the file is empty. Check that this is the right file.")])
    return grids


def _refuse_if_too_long(rows: int) -> None:
    if rows > MOST_ROWS + 1:
        raise Problems([_("The file has more than 200,000 rows. Split it up.")])


def _kept(rows: Iterable[tuple[int, Iterable[str]]]) -> list[NumberedRow]:
    lines = []
    for number, row in rows:
        cells = [cell and tidy(cell) for cell in islice(row, MOST_COLUMNS)]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith("```"):
            lines.append((number, cells))
    return lines


def _one_address_a_line(text: str) -> str:
    """For the To line of an email."""
    if not re.match(r"[^\n<]{0,200}<[^\s<>]+@[^\s<>]+>[,;][^<]{0,200}<[^\s<>]+@", text.lstrip()):
        return text
    return re.sub(r"(?<=>)[,;]\s*", "\n", re.sub(r"(?im)^\s*(?:to|b?cc|para|cco): *", "", text))


def _of_text(text: str) -> Grid:
    _refuse_if_too_long(sum(1 for _line in islice(re.finditer(r"\w[^\r\n]*", text), MOST_ROWS + 2)))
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
    return Grid("", _kept(rows[bool(stated) :]), ", " if is_prose else " ")


def _of_workbook(content: bytes, warnings: list[str]) -> list[Grid]:
    try:
        if content.startswith(OLD_OFFICE):
            return _of_other_workbook(content)
        archive = zipfile.ZipFile(io.BytesIO(content))
        _weigh(archive, warnings)
        is_xlsx = "xl/workbook.xml" in archive.namelist() and STRICT not in archive.read("xl/workbook.xml")
        return _of_xlsx(content) if is_xlsx else _of_other_workbook(content)
    except Refusal:
        raise
    except Exception:  # A damaged workbook can fail in the zip, in the XML or in its reader, in many ways.
        words = _("This workbook is damaged, or has a password. Save it again as .xlsx or CSV, without one.")
        raise Problems([words]) from None


def _of_xlsx(content: bytes) -> list[Grid]:
    """It is read row by row, so one stray cell in the far corner costs nothing."""
    from openpyxl import load_workbook

    with python_warnings.catch_warnings():
        python_warnings.simplefilter("ignore")  # about styles and extensions, which don't matter here
        book, grids = load_workbook(io.BytesIO(content), read_only=True, data_only=True), []
        for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
            # Some programs state a sheet's size wrongly.
            cast(Any, sheet).reset_dimensions()
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            grids.append(Grid(sheet.title, _kept((number, map(_as_text, row)) for number, row in rows)))
    return grids


def _of_other_workbook(content: bytes) -> list[Grid]:
    """.xls, .ods and Strict Open XML."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book, grids = CalamineWorkbook.from_filelike(io.BytesIO(content)), []
    for name in (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
        _refuse_if_too_long((sheet := book.get_sheet_by_name(name)).total_height)
        rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
        grids.append(Grid(name, _kept((number, map(_as_text, row)) for number, row in rows)))
    return grids


def _weigh(archive: zipfile.ZipFile, warnings: list[str]) -> None:
    """Before any cell is read."""
    if sum(part.file_size for part in archive.infolist()) > MOST_BYTES_UNPACKED:
        raise Problems([_("The workbook unpacks to more than 200 MB. Split it up.")])
    for stated in archive.infolist():
        sum(map(len, pieces(archive, stated)))  # which fails if its size is a lie
    rows = 0
    for name in (name for name in archive.namelist() if "worksheets/" in name):
        with archive.open(name) as part:
            while chunk := part.read(4_000_000):
                rows += sum(
                    b"v>" in row or b"is>" in row for row in re.split(rb"<(?:\w+:)?row[ >]", chunk)[1:]
                )
                _refuse_if_too_long(rows)
                if (cell := EMPTY_FORMULA.search(chunk)) and not any(
                    isinstance(each, Cause) for each in warnings
                ):
                    words = _(
                        "Cell {cell} has a formula with no stored value. Open the file in Excel, and save it."
                    )
                    warnings.append(Cause(words.format(cell=cell[1].decode())))


def _as_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return unescape(value)
    return "" if value is None else str(value)
