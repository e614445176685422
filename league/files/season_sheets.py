"""A sheet of totals with a column for each night."""

import datetime
import re
from collections import defaultdict

from django.utils.translation import gettext as _

from league.files.dates import read_days
from league.files.problems import Problems, noting, rows_numbered
from league.files.readings import Reading
from league.files.rows import Row
from league.files.sheets import Layout
from league.files.totals import check_sum, name_in, numbered, points_in


def is_a_season(layout: Layout) -> bool:
    return any(re.fullmatch(r"(?:day|week)\d+", column) for column in layout.columns)


def nights_in_columns(
    layout: Layout, rows: list[Row], reading: Reading, warnings: list[str]
) -> dict[datetime.date | None, list[Row]]:
    """Each night as a totals sheet of its own. Weeks count on from `first`, or else end today."""
    first, date_order = reading.date, reading.date_order
    days, weeks = numbered(layout.columns, "day"), numbered(layout.columns, "week")
    heading, at = (
        dict(zip(layout.columns, layout.headings, strict=True)),
        layout.grid.lines[max(layout.at, 0)][0],
    )
    read = read_days([heading[column] for column in days.values()], at, date_order, first)
    dates = dict(zip(days.values(), read, strict=True))
    if weeks and not first:
        first = datetime.date.today() - datetime.timedelta(weeks=max(weeks) - 1)
        words = _("Row {row}: week 1 is taken to be {date}. To change that, give a date.")
        warnings.append(words.format(row=at, date=first))
    dates |= {column: first + datetime.timedelta(weeks=week - 1) for week, column in weeks.items() if first}
    if len(set(dates.values())) < len(dates):
        raise Problems([_("Row {row}: two columns have the same date. Correct one.").format(row=at)])
    nights, problems = defaultdict[datetime.date | None, list[Row]](list), list[str]()
    for row in rows:
        with noting(problems, row.number):
            scores = {column: points_in(row, column, heading[column]) for column in dates}
            check_sum(row, list(scores.values()))
            who = {
                column: row.text(column)
                for column in ("name", "first", "last", "last2", "title", "player1", "player2")
            }
            for column, points in scores.items():
                if points is not None:
                    nights[dates[column]].append(Row(row.number, who | {"total": str(points)}))
            if all(points is None for points in scores.values()):
                words = _("{rows}: {name} has no score, and is left out.")
                warnings.append(words.format(rows=rows_numbered([row.number]), name=name_in(row)))
    if problems or not nights:
        raise Problems(problems or [_("Row {row}: the file has no score in it.").format(row=at)])
    return {date: nights[date] for date in sorted(dates.values()) if date in nights}
