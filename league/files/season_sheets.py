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


def nights_in_columns(
    layout: Layout, rows: list[Row], reading: Reading, warnings: list[str], key: str
) -> list[Part]:
    """Each night as a totals sheet of its own. `key` begins the keys of its questions."""
    top, lines = layout.grid.lines[max(layout.at, 0)][0], dict(layout.grid.lines)
    places = [at for at, column in enumerate(layout.columns) if NIGHT.fullmatch(column)]
    places = sorted(places + undated_nights(layout, rows, places, reading, warnings, key))
    headings = {at: "".join(layout.headings[at : at + 1]) for at in places}
    labels = {at: _label(headings[at], "".join(layout.columns[at : at + 1]), top) for at in places}
    parts, problems = list[Part](), list[str]()
    for title, own in by_event(rows).items():
        nights = {at: Part([], [labels[at]], title, headings[at] or str(at + 1)) for at in places}
        for row in own:
            cells = lines[row.number]
            with noting(problems, row.number):
                who = {column: row.text(column) for column in WHO}
                split = {at: Row(row.number, who | {"total": "".join(cells[at : at + 1])}) for at in places}
                scores = {at: points_in(split[at], "total", nights[at].name) for at in places}
                check_sum(row, list(scores.values()))
                for at in places:
                    nights[at].rows += [] if scores[at] is None else [split[at]]
                if all(points is None for points in scores.values()):
                    words = _("{rows}: {name} has no score, and is left out.")
                    warnings.append(words.format(rows=rows_numbered([row.number]), name=name_in(row)))
        parts += nights.values()
    for part in parts:
        part.is_played = has_scores(part.rows)
    if problems or not any(part.is_played for part in parts):
        raise Problems(problems or [_("Row {row}: the file has no score in it.").format(row=top)])
    return parts


def _label(heading: str, column: str, row: int) -> Label:
    """A remark in brackets may be the night's date, or a slip for it."""
    week = int(column.removeprefix("week")) if re.fullmatch(r"week\d+", column) else week_in(heading)
    if column.startswith("day"):
        return Label(row, heading or "?", week)
    remark = "".join(re.findall(r"[(\[]([^)\]]*)", heading)[:1])
    is_a_date = has_a_date(remark) or (resembles_a_date(remark) and not remark.isdecimal())
    return Label(row, remark if is_a_date else "", week)
