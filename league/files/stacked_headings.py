"""Join a season sheet's headings that take two rows or three, such as weeks with their dates below."""

import re
from dataclasses import replace
from itertools import zip_longest

from league.files.cell_contents import SCORE, cell_at
from league.files.dates import bare_days, looks_like_a_day
from league.files.grids import Grid
from league.files.headings import MOST_ROWS_ABOVE_HEADINGS
from league.files.kinds import TOTALS
from league.files.labels import label_of
from league.files.score_columns import NAMES

DAY_OR_WEEK = re.compile(r"(?:day|week)\d*")


def with_one_row_of_headings(grid: Grid) -> Grid:
    """The joined row has the number of the upper one."""
    lines = grid.lines
    for at in range(min(len(lines) - 2, MOST_ROWS_ABOVE_HEADINGS)):
        upper, lower = lines[at][1], lines[at + 1][1]
        if (
            joined := _weeks_and_dates(upper, lower)
            or _months_and_days(upper, lower)
            or _groups(upper, lower)
        ):
            return with_one_row_of_headings(
                replace(grid, lines=[*lines[:at], (lines[at][0], joined), *lines[at + 2 :]])
            )
    return grid


def _is_a_day(cell: str) -> bool:
    return len(cell) > 2 and looks_like_a_day(cell)


def _is_a_night(cell: str) -> bool:
    return not SCORE.fullmatch(cell) and bool(DAY_OR_WEEK.fullmatch(TOTALS.column_for(cell)))


def _may_be_headings(cells: list[str]) -> bool:
    """Not if it begins with what may be a player's name."""
    return not cells[0] or bool(TOTALS.column_for(cells[0]) or label_of(cells[0]).is_sure)


def _either(upper: str, lower: str) -> str:
    """“Name” rather than the “Week” or “Date” that labels a row, and “Best 8” where the words are split."""
    known = [cell for cell in (upper, lower) if cell and TOTALS.column_for(cell) in (*NAMES, "total")]
    if any(TOTALS.column_for(cell) in NAMES for cell in known):
        return known[-1]
    words = [
        cell for cell in dict.fromkeys([upper, lower]) if TOTALS.column_for(cell) not in ("week", "date")
    ]
    return " ".join(filter(None, words))


def _weeks_and_dates(upper: list[str], lower: list[str]) -> list[str]:
    for weeks, dates in ((upper, lower), (lower, upper)):
        numbers = [cell for cell in weeks if cell.isdecimal()]
        if numbers != [str(number) for number in range(1, len(numbers) + 1)]:
            continue
        # Under a row of dates, 1 and 2 may be a player's scores.
        are_weeks = _may_be_headings(weeks) or (weeks is upper and len(numbers) > 1)
        nights = {
            at: f"Week {cell}" if cell.isdecimal() else cell
            for at, cell in enumerate(weeks)
            if (are_weeks if cell.isdecimal() else _is_a_night(cell) and not _is_a_day(cell))
        }
        bare = bare_days(dates) if nights else []
        days = {at: cell for at, cell in enumerate(dates) if at in bare or _is_a_day(cell)} if nights else {}
        if nights.keys() & days and len(days) > sum(cell.isdecimal() and len(cell) < 4 for cell in dates):
            return [
                f"{nights[at]} {days.get(at, '')}".strip() if at in nights else _either(*both)
                for at, both in enumerate(zip_longest(upper, lower, fillvalue=""))
            ]
    return []


def _months_and_days(upper: list[str], lower: list[str]) -> list[str]:
    """A month is written over its first day, or over each."""
    days = [at for at, cell in enumerate(lower) if re.fullmatch(r"\d\d?(?:st|nd|rd|th)?", cell)]
    if not days or not _may_be_headings(lower):
        return []
    joined, month = [_either(*both) for both in zip_longest(upper, lower, fillvalue="")], ""
    for at in days:
        month = cell_at(upper, at) or month
        name, _space, year = month.partition(" ")
        joined[at] = f"{lower[at]} {name} {year}".strip()
        if not (re.fullmatch(r"[^\W\d]{3,10}\.?(?: \d{4})?", month) and _is_a_day(joined[at])):
            return []
    return joined


def _groups(upper: list[str], lower: list[str]) -> list[str]:
    """A night over several columns, such as Points and Loners, is the heading of its points."""
    nights = [at for at, cell in enumerate(upper) if _is_a_night(cell)]
    below = [TOTALS.column_for(cell) for cell in lower] if nights else []
    has_words = all(cell_at(lower, at)[:1].isalpha() and not _is_a_night(cell_at(lower, at)) for at in nights)
    are_scores = any(re.match("total|game", cell_at(below, at)) for at in nights)
    is_named_below = any(column in NAMES for column in below) and not any(
        cell.isdecimal() or _is_a_night(cell) for cell in lower
    )
    are_numbered = {cell_at(lower, at) for at in nights} == {"1"} and "2" in lower and _may_be_headings(lower)
    if len({upper[at] for at in nights}) < 2 or not (
        (has_words and (are_scores or "total" in below)) or is_named_below or are_numbered
    ):
        return []
    joined = [_either(*both) for both in zip_longest(upper, lower, fillvalue="")]
    starts = [at for at, cell in enumerate(upper) if cell and (not at or cell != upper[at - 1])]
    width = len(joined)
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        if start in nights:
            # Nothing may stand over the season's total, after the last night.
            group = range(start, end or min(start + width, len(joined)))
            width = len(group)
            totals = [at for at in group if cell_at(below, at) == "total"][:1]
            games = [at for at in group if cell_at(below, at).startswith("game")]
            for at in group:
                joined[at] = upper[start] if at in (totals or games or [start]) else cell_at(lower, at)
                if not totals and at in games:
                    joined[at] += f" {below[at].replace('game', 'G')}"
    return joined
