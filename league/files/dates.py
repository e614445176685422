"""Read a file's dates together, as each helps to settle the others. What stays in doubt is asked."""

import datetime
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from django.utils.translation import gettext as _

from league.files.date_texts import FIRST_YEAR as FIRST_YEAR
from league.files.date_texts import LAST_YEAR as LAST_YEAR
from league.files.date_texts import LIKE_A_SCORE, ORDERS, Day, ways_to_read
from league.files.date_texts import looks_like_a_day as looks_like_a_day
from league.files.date_texts import without_time as without_time
from league.files.problems import Ambiguous, Problems
from league.files.years import (
    Clues,
    Dates,
    are_close,
    is_weekly,
    merit,
    off_their_weekdays,
    with_a_year_mended,
    with_years,
)

STORED = re.compile(r"\d{4}-\d\d-\d\d|\d{5}\b")
"""A date that a spreadsheet has interpreted."""
Cell = tuple[str, int]
"""A text, and its row."""


def read_dates(
    first_rows: Mapping[str, int], order: str, *, near: datetime.date | None = None, ahead: bool = False
) -> dict[str, datetime.date]:
    """Each text comes with its row. Without years they lie `near` a date, or else are just past.

    Those that may be `ahead`, as fixtures are, lie nearest to today instead.
    """
    cells = sorted(first_rows.items(), key=lambda cell: cell[1])
    likeliest = _readings(cells, order, Clues(near, ahead=ahead))[0] if cells else ()
    return {text: date for (text, _row), date in zip(cells, likeliest, strict=True)}


def settle_dates(cells: Sequence[Cell], order: str, clues: Clues, ask: Callable[[Ambiguous], str]) -> Dates:
    """As `read_dates`, but it asks where the years are in doubt."""
    if not cells:
        return ()
    readings = _readings(cells, order, clues)
    if len(readings) == 1 and clues.in_order:
        mended = _with_day_and_month_swapped(cells, readings[0]) or with_a_year_mended(readings[0])
        readings = [mended, *readings] if mended else readings
    if len(readings) == 1:
        return readings[0]
    by_key = {f"{min(each)}..{max(each)}": each for each in readings}
    ways = {
        key: _("From {first} to {last}").format(first=min(each), last=max(each))
        if len(set(each)) > 1
        else str(each[0])
        for key, each in by_key.items()
    }
    words = _("Row {row}: “{text}” could be {one} or {other}. Say which.")
    return by_key[ask(Ambiguous(_could_be(cells, readings[0], readings[1], words), "years", ways))]


def bare_days(cells: Sequence[str], *, are_headings: bool = False) -> list[int]:
    """Where cells such as “11-5” or “5.11” stand, if they run week by week, as scores don't.

    Those that surely `are_headings` need only lie closer together than games “1-4” and “5-8” would.
    """
    bare = {at: cell for at, cell in enumerate(cells) if LIKE_A_SCORE.fullmatch(cell)}
    ways = [ways_to_read(cell) for cell in bare.values()] if len(bare) > 1 or are_headings else []
    for order, year in product(ORDERS, (2023, 2024)):  # The weeks may span a 29 February.
        days = [own[order] for own in ways if order in own]
        clues = Clues(datetime.date(year, 3, 1), ahead=True)
        if 2 * len(days) > len(bare) and any(
            is_weekly(dates) or (are_headings and are_close(dates)) for dates in with_years(days, clues)
        ):
            return list(bare)
    return []


def _with_day_and_month_swapped(cells: Sequence[Cell], dates: Dates) -> Dates | None:
    """Where that gives a weekly beat. An American spreadsheet stores a typed 5/11 as May 11."""
    swapped = tuple(
        date.replace(month=date.day, day=date.month) if date.day <= 12 and STORED.match(text) else date
        for (text, _row), date in zip(cells, dates, strict=True)
    )
    is_better = is_weekly(swapped) and are_close(swapped) and not is_weekly(dates)
    return swapped if is_better and len(dates) > 2 else None


def not_a_date(text: str, row: int) -> str:
    return _("Row {row}: “{text}” is not a date. Write it like 2026-01-20.").format(row=row, text=text[:40])


def _could_be(cells: Sequence[Cell], ones: Dates, others: Dates, words: str) -> str:
    (text, row), one, other = next(
        each for each in zip(cells, ones, others, strict=True) if each[1] != each[2]
    )
    return words.format(row=row, text=text, one=one, other=other)


def _readings(cells: Sequence[Cell], order: str, clues: Clues) -> list[Dates]:
    """Those that remain, all with day and month in the same order."""
    written = _by_order(cells, order)
    found = {each: readings for each, days in written.items() if (readings := with_years(days, clues))}
    if not found:
        days = next(iter(written.values()))
        raise Problems(
            [not_a_date(*cell) for cell, day in zip(cells, days, strict=True) if day[:2] == (2, 29)]
        )
    merits = {each: max(merit(dates, written[each], clues) for dates in found[each]) for each in found}
    best, *others = (each for each in found if merits[each] == max(merits.values()))
    if others and found[best][0] != found[others[0]][0]:
        words = _(
            "Row {row}: “{text}” could be {one} or {other}. Say which comes first, the day or the month."
        )
        raise Ambiguous(
            _could_be(cells, found["dmy"][0], found["mdy"][0], words),
            "date_order",
            {"dmy": _("The day comes first"), "mdy": _("The month comes first")},
        )
    days, dates = written[best], found[best][0]
    words = _("Row {row}: “{text}” would be {date}, which is another day of the week. Correct it.")
    if off := [at for at in off_their_weekdays(dates, days) if not days[at].year]:
        raise Problems([words.format(row=cells[at][1], text=cells[at][0], date=dates[at]) for at in off])
    return found[best]


def _by_order(cells: Sequence[Cell], order: str) -> dict[str, list[Day]]:
    """The orders in which all can be read. One date such as 13/04/2026 settles it."""
    ways = [ways_to_read(text) for text, _row in cells]
    orders = [each for each in ORDERS if order in ("", each)]
    best = max(orders, key=lambda each: sum(each in own for own in ways))
    if bad := [not_a_date(*cell) for cell, own in zip(cells, ways, strict=True) if best not in own]:
        raise Problems(bad)
    return {each: [own[each] for own in ways] for each in orders if all(each in own for own in ways)}
