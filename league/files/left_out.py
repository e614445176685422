"""The rows, columns and sheets that an import passes over."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from league.files.cell_contents import letter_of
from league.files.grids import NumberedRow

LONGEST_QUOTE = 50
RULED = re.compile(r"[-–—_=*.:+ ]+")


class Why(Enum):
    ABOVE = gettext_noop("It is above the headings.")
    REPEATED = gettext_noop("It repeats the headings.")
    SUBHEADING = gettext_noop("It looks like a subheading.")
    REMARK = gettext_noop("It looks like a title or a note.")
    SUMMARY = gettext_noop("It looks like a summary of other rows.")
    TOLD = gettext_noop("You said that it isn't a player.")
    NO_SCORE = gettext_noop("It has no score.")
    UNUSED = gettext_noop("Nothing in it is used.")
    WORKED_OUT = gettext_noop("Upcard works such figures out for itself.")
    UNKNOWN = gettext_noop("If it holds scores, give it a heading such as Game 3, Week 3 or Total.")
    TOO_WIDE = gettext_noop("So are all after it, as only 300 columns are read.")
    OTHER_SHEET = gettext_noop("If it holds players or results that the rest lacks, import it by itself.")
    NO_RESULTS = gettext_noop("No results were found in it.")
    HIDDEN = gettext_noop("It is hidden. To bring it in, unhide it in your spreadsheet program.")


@dataclass(frozen=True)
class LeftOut:
    """`row` is where it begins. A `column` is given by its letter. With no `words`, it is a whole `sheet`."""

    row: int
    words: str
    why: Why
    may_hold_results: bool = False
    column: str = ""
    sheet: str = ""

    @property
    def place(self) -> str:
        if not self.words:
            return _("Sheet “{name}”").format(name=self.sheet)
        words = _("Column {number}") if self.column else _("Row {number}")
        return f"{self.sheet}, " * bool(self.sheet) + words.format(number=self.column or self.row)

    @property
    def reason(self) -> str:
        return _(self.why.value)

    @property
    def warning(self) -> str:
        words = (
            _("Row {row}: column {column}, “{text}”, is left out. {reason}")
            if self.column
            else _("Row {row}: “{text}” is left out. {reason}")
            if self.words
            else _("Row {row} and on: the sheet “{text}” is left out. {reason}")
        )
        return words.format(
            row=self.row, column=self.column, text=self.words or self.sheet, reason=self.reason
        )


def first_words(cells: Sequence[str]) -> str:
    text = " · ".join([cell for cell in cells if cell][:4])
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE].rstrip(' ·')}…"


def is_a_ruled_line(cells: Sequence[str]) -> bool:
    return bool(RULED.fullmatch("".join(cells)))


def row_left_out(line: NumberedRow, why: Why, may_hold_results: bool = False) -> LeftOut:
    return LeftOut(line[0], first_words(line[1]), why, may_hold_results)


def column_left_out(row: int, at: int, cells: Sequence[str], why: Why, may_hold_results: bool) -> LeftOut:
    return LeftOut(row, first_words(cells), why, may_hold_results, letter_of(at))


def warnings_of(left_out: Iterable[LeftOut]) -> list[str]:
    return [each.warning for each in left_out if each.may_hold_results]


def warnings_besides(left_out: Sequence[LeftOut], warnings: Iterable[str]) -> list[str]:
    """For a page that lists what is left out. A warning may have its sheet's name before it."""
    told = {
        text
        for each in left_out
        if each.may_hold_results
        for text in (each.warning, f"{each.sheet}: {each.warning}")
    }
    return [warning for warning in warnings if warning not in told]
