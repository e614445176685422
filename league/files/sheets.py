"""The one reader: find a sheet's headings, and give the rows below them."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise, zip_longest

from django.utils.translation import gettext as _

from games.rules.wording import listed
from league.files.bare_lists import columns_without_headings
from league.files.grids import Grid, NumberedRow
from league.files.kinds import (
    CARDS,
    GAMES,
    HANDS,
    MATCHES,
    PARTNERSHIPS,
    RESULTS,
    ROSTER,
    SQUADS,
    TOTALS,
    Kind,
)
from league.files.problems import Ambiguous, Problems, chained
from league.files.rows import Row
from league.names import name_key

MOST_ROWS_ABOVE_HEADINGS, MOST_ROWS_OF_TITLE = 30, 4
A_TOTAL = re.compile(
    r"(?:grand |sub-?)?(?:totals?|totales|sum|suma|average|count)\b[\s:]*\d*(?: \w+)?|"
    r"\d+ (?:players|members|jugadores|socios)"
)
HEAD_COUNT = re.compile(
    r"(?:(?:number|no\.?) of )?(?:players|tables|attendance|jugadores|mesas|asistentes):?"
)
EVERY_SHEET = "*"
FIGURE = re.compile(r"[\d.,%\s-]*")


@dataclass(frozen=True)
class Layout:
    """How a sheet is taken. `columns` has each one's meaning, or is empty for one that is passed over.

    `at` is the headings' index among the grid's lines, or -1 where there are none.
    """

    grid: Grid
    kind: Kind
    at: int
    columns: list[str]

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

    def rows(self, warnings: list[str]) -> list[Row]:
        """Without totals, repeated headings, and remarks at the foot."""
        self._check()
        lines, headings, rows = (
            self.grid.lines[self.at + 1 :],
            self.grid.lines[self.at][1] if self.at >= 0 else [],
            [],
        )
        if self.at > MOST_ROWS_OF_TITLE:
            words = _("Row {row}: took this for the headings, and left out all that is above it.")
            warnings.append(words.format(row=self.grid.lines[self.at][0]))
        is_wide = min(map(len, self.kind.needs)) > 1
        while is_wide and len(lines) > 1 and self._ends_in_a_remark(lines):
            warnings.append(left_out(lines.pop()))
        for number, cells in lines:
            if cells == headings or _is_a_total(cells):
                continue
            if self.kind is TOTALS and HEAD_COUNT.fullmatch(name_key(cells[0] if cells else "")):
                warnings.append(left_out((number, cells)))
                continue
            if len(self.columns) == 1 < len(cells):
                cells = [self.grid.joiner.join(filter(None, cells))]
            named = {
                column: cell for column, cell in zip_longest(self.columns, cells, fillvalue="") if column
            }
            if any(named.values()):
                rows.append(Row(number, named))
        if not rows:
            words = _("There is nothing below the headings in row {row}. Check that this is the right file.")
            raise Problems([words.format(row=self.grid.lines[max(self.at, 0)][0])])
        _fill_down_rounds(rows)
        return rows

    def _ends_in_a_remark(self, lines: list[NumberedRow]) -> bool:
        """Words in the first cell alone, or sums with no label."""
        last = lines[-1][1]
        if len(last) == 1:
            return " " in last[0] or last[0].startswith("#")

        def sum_of(at: int) -> int:
            return sum(
                int(cells[at])
                for _number, cells in lines[:-1]
                if cells[at:] and cells[at].isdecimal() and len(cells[at]) < 9
            )

        return not last[0] and all(cell in ("", str(sum_of(at))) for at, cell in enumerate(last))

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
            raise Problems([missing])
        if twice := next(
            (column for column in self.columns if column and self.columns.count(column) > 1), None
        ):
            named = chained(
                f"“{heading or at}”"
                for at, (heading, column) in enumerate(zip(self.headings, self.columns, strict=True), 1)
                if column == twice
            )
            words = _("Row {row}: the columns {columns} mean the same. Remove or rename one.")
            raise Problems([words.format(row=row, columns=named)])


def mark_of(headings: list[str]) -> str:
    return hashlib.sha256("\n".join(map(name_key, headings)).encode()).hexdigest()


def _fill_down_rounds(rows: list[Row]) -> None:
    """Only where every round is written just once, as merged cells leave it."""
    written = [row.text("round") for row in rows if row.text("round")]
    if written and all(one != other for one, other in pairwise(written)):
        for above, row in pairwise(rows):
            row.cells["round"] = row.text("round") or above.text("round")


def left_out(line: NumberedRow) -> str:
    words = _("Row {row}: took “{text}” for a remark, and left it out.")
    return words.format(row=line[0], text=" ".join(filter(None, line[1]))[:60])


def _is_a_total(cells: list[str]) -> bool:
    words = [cell for cell in cells if not FIGURE.fullmatch(cell)]
    return len(words) == 1 and bool(A_TOTAL.fullmatch(words[0].lower()))


def _under_headings(grid: Grid, kind: Kind) -> Layout:
    """Of the first rows, the one that reads most like this kind's headings. Failing any, the widest."""

    def merit(layout: Layout) -> tuple[bool, int, int]:
        return layout.fits, len(set(layout.columns) - {""}), 0 if layout.fits else len(layout.columns)

    layouts = (
        Layout(grid, kind, at, _settled([kind.column_for(cell) for cell in cells]))
        for at, (_number, cells) in enumerate(grid.lines[:MOST_ROWS_ABOVE_HEADINGS])
    )
    return max(layouts, key=merit)


def _if_wanted(column: str, before: list[str], columns: list[str]) -> str:
    plain = column.removesuffix("?")
    rivals = {"name", "first", "last"} if plain in ("name", "first", "last") else {plain}
    return plain if rivals.isdisjoint(columns) and column not in before else ""


def _settled(columns: list[str]) -> list[str]:
    """What a heading means can depend on the others. A second phone number or date is passed over."""
    columns = [
        _if_wanted(column, columns[:at], columns) if column.endswith("?") else column
        for at, column in enumerate(columns)
    ]
    if "side_a" in columns:
        columns = ["" if column.startswith("member_") else column for column in columns]
    spare = ("contact", "email", "phone", "date", "week")
    columns = [
        "" if column in spare and column in columns[:at] else column for at, column in enumerate(columns)
    ]
    if {"name", "first", "last", "title", "player1"}.isdisjoint(columns):
        # Any row of scores would pass for numbered headings.
        columns = [re.sub(r"^(?:game\d+|day)$", "", column) for column in columns]
    scores = ["score_a", "score_b", "score_c"] if columns.count("scores") > 1 else ["scores"]
    if "score_a" in columns or "score_b" in columns:
        scores = [] if "score_a" in columns else ["score_a"]
    turns = {"scores": iter(scores), "day": (f"day{number}" for number in count(1))}
    instead = {"week": "" if "round" in columns else "round", "game0": ""}
    if "member_b1" not in columns:
        instead["member_a2"] = "member_b1"
    return [next(turns[column], "") if column in turns else instead.get(column, column) for column in columns]


def lay_out_nights(grids: Sequence[Grid], kinds: Sequence[Kind], sheet: str) -> list[Layout]:
    """The sheets of a workbook that has one for each night, if asked for or named by dates or weeks."""
    if len(grids) < 2 or sheet not in ("", EVERY_SHEET):
        return []
    fitting = [each for grid in grids if (each := _best_kind(grid, kinds)).fits and each.kind in RESULTS]
    dated = [each for each in fitting if re.match("day|week", TOTALS.column_for(each.grid.name))]
    return dated if len(dated) > 1 else fitting if sheet else []


def lay_out(grids: Sequence[Grid], kinds: Sequence[Kind], sheet: str = "") -> Layout:
    """The one sheet that is of one of these kinds. If none is, the nearest, which doesn't fit."""
    names = {grid.name: grid.name for grid in grids}
    chosen = [grid for grid in grids if name_key(grid.name) == name_key(sheet)] if sheet else grids
    if not chosen:
        raise Ambiguous(_("The file has no sheet called “{name}”.").format(name=sheet), "sheet", names)
    layouts = [_best_kind(grid, kinds) for grid in chosen]
    fitting = [each for each in layouts if each.fits and each.at >= 0] or [
        each for each in layouts if each.fits
    ]
    if ROSTER not in kinds:
        # Totals beside a sheet of games were worked out from it.
        fitting = [each for each in fitting if each.kind is not TOTALS] or fitting
    if len(fitting) > 1:
        ways = {each.grid.name: each.grid.name for each in fitting}
        question = _("The sheets {names} could each be meant. Say which.")
        question = question.format(names=listed([f"“{name}”" for name in ways]))
        if all(each.kind in RESULTS for each in fitting):
            ways[EVERY_SHEET] = _("Every sheet, as a night of its own")
        raise Ambiguous(question, "sheet", ways)
    return (fitting or layouts)[0]


def _best_kind(grid: Grid, kinds: Sequence[Kind]) -> Layout:
    layouts = [_under_headings(grid, kind) for kind in kinds]
    fits = {each.kind.key: each for each in layouts if each.fits}
    fitting = [each for each in fits.values() if not _gives_way(each, fits)]
    lists = [each for each in fitting if each.kind in (ROSTER, PARTNERSHIPS)]
    if fitting and fitting[0] in lists:
        return max(lists, key=lambda each: (_lists_pairs(each), each.kind is ROSTER))
    if fitting:
        return fitting[0]
    nearest = max(layouts, key=lambda each: len(set(each.columns) - {""}))
    bare = [kind for kind in kinds if kind in (ROSTER, PARTNERSHIPS)]
    if bare and len(set(nearest.columns) - {"", "email", "phone", "contact"}) < 2:
        kind, columns = columns_without_headings(grid, bare)
        return Layout(grid, kind, -1, columns)
    return nearest


def _gives_way(layout: Layout, fitting: dict[str, Layout]) -> bool:
    """Tally cards that name no partner are totals, and a total beside addresses is what someone paid."""
    columns = set(layout.columns)
    if layout.kind is SQUADS:
        return len(fitting) > 1 and columns.isdisjoint(("home", "captain", "player5"))
    if layout.kind is MATCHES:
        return len(fitting) > 1 and "date" not in columns
    if layout.kind is CARDS:
        return TOTALS.key in fitting and not any(
            re.match("partner|opponent|called", each) for each in columns
        )
    if layout.kind is TOTALS and (roster := fitting.get(ROSTER.key)):
        is_a_sum = not any(re.match("game|week|day|loners|round", each) for each in columns)
        has_addresses = bool({"email", "phone", "contact"}.intersection(roster.columns))
        return is_a_sum and has_addresses and "total" in map(name_key, layout.headings)
    return layout.kind is GAMES and "round" not in columns and HANDS.key in fitting


def _lists_pairs(layout: Layout) -> bool:
    together = (
        example
        for column, example in zip(layout.columns, layout.examples, strict=True)
        if column == "members"
    )
    return "player2" in layout.columns or any(re.search(r"&| and | y ", example) for example in together)
