"""Part a sheet's rows into nights, by its columns of events, dates and weeks."""

import datetime
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.absences import is_an_absence
from league.files.date_texts import has_a_date, week_in, without_time
from league.files.dates import not_a_date
from league.files.problems import Problems
from league.files.rows import Row
from league.names import name_key

SCORES = re.compile(r"total|game\d+|scores?(?:_[abc]|\d+)?|maker")


class Label(NamedTuple):
    """What a file says of a night, and in which row. `date` is the text that holds one."""

    row: int
    date: str = ""
    week: int | None = None

    def filled_from(self, other: "Label") -> "Label":
        return Label(self.row, self.date or other.date, self.week or other.week)


class When(NamedTuple):
    date: datetime.date | None = None
    week: int | None = None
    is_dated_by_week: bool = False


@dataclass
class Part:
    """The rows of one night. One played over several days has a label for each.

    `name` is its heading, or its sheet's name where only that tells it from others.
    `title` is its event's, where the sheet has several.
    """

    rows: list[Row]
    labels: list[Label]
    title: str = ""
    name: str = ""
    sheet: int = 0
    is_played: bool = True
    when: When = field(default_factory=When)


def is_a_score(text: str) -> bool:
    """Formulas fill the nights to come with zeros."""
    return bool(text) and not re.fullmatch(r"0+(?:[.,]0+)?", text) and not is_an_absence(text)


def has_scores(rows: list[Row]) -> bool:
    return any(
        SCORES.fullmatch(column) and is_a_score(text) for row in rows for column, text in row.cells.items()
    )


def by_event(rows: list[Row]) -> dict[str, list[Row]]:
    """An empty cell is the one above. A sheet of one event has no title."""
    titles = {name_key(row.text("event")): row.text("event") for row in reversed(rows) if row.text("event")}
    if len(titles) < 2:
        return {"": rows}
    if not rows[0].text("event"):
        raise Problems([_("Row {row}: the event is missing. Fill it in.").format(row=rows[0].number)])
    events, title = defaultdict[str, list[Row]](list), ""
    for row in rows:
        events[title := titles.get(name_key(row.text("event")), title)].append(row)
    return events


def nights_in_rows(rows: list[Row]) -> list[Part]:
    """Dates and weeks part a file with rounds only if play begins again at round 1."""
    _fill_down(rows)
    parts = []
    for title, own in by_event(rows).items():
        by_cells = defaultdict[tuple[str, str], list[Row]](list)
        for row in own:
            by_cells[_cells(row)].append(row)
        groups = list(by_cells.values())
        starts = [some for some in groups if "round" not in some[0].cells or any(map(_is_in_round_1, some))]
        if len(starts) > 1:
            parts += [Part(some, [_needed_label(some[0])], title) for some in groups]
        else:
            labels = [_label(some[0]) for some in groups]
            if len({label.week for label in labels}) > 1:
                labels = [label._replace(week=None) for label in labels]
            parts.append(Part(own, [label for label in labels if label.date or label.week], title))
    return parts


def _cells(row: Row) -> tuple[str, str]:
    return row.text("date"), row.text("week")


def _fill_down(rows: list[Row]) -> None:
    """An empty date or week is the one above, unless the other has changed."""
    date = week = ""
    for row in rows:
        own_date, own_week = without_time(row.text("date")), row.text("week")
        if own_week and own_week != week:
            date, week = own_date, own_week
        elif own_date and own_date != date:
            date, week = own_date, own_week if date else week
        row.cells.update({column: text for column, text in [("date", date), ("week", week)] if text})


def _label(row: Row) -> Label:
    """Either column may hold “Week 2 (Nov 12)”."""
    date, week = _cells(row)
    number = re.fullmatch(r"#?0?([1-9]\d?)(?:[.,]0*|st|nd|rd|th|\.?[ªº])?", week)
    own = Label(row.number, "" if week_in(date) and not has_a_date(date) else date, week_in(date))
    return own.filled_from(
        Label(0, "", int(number[1])) if number else Label(0, week * has_a_date(week), week_in(week))
    )


def _needed_label(row: Row) -> Label:
    if (label := _label(row)).date or label.week:
        return label
    if "week" not in row.cells:
        raise Problems([not_a_date("", row.number)])
    words = _("Row {row}: “{text}” is not a week. Write its number, or its date.")
    raise Problems([words.format(row=row.number, text=row.text("week")[:40])])


def _is_in_round_1(row: Row) -> bool:
    with suppress(Refusal):
        return row.whole_number("round") == 1
    return False
