"""Read sheets of results, whichever kind they are. With dates, weeks or events they may hold many nights."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.files.cards.checking import read_cards_night
from league.files.date_texts import has_a_date, looks_like_a_day, ways_to_read, week_in
from league.files.dates import not_a_date
from league.files.games import read_games
from league.files.hands import read_hands_night
from league.files.kinds import CARDS, GAMES, HANDS, TOTALS
from league.files.night_dates import date_parts, on_the_given_date, one_for_each_date
from league.files.nightly_scores import with_nightly_scores
from league.files.nights import Night, WrongRules
from league.files.parts import Label, Part, has_scores, nights_in_rows
from league.files.problems import Ambiguous, Problems
from league.files.readings import Reading
from league.files.season_sheets import is_a_season, nights_in_columns
from league.files.sheets import Layout
from league.files.totals import read_totals

READERS = {GAMES.key: read_games, HANDS.key: read_hands_night, TOTALS.key: read_totals}


def read_nights(layout: Layout, reading: Reading, warnings: list[str]) -> list[Night]:
    """Oldest first. A night has no date where the file gives none, or where the organizer's overrules it."""
    return read_sheets([layout], reading, warnings)


def read_sheets(layouts: list[Layout], reading: Reading, warnings: list[str]) -> list[Night]:
    """A night is dated by its own cells, or by its sheet's name, or comes a week after the one before."""
    if reading.partnerships and any(layout.kind is CARDS for layout in layouts):
        raise Refusal(
            "cards",
            "Tally cards are scored player by player. Import them without partnerships.",
            field="partnerships",
        )
    parts, refusals = list[Part](), list[Problems]()
    for at in range(len(layouts)):
        with _in_sheet(layouts, at, warnings, refusals) as own:
            parts += _parts_of(layouts, at, reading, own)
    _refuse(refusals)
    if not any(part.is_played for part in parts):
        # Its reader says what is missing.
        parts = [replace(parts[0], rows=parts[0].rows or layouts[0].rows([]), is_played=True)]
    if reading.date and len(parts) == 1 and not _is_a_season_so_far(layouts[0], parts[0]):
        parts[0].when = on_the_given_date(parts[0], reading)
    else:
        date_parts(parts, reading, layouts[0].years, warnings)
    nights = []
    for part in one_for_each_date(parts):
        with _in_sheet(layouts, part.sheet, warnings, refusals) as own:
            if part.is_played:
                nights.append(night := _night(layouts[part.sheet], part, reading))
                own += night.warnings
            elif part.rows:
                words = _("Row {row}: “{text}” has no scores yet, and is left out.")
                text = part.name or part.title or part.rows[0].text("date") or part.rows[0].text("week")
                own.append(words.format(row=part.rows[0].number, text=text[:40]))
    _refuse(refusals)
    nights.sort(key=lambda night: night.date or datetime.date.max)
    are_weekly = len({night.date for night in nights}) == len(nights) > 1 or is_a_season(layouts[0])
    if are_weekly and all(layout.kind is TOTALS for layout in layouts):
        return with_nightly_scores(nights, reading, warnings)
    return nights


def _parts_of(layouts: list[Layout], at: int, reading: Reading, warnings: list[str]) -> list[Part]:
    layout, is_one_of_many = layouts[at], len(layouts) > 1
    rows = [] if is_one_of_many and not layout.grid.lines[layout.at + 1 :] else layout.rows(warnings)
    if rows and layout.kind is TOTALS and is_a_season(layout):
        return [replace(part, sheet=at) for part in nights_in_columns(layout, rows, reading, warnings)]
    name, parts = layout.grid.name, nights_in_rows(rows) or [Part([], [])]
    named = Label(
        1, name if (has_a_date if is_one_of_many else looks_like_a_day)(name) else "", week_in(name)
    )
    is_one_night = len({label[1:] for part in parts for label in part.labels}) == 1
    for part in parts:
        part.sheet, part.is_played = at, has_scores(part.rows)
        if not part.labels:
            part.labels, part.name = [named] if named.date or named.week else [], name * is_one_of_many
        elif is_one_night:
            part.labels = [each.filled_from(named) for each in part.labels]
        if is_one_of_many and (
            bad := [each for each in part.labels if each.date and not ways_to_read(each.date)]
        ):
            raise Problems([not_a_date(each.date, each.row) for each in bad])
    return parts


def _is_a_season_so_far(layout: Layout, part: Part) -> bool:
    """Its one night has a column of its own, or only a week's number, so a date that is given is week 1's."""
    is_by_week = "week" in layout.columns and not any(label.date for label in part.labels)
    return layout.kind is TOTALS and (is_a_season(layout) or is_by_week)


def _night(layout: Layout, part: Part, reading: Reading) -> Night:
    read, rows, rules = READERS.get(layout.kind.key), part.rows, reading.rules
    night = read(rows, rules, partnerships=reading.partnerships) if read else read_cards_night(rows, rules)
    night.date, night.week, night.is_dated_by_week = part.when
    night.title = part.title
    return night


@contextmanager
def _in_sheet(
    layouts: list[Layout], at: int, warnings: list[str], refusals: list[Problems]
) -> Iterator[list[str]]:
    """Give a list for its warnings, note a refusal, and carry on. Of several sheets, both say which."""
    where, own = f"{layouts[at].grid.name}: " if len(layouts) > 1 else "", list[str]()
    try:
        yield own if where else warnings
    except Ambiguous:
        raise
    except Problems as refusal:
        said = [where + each for each in refusal.problems]
        if isinstance(refusal, WrongRules):
            refusals.append(WrongRules(said, refusal.preset, refusal.deals))
        else:
            refusals.append(Problems(said) if where else refusal)
    warnings += [where + warning for warning in own]


def _refuse(refusals: list[Problems]) -> None:
    """Other rules are named only if they would mend every night."""
    hints = {each.options if isinstance(each, WrongRules) else "" for each in refusals}
    if len(refusals) == 1 or (len(hints) == 1 and all(hints)):
        raise refusals[0]
    if refusals:
        raise Problems(list(dict.fromkeys(problem for each in refusals for problem in each.problems)))
