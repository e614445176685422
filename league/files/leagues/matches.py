"""A row for each match between teams: a fixture list, with the results that are known."""

import datetime
import re
from collections import defaultdict
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.formats.situation import LARGEST_OPTION
from games.refusal import Refusal
from league.files.dates import read_dates, without_time
from league.files.game_rows import BETWEEN, MADE_A_DATE
from league.files.grids import read_grids
from league.files.kinds import MATCHES
from league.files.nights import BYES, twice_in_a_round
from league.files.problems import Problems, noting
from league.files.readings import Reading
from league.files.rows import Row
from league.files.sheets import Layout, lay_out
from league.names import LONGEST_NAME, LONGEST_VENUE, checked_name, name_key
from league.who.pairs import pair_key

NOT_PLAYED = re.compile(r"(?i)[-–— ]*|vs?\.?|p(?:[-–]?p)?|postponed|tb[acd]|aplazad[oa]")
CLOCK = re.compile(r"(?i)(?:\S+[T ])?(\d\d?)(?:[:.](\d\d))?(?::\d\d)? ?(?:([ap])\.? ?m\.?|h)?")


@dataclass(frozen=True)
class MatchRow:
    """`sides` has the home team first. `round` and `week` are from 1, and `division` from 0."""

    number: int
    sides: tuple[str, ...]
    score: tuple[int, ...] | None
    round: int
    date: datetime.date | None
    time: str
    venue: str
    division: int
    week: int = 0
    division_name: str = ""


def matches_in_file(content: bytes, warnings: list[str], date_order: str) -> list[MatchRow]:
    return read_matches(
        lay_out(read_grids(content, warnings), [MATCHES]), Reading(date_order=date_order), warnings
    )


def read_matches(layout: Layout, reading: Reading, warnings: list[str]) -> list[MatchRow]:
    """In order of play. An empty date or division is the one above."""
    rows, problems = layout.rows(warnings), list[str]()
    for column in ("date", "division"):
        above = ""
        for row in rows:
            row.cells[column] = above = row.text(column) or above
    texts = {without_time(row.text("date")): row.number for row in reversed(rows)}
    dates = read_dates(texts, reading.date_order) if any(texts) else {}
    divisions = list(dict.fromkeys(name_key(row.text("division")) for row in rows))
    if all(re.search(r"(?:^| )(?:\d+|[a-z])$", each) for each in divisions):
        divisions.sort(key=lambda each: (len(each), each))
    if len(divisions) > LARGEST_OPTION:
        raise Problems(
            [_("A league has at most {most} divisions. Check that column.").format(most=LARGEST_OPTION)]
        )
    found = []
    for row in rows:
        with noting(problems, row.number):
            if BYES.isdisjoint(name_key(row.text(column)) for column in ("side_a", "side_b")):
                division = divisions.index(name_key(row.text("division")))
                found.append(_match(row, dates.get(without_time(row.text("date"))), division))
    found = _in_rounds(found, problems)
    if problems or not found:
        raise Problems(
            problems or [_("Row 1: the file has no match in it. Check that this is the right file.")]
        )
    return found


def _match(row: Row, date: datetime.date | None, division: int) -> MatchRow:
    if not (row.text("side_a") and row.text("side_b")):
        raise Refusal("side", "A team is missing. Name both, or write Bye.")
    sides = (checked_name(row.text("side_a")), checked_name(row.text("side_b")))
    if pair_key(sides[0]) == pair_key(sides[1]):
        raise twice_in_a_round(sides[0], 0, row.number, row.number)
    number = 0 if date else row.whole_number("round") or 0
    venue, named = row.text("venue")[:LONGEST_VENUE], row.text("division")[:LONGEST_NAME]
    return MatchRow(
        row.number, sides, _score(row), number, date, _time(row), venue, division, division_name=named
    )


def _score(row: Row) -> tuple[int, ...] | None:
    if MADE_A_DATE.search(both := row.text("scores")):
        raise Refusal(
            "score",
            "The spreadsheet has turned a score into the date “{text}”. Give each side a column.",
            text=both,
        )
    cells = BETWEEN.split(both) if both else [row.text("score_a"), row.text("score_b")]
    if all(map(NOT_PLAYED.fullmatch, cells)):
        return None
    if len(cells) != 2 or not all(cells):
        raise Refusal("score", "A result needs a score for each team. Give both, or neither.")
    score = tuple(Row(row.number, {"score": cell}).whole_number("score") or 0 for cell in cells)
    return score if any(score) else None


def _time(row: Row) -> str:
    """An hour under 12 with no “am” is in the evening, unless it is written as 09:30."""
    if not (text := row.text("time")):
        return ""
    if not (clock := CLOCK.fullmatch(text)) or int(clock[1]) > 23 or int(clock[2] or 0) > 59:
        raise Refusal("time", "“{text}” is not a time. Write it like 19:30.", text=text[:40])
    hour, half = int(clock[1]), (clock[3] or "").lower()
    is_later = half == "p" or (not half and len(clock[1]) == 1)
    return f"{hour % 12 + 12 * is_later if half or is_later else hour:02}:{clock[2] or '00'}"


def _in_rounds(rows: list[MatchRow], problems: list[str]) -> list[MatchRow]:
    """Each date or week is a round. Where a team plays again in it, another follows."""
    seen, turns = dict[object, int](), defaultdict[object, int](int)
    keyed = []
    for row in rows:
        when, teams = row.date or row.round, list(map(pair_key, row.sides))
        if when and (other := seen.setdefault((when, *teams), row.number)) != row.number:
            words = _("Row {row}: this match is in row {other} too. Remove one.")
            problems.append(words.format(row=row.number, other=other))
        turn = max(turns[when, team] for team in teams)
        turns.update({(when, team): turn + 1 for team in teams})
        keyed.append(((row.date or datetime.date.min, row.round, turn), row))
    numbers = {key: number for number, key in enumerate(sorted({key for key, _row in keyed}), 1)}
    return sorted(
        (replace(row, round=numbers[key], week=row.round or numbers[key]) for key, row in keyed),
        key=lambda row: row.round,
    )
