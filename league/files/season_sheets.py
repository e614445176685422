"""A sheet of totals with a column for each night."""

import re

from django.utils.translation import gettext as _

from league.files.date_texts import has_a_date, week_in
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
    undated = {at: f"other{at}" for at in undated_nights(layout, rows, list(dated), reading)}
    for row in rows:
        row.cells.update({column: _cell(lines[row.number], at) for at, column in undated.items()})
    headings = {
        column: _cell(layout.headings, at) or str(at + 1) for at, column in sorted((dated | undated).items())
    }
    parts, problems = list[Part](), list[str]()
    for title, own in by_event(rows).items():
        nights = {
            column: Part([], [_label(text, column, top)], title, text) for column, text in headings.items()
        }
        for row in own:
            with noting(problems, row.number):
                scores = {column: points_in(row, column, text) for column, text in headings.items()}
                check_sum(row, list(scores.values()))
                who = {column: row.text(column) for column in WHO}
                for column, points in scores.items():
                    if points is not None:
                        nights[column].rows.append(Row(row.number, who | {"total": str(points)}))
                if all(points is None for points in scores.values()):
                    words = _("{rows}: {name} has no score, and is left out.")
                    warnings.append(words.format(rows=rows_numbered([row.number]), name=name_in(row)))
        parts += nights.values()
    for part in parts:
        part.is_played = has_scores(part.rows)
    if problems or not any(part.is_played for part in parts):
        raise Problems(problems or [_("Row {row}: the file has no score in it.").format(row=top)])
    return parts


def _cell(cells: list[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _label(heading: str, column: str, row: int) -> Label:
    """A remark in brackets may be the night's date, or a slip for it."""
    week = int(column.removeprefix("week")) if re.fullmatch(r"week\d+", column) else week_in(heading)
    if column.startswith("day"):
        return Label(row, heading, week)
    remark = "".join(re.findall(r"[(\[]([^)\]]*)", heading)[:1])
    is_a_date = has_a_date(remark) or (resembles_a_date(remark) and not remark.isdecimal())
    return Label(row, remark if is_a_date else "", week)
