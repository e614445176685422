"""Give years to a season's days, which lie close together and mostly in order."""

import datetime
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise

from django.utils import timezone

from league.files.date_texts import Day

Dates = tuple[datetime.date, ...]
YEAR, LONGEST_BREAK, LONGEST_STEP = 366, 245, 35
# Every date has fallen on every weekday within so many years.
YEARS_SOUGHT = 12


@dataclass(frozen=True)
class Clues:
    """What is known of a file's dates besides how they are written.

    `near` is the date that the organizer gave, and `known` has the season's nights. `ahead` is for fixtures.
    Otherwise the days are past, but for those whose indexes are `unplayed`. `titled` has the title's years.
    """

    near: datetime.date | None = None
    known: Collection[datetime.date] = ()
    ahead: bool = False
    unplayed: Collection[int] = ()
    in_order: bool = True
    titled: Sequence[int] = ()


def with_years(days: Sequence[Day], clues: Clues) -> list[Dates]:
    """Each reading that remains, with the likeliest first."""
    if all(day.year for day in days):
        return [tuple(datetime.date(day.year or 0, day.month, day.day) for day in days)]
    found: list[Dates] = []
    for offsets in _offsets(days, clues):
        if any(day.year for day in days):
            found += _dated(days, _from_neighbours(days, offsets))
        else:
            found += _likeliest(days, offsets, clues)
    return _best(list(dict.fromkeys(found)), days, clues)


def merit(dates: Dates, days: Sequence[Day], clues: Clues) -> tuple[int, bool, int, bool]:
    """Higher for a reading that fits the weekdays, the given date, the season's nights and a weekly beat."""
    shared = len(set(dates).intersection(clues.known))
    enough = len(set(dates)) > (2 if all(day.year for day in days) else 1)
    return (
        -len(off_their_weekdays(dates, days)),
        clues.near in dates,
        shared * (shared > 1),
        enough and is_weekly(dates),
    )


def off_their_weekdays(dates: Dates, days: Sequence[Day]) -> list[int]:
    return [at for at, day in enumerate(days) if day.weekday not in (None, dates[at].weekday())]


def with_a_year_mended(dates: Dates) -> Dates | None:
    """Where dates would run on closely but for a slip of a year, as a spreadsheet makes each January."""
    if len(dates) < 3 or list(dates) in (sorted(dates), sorted(dates, reverse=True)):
        return None
    days = [Day(date.month, date.day) for date in dates]
    for offsets in _in_order(days):
        [(base, _count)] = Counter(
            date.year - at for date, at in zip(dates, offsets, strict=True)
        ).most_common(1)
        for mended in _dated(days, [base + offset for offset in offsets]):
            if mended != dates and are_close(mended):
                return mended
    return None


def _best(readings: list[Dates], days: Sequence[Day], clues: Clues) -> list[Dates]:
    """Of readings that start alike but run differently, those that fit as well as any."""
    if len({tuple(date.year - each[0].year for date in each) for each in readings}) < 2:
        return readings
    most = max(merit(each, days, clues) for each in readings)
    return [each for each in readings if merit(each, days, clues) == most]


def are_close(dates: Dates) -> bool:
    return all(0 < abs((later - earlier).days) <= LONGEST_STEP for earlier, later in pairwise(dates))


def is_weekly(dates: Dates) -> bool:
    """They fall on one weekday, and half at least are within a month or so of the one before."""
    steps = sorted((later - earlier).days for earlier, later in pairwise(sorted(set(dates))))
    return (
        bool(steps) and all(step % 7 == 0 for step in steps) and steps[(len(steps) - 1) // 2] <= LONGEST_STEP
    )


def _place(day: Day) -> int:
    return datetime.date(2000, day.month, day.day).timetuple().tm_yday


def _in_order(days: Sequence[Day]) -> list[list[int]]:
    """Each day's year from the first's, if they run forwards, or backwards. A few may be out of turn."""
    found = []
    for sign in (1, -1):
        moves = [sign * (_place(later) - _place(earlier)) for earlier, later in pairwise(days)]
        steps = [(move + LONGEST_STEP) % YEAR - LONGEST_STEP for move in moves]
        if max(steps, default=0) <= LONGEST_BREAK and 2 * sum(step < 0 for step in steps) < max(
            len(steps), 1
        ):
            turns = (sign * (step - move) // YEAR for step, move in zip(steps, moves, strict=True))
            found.append(list(accumulate(turns, initial=0)))
    return found


def _offsets(days: Sequence[Day], clues: Clues) -> list[list[int]]:
    """The ways in which the days may fall into years: as they run, or else as close together as can be."""
    places = [_place(day) for day in days]
    around = sorted(set(places))
    start = max(pairwise([around[-1] - YEAR, *around]), key=lambda gap: gap[1] - gap[0])[1]
    closest = [int(place < start) for place in places]
    runs = _in_order(days) if clues.in_order else []

    def span(offsets: list[int]) -> int:
        line = [place + YEAR * offset for place, offset in zip(places, offsets, strict=True)]
        return max(line) - min(line)

    return [run for run in runs if span(run) < YEAR] or ([] if clues.ahead else runs) + [closest]


def _from_neighbours(days: Sequence[Day], offsets: list[int]) -> list[int]:
    bases = {at: day.year - offsets[at] for at, day in enumerate(days) if day.year}
    nearest = (min(bases, key=lambda other: abs(other - at)) for at in range(len(days)))
    return [bases[other] + offset for other, offset in zip(nearest, offsets, strict=True)]


def _dated(days: Sequence[Day], years: Sequence[int]) -> list[Dates]:
    """Nothing, where that needs a 29 February which wasn't."""
    with suppress(ValueError):
        return [tuple(datetime.date(year, day.month, day.day) for day, year in zip(days, years, strict=True))]
    return []


def _distance(dates: Dates, others: Collection[datetime.date]) -> int:
    return max((min(dates) - max(others)).days, (min(others) - max(dates)).days, 0)


def _likeliest(days: Sequence[Day], offsets: list[int], clues: Clues) -> list[Dates]:
    """The season's nights and the given date choose the year, and so do weekdays. They may disagree."""
    today = timezone.localdate()
    middle = (clues.near or max(clues.known, default=today)).year
    years = range(middle + 2, middle - YEARS_SOUGHT, -1)
    plain = [day._replace(day=28) if day[:2] == (2, 29) else day for day in days]
    every = {year: _dated(plain, [year + offset for offset in offsets])[0] for year in years}
    real = {year: each for year in years for each in _dated(days, [year + offset for offset in offsets])}
    chosen = _chosen(every, clues, today)
    if not clues.near and not any(set(every[year]).intersection(clues.known) for year in chosen):
        # A title may be left over from last season, so it only raises the question.
        titled = [year for year, dates in every.items() if _suits_the_title(dates, clues.titled, today)]
        chosen = chosen if set(titled).intersection(chosen) else titled[:1] + chosen
    if not real or all(day.weekday is None for day in days):
        return [real[year] for year in chosen if year in real]
    fewest = min(len(off_their_weekdays(each, days)) for each in real.values())
    fitting = {year: each for year, each in real.items() if len(off_their_weekdays(each, days)) == fewest}
    if agreed := [fitting[year] for year in chosen if year in fitting]:
        return agreed
    others = chosen if clues.near or clues.known else []
    return [real[year] for year in [_chosen(fitting, clues, today)[0], *others] if year in real]


def _suits_the_title(dates: Dates, years: Sequence[int], today: datetime.date) -> bool:
    """“2024-25” runs from summer to summer."""
    first, last = min(dates), max(dates)
    if len(years) == 2:
        return first <= today and years[0] == first.year - (first.year == last.year and last.month < 8)
    return first <= today and any(year in (first.year, last.year) for year in years)


def _chosen(readings: dict[int, Dates], clues: Clues, today: datetime.date) -> list[int]:
    """By year, the latest first."""

    def is_past(year: int) -> bool:
        played = [date for at, date in enumerate(readings[year]) if at not in clues.unplayed]
        # The club's clock may be a day ahead of the server's.
        return (max(played, default=today) - today).days <= 1

    def nearest_to(others: Collection[datetime.date], years: Collection[int]) -> int:
        return min(years, key=lambda year: _distance(readings[year], others))

    shared = {year: len(set(dates).intersection(clues.known)) for year, dates in readings.items()}
    if most := max(shared.values()):
        return [year for year in readings if shared[year] == most][:1]
    if clues.ahead:
        return [nearest_to([clues.near or today], readings)]
    past = [year for year in readings if is_past(year)] or list(readings)
    if clues.near:
        nearest = nearest_to([clues.near], readings)
        if clues.near in readings[nearest]:
            return [nearest]
        starting = [year for year, dates in readings.items() if min(dates).year == clues.near.year]
        both = list(dict.fromkeys([nearest, *starting]))
        return [year for year in both if year in past] or both[:1]
    if clues.known:
        whole = [*readings[past[0]], *clues.known]
        recent = past[:1] if (max(whole) - min(whole)).days < YEAR else []
        return list(dict.fromkeys([nearest_to(clues.known, past), *recent]))
    return past[:1]
