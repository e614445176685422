"""A workbook's sheets, with each cell as the text that someone would type for it."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, cast

from django.utils.translation import gettext as _

from league.files.backups import pieces
from league.files.error_cells import ERROR, UNCALCULATED
from league.files.problems import Problems
from league.files.texts import MOST_COLUMNS, refuse_if_too_many_rows
from league.files.workbooks.markup import Markup, Position, of_ods, of_xlsx

MOST_BYTES_UNPACKED = 200 * 1024 * 1024
STRICT = b"purl.oclc.org/ooxml"
EMPTY_RESULT = b"\x03\x00\x00\x00\x00\x00\xff\xff"
"""What .xls stores for a formula that gives empty text."""
HALF_A_SECOND = datetime.timedelta(milliseconds=500)


@dataclass(frozen=True)
class Sheet:
    """`rows` are by number, without the empty ones. `merged` is as in `Markup`. A hidden one isn't read."""

    name: str
    rows: dict[int, list[str]]
    merged: dict[Position, int]
    is_hidden: bool = False


def read_workbook(content: bytes) -> list[Sheet]:
    if not content.startswith(b"PK"):
        return list(_by_calamine(content, None))
    _weigh(archive := zipfile.ZipFile(io.BytesIO(content)))
    if "xl/workbook.xml" not in archive.namelist():
        return list(_by_calamine(content, of_ods(archive) if "content.xml" in archive.namelist() else None))
    read = _by_calamine if STRICT in archive.read("xl/workbook.xml") else _by_openpyxl
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about styles and extensions, which don't matter here
        return list(read(content, of_xlsx(archive)))


def _weigh(archive: zipfile.ZipFile) -> None:
    """Refuse a workbook that is too large, before any cell is read."""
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
                refuse_if_too_many_rows(rows)


def _by_openpyxl(content: bytes, markups: dict[str, Markup]) -> Iterator[Sheet]:
    """It reads row by row, so one stray cell in the far corner costs nothing."""
    from openpyxl import load_workbook

    def text(cell: Any) -> str:
        has_a_time = isinstance(value := cell.value, datetime.time | datetime.datetime)
        shows_am = has_a_time and bool(re.search("(?i)AM/PM|A/P", cell.number_format))
        return _as_error(value) if value and cell.data_type == "e" else _as_text(value, shows_am)

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    yield from (Sheet(each.title, {}, {}, True) for each in book.worksheets if each.sheet_state != "visible")
    for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
        # Some programs state a sheet's size wrongly.
        cast(Any, sheet).reset_dimensions()
        yield _sheet(sheet.title, (map(text, row) for row in sheet.iter_rows()), markups[sheet.title])


def _by_calamine(content: bytes, markups: dict[str, Markup] | None) -> Iterator[Sheet]:
    """.xls, .ods and Strict Open XML. Of a workbook without `markups`, calamine tells the merges."""
    from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    # Programs that can't calculate store empty text for each formula. Spreadsheet programs date their files.
    is_pending = markups is None and EMPTY_RESULT in content and not book.workbook_properties.created

    def text(value: object, shows_am: bool) -> str:
        if isinstance(value, CellError):
            return _as_error(value.value)
        return UNCALCULATED if is_pending and value == "" else _as_text(value, shows_am)

    for each in book.sheets_metadata:
        name = each.name
        if each.visible != SheetVisibleEnum.Visible:
            yield Sheet(name, {}, {}, True)
            continue
        sheet = book.get_sheet_by_name(name, load_merged_cells=markups is None)
        refuse_if_too_many_rows(sheet.total_height)
        if markups is None:
            ranges = sheet.merged_cell_ranges
            markup = Markup({(row + 1, column): last + 1 for (row, column), (last, _right) in ranges})
        else:
            markup = markups[name]
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
        rows = (
            [text(value, (number, at) in markup.mornings) for at, value in enumerate(row)]
            for number, row in enumerate(values, 1)
        )
        yield _sheet(name, rows, markup)


def _sheet(name: str, texts: Iterable[Iterable[str]], markup: Markup) -> Sheet:
    rows = {}
    for number, row in enumerate(map(iter, texts), 1):
        # Of what lies further right, the first cell is enough to tell of it.
        if any(cells := [*islice(row, MOST_COLUMNS), *islice(filter(None, row), 1)]):
            rows[number] = cells
    for (number, at), error in markup.errors.items():
        if at < MOST_COLUMNS:
            cells = rows.setdefault(number, [])
            cells += [""] * (at + 1 - len(cells))
            cells[at] = error
    refuse_if_too_many_rows(len(rows))
    return Sheet(name, rows, markup.merged)


def _as_error(text: str) -> str:
    return text if ERROR.fullmatch(text) else "#VALUE!"


def _as_text(value: object, shows_am: bool) -> str:
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return unescape(value)
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() else f"{value:.12g}"
    if isinstance(value, datetime.datetime):
        since_midnight = value - datetime.datetime.combine(value, datetime.time(), value.tzinfo)
        return f"{value.date()} {_as_clock(since_midnight, shows_am)}".removesuffix(" 0:00")
    if isinstance(value, datetime.time):
        moment = datetime.datetime.combine(datetime.date.min, value, None)
        return _as_clock(moment - datetime.datetime.min, shows_am)
    if isinstance(value, datetime.timedelta):
        return _as_clock(value, shows_am)
    return "" if value is None else str(value)


def _as_clock(since_midnight: datetime.timedelta, shows_am: bool) -> str:
    """7:30, for a cell can't tell whether that or 07:30 was typed."""
    hours, minutes = divmod((since_midnight + HALF_A_SECOND) // datetime.timedelta(minutes=1), 60)
    if shows_am and hours < 12 and (hours or minutes):
        return f"{hours or 12}:{minutes:02} am"
    return f"{hours}:{minutes:02}"
