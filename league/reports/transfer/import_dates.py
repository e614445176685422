"""Settle the dates of a sheet's nights, where the club has some of them."""

import datetime
from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.reports.transfer.import_preview import FileNight, Preview
from league.reports.transfer.night_pairing import WEEK

DATES, MOVE = "dates", "move"


def moves_nights(reading: Reading) -> bool:
    return reading.answers.get(DATES) == MOVE


def date_the_nights(found: Preview) -> None:
    """Stored nights keep their dates unless told to move. A new night on one of those needs an answer."""
    reading, nights = found.reading, found.compared
    is_counted = all(each.night.is_dated_by_week for each in nights if each.night.week)
    for each in nights:
        each.other_date = _other_date(each, reading.date if is_counted else None)
        each.is_moved = bool(each.other_date) and moves_nights(reading)
    _keep_weeks_in_step(nights)
    if not (others := [each for each in nights if each.other_date]):
        return
    words = _("{night} would be on {date} by this file. Should the club's nights move to the file's dates?")
    ways = {MOVE: _("Yes, move them"), "keep": _("No, they keep their dates")}
    question = Ambiguous(words.format(night=others[0].title, date=others[0].other_date), DATES, ways)
    reading.asked[DATES] = question
    if {each.stored.event.date for each in others if each.stored} & {each.date for each in found.added}:
        reading.answer_to(question)
    words = _("{night} is dated {date} in the file. It keeps its date, which you can change in its settings.")
    found.warnings += [
        words.format(night=each.title, date=each.date)
        for each in others
        if not (each.is_moved or each.night.is_dated_by_week)
    ]


def _other_date(each: FileNight, week_1: datetime.date | None) -> datetime.date | None:
    """A week stays where a person has put it, as its date in the file is only counted."""
    night, stored, date = each.night, each.stored, each.date
    if not (stored and night.date) or each.is_added:
        return None
    if night.is_dated_by_week and night.week:
        is_renumbered = stored.week not in (None, night.week)
        if len(stored.dates) > 1 or not stored.is_imported or not (week_1 or is_renumbered):
            return None
        date = week_1 + (night.week - 1) * WEEK if week_1 else date
    return None if date in stored.dates else date


def _keep_weeks_in_step(nights: Sequence[FileNight]) -> None:
    """New weeks move too where all the others have been moved alike, and come after the one before."""
    weeks = [each for each in nights if each.night.is_dated_by_week]
    moves = {_date_afterwards(each) - each.date for each in weeks if each.stored}
    move, last = moves.pop() if len(moves) == 1 else datetime.timedelta(), datetime.date.min
    for each in weeks:
        if not each.stored:
            each.date += move
            while each.date <= last and not each.night.title:
                each.date += WEEK
        last = _date_afterwards(each)


def _date_afterwards(each: FileNight) -> datetime.date:
    return each.stored.event.date if each.stored and not each.is_moved else each.date
