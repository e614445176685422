"""Read a sheet of results, whichever kind it is. One with dates may hold a whole season."""

import datetime
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.cards.checking import read_cards_night
from league.files.dates import looks_like_a_day, read_dates, read_days, without_time
from league.files.games import read_games
from league.files.hands import read_hands_night
from league.files.kinds import CARDS, GAMES, HANDS, TOTALS
from league.files.nights import Night, WrongRules
from league.files.problems import Ambiguous, Problems
from league.files.readings import Reading
from league.files.rows import Row
from league.files.season_sheets import is_a_season, nights_in_columns
from league.files.sheets import Layout
from league.files.totals import read_totals

READERS = {GAMES.key: read_games, HANDS.key: read_hands_night, TOTALS.key: read_totals}


def read_nights(layout: Layout, reading: Reading, warnings: list[str]) -> list[Night]:
    """Oldest first."""
    rules, partnerships = reading.rules, reading.partnerships
    if partnerships and layout.kind is CARDS:
        raise Refusal(
            "cards",
            "Tally cards are scored player by player. Import them without partnerships.",
            field="partnerships",
        )
    every_row, nights = layout.rows(warnings), []
    by_date = (
        nights_in_columns(layout, every_row, reading, warnings)
        if layout.kind is TOTALS and is_a_season(layout)
        else _by_date(every_row, reading.date_order, bool(reading.date), layout.kind is not HANDS)
    )
    refusals: list[Problems] = []
    for date, rows in by_date.items():
        try:
            read = READERS.get(layout.kind.key)
            night = read(rows, rules, partnerships=partnerships) if read else read_cards_night(rows, rules)
        except Problems as refusal:
            refusals.append(refusal)
            continue
        night.date = date
        nights.append(night)
        warnings += night.warnings
    hints = {each.options if isinstance(each, WrongRules) else "" for each in refusals}
    if refusals:
        is_one = len(refusals) == 1 or (len(hints) == 1 and all(hints))
        raise refusals[0] if is_one else Problems([problem for each in refusals for problem in each.problems])
    return nights


def _by_date(
    rows: list[Row], order: str, is_dated: bool, by_date_alone: bool
) -> dict[datetime.date | None, list[Row]]:
    """Dates part a file with rounds only if play begins again at round 1. An empty date is the one above."""
    by_text, text = defaultdict[str, list[Row]](list), ""
    for row in rows:
        by_text[text := without_time(row.text("date")) or text].append(row)
    has_several = sum(any(map(_is_in_round_1, some)) for some in by_text.values()) > 1
    has_several |= by_date_alone and "round" not in rows[0].cells and len(by_text) > 1
    if not has_several and (is_dated or not text):
        return {None: rows}
    dates = read_dates({text: some[0].number for text, some in by_text.items() if text or has_several}, order)
    if not has_several:
        return {min(dates.values()): rows}
    by_date: dict[datetime.date | None, list[Row]] = defaultdict(list)
    for text in sorted(by_text, key=dates.__getitem__):
        by_date[dates[text]] += by_text[text]
    return by_date


def _is_in_round_1(row: Row) -> bool:
    with suppress(Refusal):
        return row.whole_number("round") == 1
    return False


def read_sheets(layouts: list[Layout], reading: Reading, warnings: list[str]) -> list[Night]:
    """A night is dated by its sheet's name, or by its own cells, or comes a week after the one before."""
    days = [each.grid.name for each in layouts if looks_like_a_day(each.grid.name)]
    named = dict(zip(days, read_days(days, 1, reading.date_order, reading.date), strict=True))
    first = reading.date or datetime.date.today() - datetime.timedelta(weeks=len(layouts) - 1)
    dated, problems = list[tuple[datetime.date, Night]](), list[str]()
    for week, layout in enumerate(layouts):
        name, own = layout.grid.name, list[str]()
        try:
            nights = read_nights(layout, replace(reading, date=None), own)
        except (Ambiguous, WrongRules):
            raise
        except Problems as refusal:
            problems += [f"{name}: {problem}" for problem in refusal.problems]
            continue
        warnings += [f"{name}: {warning}" for warning in own]
        for night in nights:
            night.date = night.date or named.get(name) or first + datetime.timedelta(weeks=week)
            dated.append((night.date, night))
    if len({date for date, _night in dated}) < len(dated):
        problems.append(_("Two sheets hold the same date. Correct one, or import one sheet at a time."))
    if problems:
        raise Problems(problems)
    return [night for _date, night in sorted(dated, key=lambda each: each[0])]
