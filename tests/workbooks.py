"""Write one sheet of typed cells in each format that a spreadsheet program saves."""

import csv
import datetime
import io
import zipfile
from dataclasses import dataclass
from xml.sax.saxutils import escape

import xlwt
from openpyxl import Workbook


@dataclass(frozen=True)
class Error:
    shown: str = "#REF!"


@dataclass(frozen=True)
class Morning:
    time: datetime.time


@dataclass(frozen=True)
class Merged:
    """It covers as many `rows` and `columns`, whose other cells are None."""

    value: object
    rows: int
    columns: int = 1


UNCALCULATED = object()
XLS_FORMATS = {datetime.time: "hh:mm", datetime.date: "d/m/yy", datetime.datetime: "d/m/yy h:mm"}


def _cells(lines):
    for row, line in enumerate(lines):
        for column, cell in enumerate(line):
            merged = cell if isinstance(cell, Merged) else Merged(cell, 1)
            if merged.value is not None:
                yield row, column, row + merged.rows - 1, column + merged.columns - 1, merged.value


def _typed(value):
    match value:
        case Merged():
            return _typed(value.value)
        case Error():
            return value.shown
        case Morning():
            return f"{_typed(value.time)} AM"
        case datetime.datetime():
            return f"{value.date()} {_typed(value.time())}"
        case datetime.time():
            return f"{value.hour}:{value.minute:02}"
    return "" if value is None else str(value)


def as_csv(lines, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(map(_typed, line) for line in lines)
    return text.getvalue().encode()


def as_tsv(lines):
    return as_csv(lines, "\t")


def as_xlsx(lines):
    sheet = (book := Workbook()).active
    for row, column, last, right, value in _cells(lines):
        cell = sheet.cell(row + 1, column + 1)
        if isinstance(value, Morning):
            cell.value, cell.number_format = value.time, "h:mm AM/PM"
        else:
            cell.value = "=9+7" if value is UNCALCULATED else getattr(value, "shown", value)
        if (last, right) != (row, column):
            sheet.merge_cells(None, row + 1, column + 1, last + 1, right + 1)
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_xls(lines):
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
    for row, column, last, right, value in _cells(lines):
        style = xlwt.easyxf(num_format_str=XLS_FORMATS.get(type(value), "General"))
        if isinstance(value, Error):
            sheet.row(row).set_cell_error(column, {"#N/A": 0x2A}.get(value.shown, value.shown))
        else:
            sheet.write(row, column, xlwt.Formula("9+7") if value is UNCALCULATED else value, style)
        if (last, right) != (row, column):
            sheet.merge(row, last, column, right)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _ods_cell(cell):
    """As LibreOffice writes it."""
    value, spans = cell, ""
    if isinstance(cell, Merged):
        value = cell.value
        spans = f'table:number-rows-spanned="{cell.rows}" table:number-columns-spanned="{cell.columns}"'
    if value is None or value is UNCALCULATED:
        return '<table:table-cell table:formula="of:=9+7"/>' if value else "<table:table-cell/>"
    match getattr(value, "time", None) if isinstance(value, Morning) else value:
        case Error():
            typed = '"string" office:string-value="" calcext:value-type="error" table:formula="of:=1/0"'
        case datetime.date() as date:
            typed = f'"date" office:date-value="{date.isoformat()}"'
        case datetime.time() as time:
            typed = f'"time" office:time-value="PT{time:%HH%MM%SS}"'
        case bool():
            typed = f'"boolean" office:boolean-value="{str(value).lower()}"'
        case int() | float():
            typed = f'"float" office:value="{value}"'
        case _:
            typed = '"string"'
    shown = f"<text:p>{escape(_typed(value))}</text:p>"
    return f"<table:table-cell office:value-type={typed} {spans}>{shown}</table:table-cell>"


def as_ods(lines):
    rows = "".join(f"<table:table-row>{''.join(map(_ods_cell, line))}</table:table-row>" for line in lines)
    table = f'<office:spreadsheet><table:table table:name="Sheet">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>")
        archive.writestr("content.xml", f"<office:body>{table}</office:body>")
    return file.getvalue()


def with_replaced(content, old, new):
    """A zipped workbook whose XML is edited."""
    before = zipfile.ZipFile(io.BytesIO(content))
    assert any(old in before.read(name) for name in before.namelist())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in before.namelist():
            archive.writestr(name, before.read(name).replace(old, new))
    return file.getvalue()


WORKBOOKS = [as_xlsx, as_xls, as_ods]
FORMATS = [as_csv, as_tsv, *WORKBOOKS]
