"""A sheet of totals with a column for each night."""

import re
from collections import defaultdict

from django.utils.translation import gettext as _

from games.rules.points import rounded
from league.files.cell_contents import cell_at
from league.files.date_texts import has_a_date, week_in
from league.files.kinds import TOTALS
from league.files.night_headings import GAME, night_and_rest
from league.files.parts import Label, Part, by_event, has_scores
from league.files.problems import Problems, noting, rows_numbered
from league.files.readings import Reading
from league.files.rows import Row
from league.files.sheets import Layout
from league.files.totals import check_sum, name_in, points_in
from league.files.undated_columns import resembles_a_date, undated_nights

NIGHT = re.compile(r"(?:day|week)\d+")
WHO = ("name", "first", "last", "last2", "title", "player1", "player2")


def is_a_season(layout: Layout) -> bool:
    return any(map(NIGHT.fullmatch, layout.columns))


def nights_in_columns(layout: Layout, rows: list[Row], reading: Reading, warnings: list[str]) -> list[Part]:
    """Each night as a totals sheet of its own."""
    top, lines = layout.grid.lines[max(layout.at, 0)][0], dict(layout.grid.lines)
    dated = {at: column for at, column in enumerate(layout.columns) if NIGHT.fullmatch(column)}
    _refuse_other_headings(layout, rows, list(dated))
    undated = {at: f"other{at}" for at in undated_nights(layout, rows, list(dated), reading)}
    for row in rows:
        row.cells.update({column: cell_at(lines[row.number], at) for at, column in undated.items()})
    headings = {
        column: cell_at(layout.headings, at) or str(at + 1)
        for at, column in sorted((dated | undated).items())
    }
    parts, problems = list[Part](), list[str]()
    for title, own in by_event(rows).items():
        nights = {
            columns: Part([], [_label(text, columns[0], top)], title, text)
            for columns, text in _by_night(headings).items()
        }
        for row in own:
            with noting(problems, row.number):
                scores = {
                    column: points_in(row, column, text, below_zero=reading.rules.goes_below_zero)
                    for column, text in headings.items()
                }
                check_sum(row, list(scores.values()))
                who = {column: row.text(column) for column in WHO}
                for columns, night in nights.items():
                    if played := [points for column in columns if (points := scores[column]) is not None]:
                        night.rows.append(Row(row.number, who | {"total": str(rounded(sum(played)))}))
                if all(points is None for points in scores.values()):
                    words = _("{rows}: {name} has no score, and is left out.")
                    warnings.append(words.format(rows=rows_numbered([row.number]), name=name_in(row)))
        parts += nights.values()
    for part in parts:
        part.is_played = has_scores(part.rows)
    if problems or not any(part.is_played for part in parts):
        raise Problems(problems or [_("Row {row}: the file has no score in it.").format(row=top)])
    return parts


def _by_night(headings: dict[str, str]) -> dict[tuple[str, ...], str]:
    """Each night's heading, by its column, or by those of its games."""
    nights = defaultdict[tuple[str, str], list[str]](list)
    for column, heading in headings.items():
        night, rest = night_and_rest(heading) if NIGHT.fullmatch(column) else (heading, "")
        nights[night, "" if GAME.fullmatch(rest) else column].append(column)
    return {tuple(columns): night for (night, _column), columns in nights.items()}


def _refuse_other_headings(layout: Layout, rows: list[Row], nights: list[int]) -> None:
    """The scores below a second row of dates are not of the first row's nights."""
    kept, headings = {row.number for row in rows}, layout.headings
    for number, cells in layout.grid.lines:
        if rows[0].number < number < rows[-1].number and number not in kept:
            own = {at: cell for at in nights if (cell := cell_at(cells, at)) not in headings[at]}
            if own and all(TOTALS.column_for(cell).startswith(("day", "week")) for cell in own.values()):
                words = _(
                    "Row {row}: other nights begin here, with “{text}”. "
                    "Put them beside the first, or in a sheet of their own."
                )
                raise Problems([words.format(row=number, text=own[min(own)][:40])])


def _label(heading: str, column: str, row: int) -> Label:
    """A remark in brackets may be the night's date, or a slip for it."""
    week = int(column.removeprefix("week")) if re.fullmatch(r"week\d+", column) else week_in(heading)
    if column.startswith("day") and (has_a_date(heading) or not week):
        return Label(row, heading, week)
    remark = "".join(re.findall(r"[(\[]([^)\]]*)", heading)[:1])
    is_a_date = has_a_date(remark) or (resembles_a_date(remark) and not remark.isdecimal())
    return Label(row, remark if is_a_date else "", week)
