"""When each night of a file was: by the date that it gives, or counted in weeks."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from django.utils import timezone
from django.utils.translation import gettext as _

from league.files.dates import settle_dates
from league.files.parts import Label, Part, When
from league.files.problems import Problems
from league.files.readings import Reading
from league.files.years import Clues

A_WEEK = datetime.timedelta(weeks=1)


def date_parts(parts: list[Part], reading: Reading, titled: Sequence[int], warnings: list[str]) -> None:
    """Set each one's `when`. A night of several days takes its first. Sheets that say nothing are weeks."""
    if not any(part.labels for part in parts):
        for part in parts:
            part.labels = [Label(1, week=part.sheet + 1)] if part.name else []
    dates = _written_dates(parts, reading, titled)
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
    parts: list[Part], reading: Reading, titled: Sequence[int]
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
    return dict(zip(keys, settle_dates(cells, reading.date_order, clues, reading.answer_to), strict=True))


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
