"""Dates as spreadsheets write them. A day and a month that could change places are never guessed."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress

from django.utils.translation import gettext as _

from league.files.problems import Ambiguous, Problems
from league.names import alphabetical

MONTHS = [
    *("jan ene", "feb", "mar", "apr abr", "may", "jun"),
    *("jul", "aug ago", "sep set", "oct", "nov", "dec dic"),
]
EXCELS_DAY_0 = datetime.date(1899, 12, 30)
FIRST_YEAR, LAST_YEAR = 1900, 2200
A_MONTH = rf"(?:{'|'.join(' '.join(MONTHS).split())})[a-z]*\.?"
WITHOUT_A_YEAR = re.compile(rf"\d\d?(?:[ -]| de )?{A_MONTH}|{A_MONTH}[ -]?\d\d?|\d\d?/\d\d?")


def without_time(text: str) -> str:
    return re.sub(r"[T ,]+\d{1,2}:\d\d.*", "", text)


def _readings(text: str) -> dict[str, datetime.date]:
    """By order: dmy or mdy. One that can be read only one way is the same under both."""
    numbers = re.findall(r"\d{1,8}", text)
    words = re.findall("[a-z]{3,}", alphabetical(text))
    months = [at for word in words for at, names in enumerate(MONTHS, 1) if word[:3] in names.split()]
    if re.fullmatch(r"\d{5}(\.0+)?", text):
        return dict.fromkeys(("dmy", "mdy"), EXCELS_DAY_0 + datetime.timedelta(int(numbers[0])))
    if re.fullmatch(r"\d{8}", text):
        numbers = [text[:4], text[4:6], text[6:]]
    if months and len(numbers) == 2:
        day, year = sorted(numbers, key=lambda number: len(number) == 4)
        ways = dict.fromkeys(("dmy", "mdy"), (year, str(months[-1]), day))
    elif len(numbers) != 3:
        return {}
    elif len(numbers[0]) == 4:
        ways = dict.fromkeys(("dmy", "mdy"), (numbers[0], numbers[1], numbers[2]))
    else:
        ways = {"dmy": (numbers[2], numbers[1], numbers[0]), "mdy": (numbers[2], numbers[0], numbers[1])}
    found = {}
    for order, (year, month, day) in ways.items():
        century = 0 if len(year) > 2 else 2000 if int(year) < 70 else 1900
        with suppress(ValueError):
            if (
                FIRST_YEAR
                <= (date := datetime.date(century + int(year), int(month), int(day))).year
                <= LAST_YEAR
            ):
                found[order] = date
    return found


def read_dates(first_rows: Mapping[str, int], order: str) -> dict[str, datetime.date]:
    """Each text comes with its row. One date such as 13/04/2026 settles the order for all."""
    readings = {text: _readings(text) for text in first_rows}
    words = _("Row {row}: “{text}” is not a date. Write it like 2026-01-20.")
    orders = [each for each in ("dmy", "mdy") if order in ("", each)]
    best = max(orders, key=lambda each: sum(each in ways for ways in readings.values()))
    if bad := [text for text, ways in readings.items() if best not in ways]:
        raise Problems([words.format(row=first_rows[text], text=text[:40]) for text in bad])
    if all(each in ways for ways in readings.values() for each in orders):
        for text, ways in readings.items():
            if len({ways[each] for each in orders}) > 1:
                question = _(
                    "Row {row}: “{text}” could be {one} or {other}. "
                    "Say which comes first, the day or the month."
                )
                raise Ambiguous(
                    question.format(row=first_rows[text], text=text, one=ways["dmy"], other=ways["mdy"]),
                    "date_order",
                    {"dmy": _("The day comes first"), "mdy": _("The month comes first")},
                )
    return {text: ways[best] for text, ways in readings.items()}


def looks_like_a_day(text: str) -> bool:
    return len(text) < 40 and bool(
        WITHOUT_A_YEAR.fullmatch(alphabetical(text)) or _readings(without_time(text))
    )


def read_days(texts: list[str], row: int, order: str, near: datetime.date | None) -> list[datetime.date]:
    """Headings or sheets' names, in order. Without years they start in that of `near`, or are just past."""
    today = datetime.date.today()
    yearless = {text for text in texts if WITHOUT_A_YEAR.fullmatch(alphabetical(text))}
    # A leap year has every day.
    whole = [f"{text} 2000" if text in yearless else without_time(text) for text in texts]
    read = read_dates(dict.fromkeys(whole, row), order)

    def starting_in(year: int) -> list[datetime.date]:
        dates: list[datetime.date] = []
        for text, date in zip(texts, map(read.__getitem__, whole), strict=True):
            if text in yearless:
                year += bool(dates) and date.month < dates[-1].month
                date = datetime.date(year, date.month, 1) + datetime.timedelta(date.day - 1)
            dates.append(date)
        return dates

    dates = starting_in((near or today).year)
    return starting_in(today.year - 1) if dates and not near and dates[0] > today else dates
