"""How one sheet is taken: its headings, the rows below them, and what is left out."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, zip_longest

from django.utils.translation import gettext as _

from games.rules.wording import listed
from league.files.captions import captions_among, years_in
from league.files.cell_contents import SCORE, are_places, are_scores, by_column, cell_at
from league.files.cells import fill_merged_cells, refuse_errors
from league.files.grids import Grid, NumberedRow
from league.files.kinds import CARDS, GAMES, RESULTS, TOTALS, Kind
from league.files.labels import label_of
from league.files.left_out import LeftOut, Why, column_left_out, row_left_out, warnings_of
from league.files.problems import Problems, chained
from league.files.readings import Reading
from league.files.remarks import remarks_among
from league.files.rows import Row
from league.files.score_columns import holds_no_scores, is_a_night, is_worked_out
from league.files.texts import MOST_COLUMNS
from league.files.totals_rows import Sifted, TotalsSifter
from league.names import name_key

MOST_ROWS_OF_TITLE = 4


@dataclass(frozen=True)
class Layout:
    """`columns` has each one's meaning, or is empty for one that is passed over.

    `at` is the headings' index among the grid's lines, or -1 where there are none. Doubts about its rows are
    put to the `reading`, under keys that begin with `prefix`.
    """

    grid: Grid
    kind: Kind
    at: int
    columns: list[str]
    reading: Reading = field(default_factory=Reading, compare=False)
    prefix: str = ""

    @property
    def fits(self) -> bool:
        return self.kind.is_met_by(self.columns)

    @property
    def headings(self) -> list[str]:
        cells = self.grid.lines[self.at][1] if self.at >= 0 else []
        return [*cells, *[""] * (len(self.columns) - len(cells))]

    @property
    def mark(self) -> str:
        """The same for files under the same headings. It is kept in their place, as they may hold names."""
        return mark_of(self.grid.lines[self.at][1]) if self.at >= 0 else ""

    @property
    def examples(self) -> list[str]:
        """A few of each column's cells."""
        lines = [cells for _number, cells in self.grid.lines[self.at + 1 : self.at + 4]]
        return [
            " · ".join(cells[at][:30] for cells in lines if cells[at:] and cells[at])
            for at in range(len(self.columns))
        ]

    @cached_property
    def left_out(self) -> list[LeftOut]:
        """Every column and row that nothing is taken from."""
        if not self.fits:
            return []
        rows = sorted([*self._above_the_headings(), *self._sifted.left_out], key=lambda each: each.row)
        return [*self._columns_left_out(), *(each for each in rows if each.row not in self.captions)]

    @cached_property
    def captions(self) -> dict[int, str]:
        """By row, the titles that date the rows below them, where no column or sheet's name does."""
        has_dates = any(column in ("date", "week") or is_a_night(column) for column in self.columns)
        if has_dates or self.kind not in RESULTS or not self.has_rows:
            return {}
        kept = {number for number, _cells in self._sifted.kept}
        first, last = min(kept), max(kept)
        found = captions_among(line for line in self.grid.lines if line[0] < last and line[0] not in kept)
        if all(number < first for number in found):
            return {} if is_named_as_a_night(self.grid.name) else dict([*found.items()][-1:])
        return found

    @property
    def years(self) -> tuple[int, ...]:
        """Those in its title, or in its sheet's name."""
        titles = [cell for _number, cells in self.grid.lines[: max(self.at, 0)] for cell in cells]
        return years_in([*titles, *self.headings[:1], self.grid.name])

    @property
    def kept(self) -> list[NumberedRow]:
        return self._sifted.kept

    @property
    def has_rows(self) -> bool:
        return self.fits and bool(self._sifted.kept)

    def rows(self, warnings: list[str]) -> list[Row]:
        """Without those that are `left_out`, which are warned of if they may hold results."""
        self._check()
        refuse_errors(self.grid, self.columns, self.at, {each.row for each in self._sifted.left_out})
        self.reading.asked.update({question.key: question for question in self._sifted.questions})
        for question in self._sifted.questions:
            self.reading.answer_to(question)
        warnings += warnings_of(self.left_out)
        rows = []
        for number, cells in self._sifted.kept:
            if len(self.columns) == 1 < len(cells):
                cells = [self.grid.joiner.join(filter(None, cells))]
            named = zip_longest(self.columns, cells, fillvalue="")
            rows.append(Row(number, {column: cell for column, cell in named if column}))
        if not rows:
            words = (
                _("Row {row}: the file has no score in it.")
                if self.kind is TOTALS and self._sifted.left_out
                else _("There is nothing below the headings in row {row}. Check that this is the right file.")
            )
            raise Problems([words.format(row=self.grid.lines[max(self.at, 0)][0])])
        for row in rows if self.captions else ():
            above = max((number for number in self.captions if number < row.number), default=0)
            row.cells["date"] = self.captions.get(above, "")
        for row in rows:
            if row.text("event").isdecimal() and len(row.text("event")) < 4:
                row.cells["event"] = (
                    f"{self.headings[self.columns.index('event')]} {row.text('event')}".strip()
                )
        _fill_down_rounds(rows)
        fill_merged_cells(rows, self.grid, self.columns)
        return rows

    @cached_property
    def _sifted(self) -> Sifted:
        lines = self.grid.lines[self.at + 1 :]
        if self.kind is TOTALS:
            return TotalsSifter(self.columns, self.headings, self.reading.answers, self.prefix).sift(lines)
        headings = self.grid.lines[self.at][1] if self.at >= 0 else []
        remarks = remarks_among(lines, self.kind, self.columns, headings)
        numbers = {each.row for each in remarks}
        return Sifted([line for line in lines if line[0] not in numbers], remarks)

    def _above_the_headings(self) -> list[LeftOut]:
        def may_hold_results(cells: list[str]) -> bool:
            words = [cell for cell in cells if cell and not SCORE.fullmatch(cell)]
            if words and label_of(words[0]).is_whole:
                return False
            return self.at > MOST_ROWS_OF_TITLE or bool(words and any(map(SCORE.fullmatch, cells)))

        above = self.grid.lines[: max(self.at, 0)]
        return [row_left_out(line, Why.ABOVE, may_hold_results(line[1])) for line in above]

    def _columns_left_out(self) -> list[LeftOut]:
        """A single column takes in the cells beside it, as a name may have a comma."""
        held, found = by_column(self._sifted.kept), []
        row, headings = self.grid.lines[max(self.at, 0)][0], self.headings
        for at in range(max([len(headings), *(at + 1 for at in held)]) if self.columns[1:] else 0):
            heading, cells = cell_at(headings, at), held[at]
            if at in self._sifted.empty:
                cells = [cell_at(each, at) for _number, each in self.grid.lines[self.at + 1 :]]
                found.append(column_left_out(row, at, [heading, *cells], Why.NO_SCORE, False))
            elif not (cell_at(self.columns, at) or self._is_said_to_be_a_night(at)) and (heading or cells):
                found.append(column_left_out(row, at, [heading, *cells], *self._why_unused(heading, cells)))
        if self.grid.cut_off:
            found.append(column_left_out(row, MOST_COLUMNS, [self.grid.cut_off], Why.TOO_WIDE, True))
        return [each for each in found if each.words]

    def night_key(self, at: int) -> str:
        """Of the question whether a column with no date is a night."""
        return f"{self.prefix}night-{at + 1}"

    def _is_said_to_be_a_night(self, at: int) -> bool:
        return self.reading.answers.get(self.night_key(at)) == "night"

    def _why_unused(self, heading: str, cells: list[str]) -> tuple[Why, bool]:
        """Also whether the column may hold results."""
        if self.kind not in RESULTS:
            return Why.UNUSED, False
        meaning = self.kind.column_for(heading)
        is_a_total = meaning == "total" or "total" in name_key(heading)
        if is_worked_out(heading) or (is_a_total and any(map(is_a_night, self.columns))):
            return Why.WORKED_OUT, False
        if meaning.startswith("game") and self.headings.count(heading) > 1:
            return Why.UNUSED, False  # Each night has its games beside its total.
        is_unknown = are_scores(cells) and not (holds_no_scores(heading) or are_places(cells))
        return Why.UNKNOWN if is_unknown and self.kind is TOTALS and not meaning else Why.UNUSED, is_unknown

    def _check(self) -> None:
        row = self.grid.lines[max(self.at, 0) if any(self.columns) else 0][0]
        if not self.fits:
            words = _("Row {row}: the file needs a row of headings that includes {columns}. Add it.")
            missing = words.format(row=row, columns=listed(self.kind.needs[0]))
            others = {
                GAMES.key: _("For games, it includes Round, Side A, Side B, Score A and Score B."),
                CARDS.key: _("For tally cards, it includes Name and Round."),
                TOTALS.key: _("For totals, it includes Name and Total."),
            }
            if others.pop(self.kind.key, None):
                missing = " ".join([missing, *others.values()])
            if self.kind is GAMES and {"side_a", "side_b"} <= set(self.columns):
                missing += " " + _("For a list of matches, choose Matches, or give a command --matches.")
            raise Problems([missing])
        if twice := next(
            (column for column in self.columns if column and self.columns.count(column) > 1), None
        ):
            named = chained(
                f"“{heading or at}”"
                for at, (heading, column) in enumerate(zip(self.headings, self.columns, strict=True), 1)
                if column == twice
            )
            words = (
                _("Row {row}: the columns {columns} are of one night. Give it one, with its total.")
                if is_a_night(twice)
                else _("Row {row}: the columns {columns} mean the same. Remove or rename one.")
            )
            raise Problems([words.format(row=row, columns=named)])


def is_named_as_a_night(sheet: str) -> bool:
    return bool(re.match("day|week", TOTALS.column_for(sheet)))


def mark_of(headings: list[str]) -> str:
    return hashlib.sha256("\n".join(map(name_key, headings)).encode()).hexdigest()


def _fill_down_rounds(rows: list[Row]) -> None:
    """Only where every round is written just once, as merged cells leave it."""
    written = [row.text("round") for row in rows if row.text("round")]
    if written and all(one != other for one, other in pairwise(written)):
        for above, row in pairwise(rows):
            row.cells["round"] = row.text("round") or above.text("round")
