"""When each night of a file was: by the date that it gives, or counted in weeks."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from django.utils import timezone
from django.utils.translation import gettext as _

from league.files.date_texts import MONTH_NAMES, has_a_date, month_in
from league.files.dates import Cell, settle_dates
from league.files.parts import Label, Part, When
from league.files.problems import Ambiguous, Problems
from league.files.readings import Reading
from league.files.years import Clues

A_WEEK = datetime.timedelta(weeks=1)
MOST_MONTHS_APART = 5


def date_parts(parts: list[Part], reading: Reading, titled: Sequence[int], warnings: list[str]) -> None:
    """Set each one's `when`. A night of several days takes its first. Sheets that say nothing are weeks."""
    if not any(part.labels for part in parts):
        for part in parts:
            part.labels = [Label(1, week=part.sheet + 1)] if part.name else []
    dates = _written_dates(parts, reading, titled, warnings)
    for part in parts:
        date = min((dates[part.sheet, part.name, each] for each in part.labels if each.date), default=None)
        part.when = When(date, part.labels[0].week if part.labels else None)
    _count_weeks(parts, reading, warnings)
    _place_the_rest(parts, warnings)
    # A number that stands for two dates, as in each half of a season, can't tell which night is meant.
    uses = Counter(week for _date, week in {part.when[:2] for part in parts})
    for part in parts:
        if uses[part.when.week] > 1:
            part.when = part.when._replace(week=None)


def on_the_given_date(part: Part, reading: Reading) -> When:
    """For a file of one night. It keeps its week, unless the season has that week at another date."""
    week = part.labels[0].week if part.labels else None
    fits = week and (not reading.week_1 or reading.week_1 + (week - 1) * A_WEEK == reading.date)
    return When(week=week if fits else None)


def one_for_each_date(parts: list[Part]) -> list[Part]:
    """Rows whose date is written in two ways are one night. Two columns or two sheets are a slip."""
    nights: dict[tuple[str, datetime.date | None], Part] = {}
    for part in (part for part in parts if part.is_played):
        if not (other := nights.get(key := (part.title, part.when.date))):
            nights[key] = part
        elif other.sheet != part.sheet:
            raise Problems([_("Two sheets hold the same date. Correct one, or import one sheet at a time.")])
        elif part.name:
            words = _("Row {row}: “{one}” and “{other}” would both be {date}. Give each its own date.")
            said = {"one": other.name[:40], "other": part.name[:40], "date": part.when.date}
            raise Problems([words.format(row=part.labels[0].row, **said)])
        else:
            nights[key] = replace(other, rows=sorted(other.rows + part.rows, key=lambda row: row.number))
    return [*nights.values(), *(part for part in parts if not part.is_played)]


def _written_dates(
    parts: list[Part], reading: Reading, titled: Sequence[int], warnings: list[str]
) -> dict[tuple[int, str, Label], datetime.date]:
    written = [(part, label) for part in parts for label in part.labels if label.date]
    keys = list(dict.fromkeys((part.sheet, part.name, label) for part, label in written))
    played = {(part.sheet, part.name, label) for part, label in written if part.is_played}
    # A sheet that is sorted by name or by event says nothing of which date came first.
    is_mixed = any(
        one.sheet == other.sheet and not one.name and one.rows[-1].number > other.rows[0].number
        for one, other in pairwise(parts)
    )
    unplayed = {at for at, key in enumerate(keys) if key not in played}
    clues = Clues(reading.date, reading.season_dates, unplayed=unplayed, in_order=not is_mixed, titled=titled)
    cells = [(label.date, label.row) for _sheet, _name, label in keys]
    months = _as_months(cells, reading)
    dates = settle_dates(months or cells, reading.date_order, clues, reading.answer_to)
    if months:
        dates = tuple(_night_of_the_month(date, reading) for date in dates)
        words = _("Row {row}: “{text}” is taken to be {date}. To change that, write a date in its place.")
        warnings.append(words.format(row=cells[0][1], text=cells[0][0], date=dates[0]))
    return dict(zip(keys, dates, strict=True))


def _as_months(cells: list[Cell], reading: Reading) -> list[Cell]:
    """Their first days, if all are months. “Oct-25” and “Nov-25” may be, as they would follow closely."""
    months = [month for text, _row in cells if (month := month_in(text))]
    if not cells or len(months) < len(cells):
        return []
    if any(has_a_date(text) for text, _row in cells):
        counted = sorted({12 * (each.year or 0) + each.month for each in months})
        steps = [later - earlier for earlier, later in pairwise(counted)]
        if not steps or max(steps) > MOST_MONTHS_APART or counted[0] > 12 * (timezone.localdate().year + 1):
            return []
        question = _("Row {row}: is “{text}” a month and its year, or a day?")
        ways = {"months": _("A month and its year"), "days": _("A day of the month")}
        asked = Ambiguous(question.format(row=cells[0][1], text=cells[0][0]), "months", ways)
        if reading.answer_to(asked) == "days":
            return []
    return [
        (f"1 {MONTH_NAMES[each.month - 1][:3]} {each.year or ''}", row)
        for each, (_text, row) in zip(months, cells, strict=True)
    ]


def _night_of_the_month(first: datetime.date, reading: Reading) -> datetime.date:
    """The one that the season has, or the date that is given, or else the first day."""
    known = {date for date in reading.season_dates if date.replace(day=1) == first}
    given = reading.date if reading.date and reading.date.replace(day=1) == first else first
    return known.pop() if len(known) == 1 else given


def _count_weeks(parts: list[Part], reading: Reading, warnings: list[str]) -> None:
    """A week with no date counts from the nearest week that has one, or else from week 1."""
    dated = {part.when.week: part.when.date for part in parts if part.when.week and part.when.date}
    counted = [(part, part.when.week) for part in parts if part.when.week and not part.when.date]
    if counted and not dated:
        last = max((week for part, week in counted if part.is_played), default=1)
        dated = {1: _week_1(counted[0][0].labels[0].row, last, reading, warnings)}
    for part, week in counted:
        nearest = min(dated, key=lambda other: (abs(other - week), other))
        part.when = When(dated[nearest] + (week - nearest) * A_WEEK, week, is_dated_by_week=True)


def _week_1(row: int, last_played: int, reading: Reading, warnings: list[str]) -> datetime.date:
    """As the season has it, or as given, or so that the last week with scores is today."""
    if reading.week_1 and reading.date and reading.week_1 != reading.date:
        words = _(
            "Row {row}: this season's week 1 was {date}, so the weeks count from that, not from {given}."
        )
        warnings.append(words.format(row=row, date=reading.week_1, given=reading.date))
    if first := reading.week_1 or reading.date:
        return first
    first = timezone.localdate() - (last_played - 1) * A_WEEK
    words = _("Row {row}: week 1 is taken to be {date}. To change that, give a date.")
    warnings.append(words.format(row=row, date=first))
    return first


def _place_the_rest(parts: list[Part], warnings: list[str]) -> None:
    """A column or sheet such as “Final” comes a week after the night before it, whichever way they run."""
    if not (known := [part.when.date for part in parts if part.when.date]):
        return
    way = -1 if known[0] > known[-1] else 1
    before = next(at for at, part in enumerate(parts[::way]) if part.when.date)
    date = known[::way][0] - (before + 1) * A_WEEK
    for part in parts[::way]:
        date = part.when.date or date + A_WEEK
        if part.name and not part.when.date:
            part.when = When(date)
            words = _("Row {row}: “{text}” is taken to be {date}. To change that, write a date in its place.")
            row = part.labels[0].row if part.labels else 1
            warnings += [words.format(row=row, text=part.name[:40], date=date)] * part.is_played
