"""Read from a workbook's XML what its library leaves out: merges, uncalculated formulas, and AM."""

import re
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.sax import ContentHandler, parse
from xml.sax.xmlreader import AttributesImpl

from league.files.error_cells import ERROR, UNCALCULATED

MERGE = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]{1,3}\d+):[A-Z]+(\d+)""")
FORMULA = re.compile(
    rb"<(?:\w+:)?c ([^<>]*)>\s*<(?:\w+:)?f\b[^<]*(?:</(?:\w+:)?f>\s*)?(?:<(?:\w+:)?(v|is)\b[^<>]*>([^<]*))?"
)
AM = re.compile(r"(?i)(?<![a-z])a\.?\s?m\b")
CELLS = ("table:table-cell", "table:covered-table-cell")
VALUES = {f"office:{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-")}

Position = tuple[int, int]
"""A row, from 1, and a column, from 0."""


@dataclass
class Markup:
    """Of one sheet. `merged` has the last row of each merge, by its first cell."""

    merged: dict[Position, int] = field(default_factory=dict)
    errors: dict[Position, str] = field(default_factory=dict)
    mornings: set[Position] = field(default_factory=set)


def _position(reference: bytes) -> Position:
    from openpyxl.utils import coordinate_to_tuple

    row, column = coordinate_to_tuple(reference.decode())
    return row, column - 1


def of_xlsx(archive: zipfile.ZipFile) -> dict[str, Markup]:
    """By the sheet's name. openpyxl tells of merges only if it may hold every cell in memory."""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.get("Target", "") for link in links}
    # Programs that can't calculate store 0 for each formula, and leave this request.
    is_pending = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr"))
    found = defaultdict[str, Markup](Markup)
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        part = next((parts.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
        if (path := part[1:] if part.startswith("/") else f"xl/{part}") not in archive.namelist():
            continue
        xml, markup = archive.read(path), found[sheet.attrib["name"]]
        markup.merged = {_position(first): int(last) for first, last in MERGE.findall(xml)}
        for cell in FORMULA.finditer(xml):
            attributes, tag, value = cell.groups()
            is_text = tag == b"is" or (tag and b'"str"' in attributes)
            has_value = is_text or (value and value.strip() and not (is_pending and value == b"0"))
            if not has_value and (reference := re.search(rb'\br="(\w+)"', attributes)):
                markup.errors[_position(reference[1])] = UNCALCULATED
    return found


class _OpenDocument(ContentHandler):
    def __init__(self) -> None:
        self.sheets = defaultdict[str, Markup](Markup)
        self.markup, self.row, self.column, self.rows = Markup(), 1, 0, 1
        self.cell = dict[str, str]()
        self.shown: list[str] | None = None

    def startElement(self, name: str, attributes: AttributesImpl) -> None:
        if name == "table:table":
            self.markup, self.row = self.sheets[attributes.get("table:name", "")], 1
        elif name == "table:table-row":
            self.column, self.rows = 0, int(attributes.get("table:number-rows-repeated", "1"))
        elif name in CELLS:
            self.cell, self.shown = dict(attributes.items()), None
        elif name == "text:p":
            self.shown = []

    def characters(self, content: str) -> None:
        if self.shown is not None:
            self.shown.append(content)

    def endElement(self, name: str) -> None:
        if name == "table:table-row":
            self.row += self.rows
        elif name in CELLS:
            self._note((self.row, self.column), "".join(self.shown or ()).strip())
            self.column += int(self.cell.get("table:number-columns-repeated", "1"))

    def _note(self, at: Position, shown: str) -> None:
        if rows := self.cell.get("table:number-rows-spanned"):
            self.markup.merged[at] = self.row + int(rows) - 1
        if ERROR.fullmatch(shown):
            self.markup.errors[at] = shown
        elif self.cell.get("office:value-type") in ("time", "date") and AM.search(shown):
            self.markup.mornings.add(at)
        elif "table:formula" in self.cell and self.shown is None and VALUES.isdisjoint(self.cell):
            self.markup.errors[at] = UNCALCULATED


def of_ods(archive: zipfile.ZipFile) -> dict[str, Markup]:
    """By the sheet's name."""
    with archive.open("content.xml") as content:
        parse(content, handler := _OpenDocument())
    return handler.sheets
