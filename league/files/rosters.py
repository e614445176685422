"""A roster or a list of partnerships."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules.wording import listed
from league.files.cell_contents import are_names, are_scores
from league.files.kinds import ROSTER, TOTALS
from league.files.problems import Problems, noting
from league.files.rows import Row
from league.files.sheets import Layout
from league.names import alphabetical, checked_name, name_key
from league.who.reading import has_surnames_first, members_named, people_on

ROWS_OF_TITLE = 5
SCORES = re.compile(r"(?:game|round|score|points|total|partida|ronda|puntos)\b")
SMALL_NUMBERS = re.compile(r"-?\d{1,3}(?: · -?\d{1,3})+")
CONTACT_AFTER_A_NAME = re.compile(r"(?<=\D )[<(]?(?:[^\s,;]+@[^\s,;>)]+|\+?\(?\d{3}[\d ().-]{3,}\d)[>)]?$")


@dataclass(frozen=True)
class Listed:
    """One player or, with a `title` or several `names`, one partnership."""

    row: int
    names: list[str]
    title: str = ""
    contact: str = ""
    retired: bool = False


def read_roster(layout: Layout, warnings: list[str], members: Container[str] = ()) -> list[Listed]:
    """A cell that is one of the `members`, who are given by key, is taken whole."""
    found, problems = list[Listed](), list[str]()
    rows = layout.rows(warnings)
    _refuse_players_across(layout)
    names_in = partial(
        people_on,
        surname_first=has_surnames_first(row.name for row in rows),
        members=members,
        in_a_file=True,
        commas=layout.at < 0,
    )
    for row in rows:
        _drop_shortened_numbers(row, warnings)
        with noting(problems, row.number):
            found += _players(row, names_in(row.name)) if layout.kind is ROSTER else [_partnership(row)]
    if problems or not found:
        raise Problems(
            problems or [_("Row 1: the file has no name in it. Check that this is the right file.")]
        )
    if scores := _columns_of_scores(layout):
        words = _(
            "Row {row}: only the names are taken, not {columns}. To keep the scores, import it as results."
        )
        warnings.append(words.format(row=layout.grid.lines[max(layout.at, 0)][0], columns=listed(scores[:4])))
    if layout.at < 0 and all(re.search(r"\D,? -?[1-9]\d{0,2}$", " ".join(each.names)) for each in found):
        words = _(
            "Row {row}: every name ends in a number. If those are scores, give them a column headed Total."
        )
        warnings.append(words.format(row=found[0].row))
    if layout.at < 0 and len(taken := [column for column in layout.columns if column]) > 1:
        words = _("Row {row}: there are no headings, so the columns were taken for {columns}.")
        warnings.append(words.format(row=found[0].row, columns=listed(taken)))
    return found


def _refuse_players_across(layout: Layout) -> None:
    """A season with a row for each night would give players called “Date” and “Nov 5”."""
    for (number, cells), (_next, below) in pairwise(layout.grid.lines[:ROWS_OF_TITLE]):
        is_a_corner = layout.at < 0 and TOTALS.column_for(cells[0]) in ("date", "week")
        if is_a_corner and are_names(cells[1:]) and are_scores(below[1:]):
            words = _(
                "Row {row}: the players run across the top. Give each a row instead: "
                "copy the cells, and choose Paste Special, then Transpose."
            )
            raise Problems([words.format(row=number)])


def _columns_of_scores(layout: Layout) -> list[str]:
    """Those that are passed over, and have a score's heading or else small numbers after the names."""
    first_used = next(at for at, column in enumerate(layout.columns) if column)
    return [
        heading or _("column {number}").format(number=at + 1)
        for at, (heading, example) in enumerate(zip(layout.headings, layout.examples, strict=True))
        if not layout.columns[at]
        if SCORES.match(alphabetical(heading)) or (at > first_used and SMALL_NUMBERS.fullmatch(example))
    ]


def _drop_shortened_numbers(row: Row, warnings: list[str]) -> None:
    """A spreadsheet saves a long number as it shows it, such as 4.91511E+12."""
    words = _(
        "Row {row}: the phone number “{text}” has lost digits, and is left out. "
        "Import the workbook itself instead of a CSV, or type the number in."
    )
    for column in ("contact", "phone"):
        if found := re.fullmatch(r"(\d)(?:[.,](\d+))?[Ee]\+(\d\d?)", row.text(column)):
            is_whole = len(found[2] or "") == int(found[3])
            row.cells[column] = found[1] + (found[2] or "") if is_whole else ""
            warnings += [] if is_whole else [words.format(row=row.number, text=found[0])]


def _players(row: Row, people: list[list[str]]) -> list[Listed]:
    if not row.name or re.fullmatch(r"\S+@\S+\.\S+", row.name):
        raise Refusal("no_name", "The name is missing. Fill it in, or remove the row.")
    contacts = (
        re.sub(r"^(\d{7,})\.0+$", r"\1", row.text(column)) for column in ("contact", "email", "phone")
    )
    contact = ", ".join(filter(None, contacts))[:200]
    if trailing := CONTACT_AFTER_A_NAME.search(row.name):
        contact = contact or trailing[0].strip("<>")
    names = [name for each in people for name in each] or [row.name]
    return [
        Listed(row.number, [checked_name(name)], "", contact, bool(row.yes_or_no("retired")))
        for name in names
    ]


def _partnership(row: Row) -> Listed:
    title, names = row.text("title"), [name for at in range(1, 5) if (name := row.text(f"player{at}"))]
    if row.text("members") or len(names) == 1:
        names = members_named(row.text("members") or names[0])
    if len(names) not in (0, 2, 3, 4) or len(set(map(name_key, names))) < len(names) or not (names or title):
        raise Refusal(
            "members",
            "A partnership is two to four different players. Check {names}.",
            names=" & ".join(names),
        )
    return Listed(
        row.number,
        [checked_name(name) for name in names],
        title and checked_name(title),
        retired=bool(row.yes_or_no("retired")),
    )
