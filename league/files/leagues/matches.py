"""A row for each match between teams: a fixture list, with the results that are known."""

import datetime
import re
from collections import defaultdict
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.formats.situation import LARGEST_OPTION
from games.refusal import Refusal
from games.rules import Final
from league.files.byes import is_a_bye
from league.files.dates import read_dates, without_time
from league.files.endings import final_of
from league.files.game_rows import BETWEEN, MADE_A_DATE
from league.files.grids import read_grids
from league.files.kinds import MATCHES
from league.files.leagues.times import date_and_time, time_in
from league.files.nights import twice_in_a_round
from league.files.problems import Problems, noting, rows_numbered
from league.files.readings import Reading
from league.files.rows import Row
from league.files.sheets import Layout, lay_out
from league.names import LONGEST_NAME, LONGEST_VENUE, checked_name, name_key
from league.who.pairs import pair_key

NOT_PLAYED = re.compile(r"(?i)[-–— ]*|vs?\.?|p(?:[-–]?p)?|postponed|tb[acd]|aplazad[oa]")
UNKNOWN_TEAM = re.compile(r"(?i)tb[acd]|por (?:confirmar|determinar)")
EACH_GAME, A_GAME = "each_game", re.compile(r"([-−]?\d{1,4}) ?[-–] ?([-−]?\d{1,4})( .*)?")
MOST_ROWS_NAMED, MOST_GAMES = 20, 10_000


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
    games: tuple[Final | None, ...] = ()
    """In place of the `score`, where each is told. `sums` are then what the row says that they come to."""
    sums: tuple[str, ...] = ()

    @property
    def has_a_result(self) -> bool:
        return bool(self.score or self.games)


def matches_in_file(content: bytes, reading: Reading, warnings: list[str]) -> list[MatchRow]:
    return read_matches(lay_out(read_grids(content, warnings), [MATCHES]), reading, warnings)


def read_matches(layout: Layout, reading: Reading, warnings: list[str]) -> list[MatchRow]:
    """In order of play."""
    rows, problems = layout.rows(warnings), list[str]()
    if len(rows) > MOST_GAMES:
        words = _("Row {row}: a league has at most {most:,} games. Split the list up.")
        raise Problems([words.format(row=rows[MOST_GAMES].number, most=MOST_GAMES)])
    _fill_in(rows)
    rows = _with_opponents(rows, warnings)
    texts = dict[str, int]()
    for row in rows:
        texts.setdefault(row.text("date"), row.number)
    dates = read_dates(texts, reading.date_order, near=reading.date, ahead=True) if any(texts) else {}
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
            division = divisions.index(name_key(row.text("division")))
            found.append(_match(row, dates.get(row.text("date")), division))
    found = _in_rounds(found, problems)
    if problems or not found:
        raise Problems(
            problems or [_("Row 1: the file has no match in it. Check that this is the right file.")]
        )
    return found


def _fill_in(rows: list[Row]) -> None:
    """An empty date or division is the one above, as merged cells leave it. A date may give the time.

    The time of a day's first match holds for those of its others that have none.
    """
    for column in ("date", "division"):
        above = ""
        for row in rows:
            row.cells[column] = above = row.text(column) or above
    usual = dict[tuple[str, str], str]()
    for row in rows:
        date, time = date_and_time(row.text("date"))
        first = usual.setdefault((date, row.text("round")), row.text("time"))
        row.cells.update(date=without_time(date), time=row.text("time") or time or first)


def _with_opponents(rows: list[Row], warnings: list[str]) -> list[Row]:
    free = {
        row.number: row
        for row in rows
        if any(is_a_bye(side) or UNKNOWN_TEAM.fullmatch(side) for side in map(row.text, ("side_a", "side_b")))
    }
    if free:
        where = rows_numbered([*free][:MOST_ROWS_NAMED]) + " …" * (len(free) > MOST_ROWS_NAMED)
        warnings.append(_("{rows}: left out as a free week, with no opponent.").format(rows=where))
    return [row for row in rows if row.number not in free]


def _match(row: Row, date: datetime.date | None, division: int) -> MatchRow:
    if not (row.text("side_a") and row.text("side_b")):
        raise Refusal("side", "A team is missing. Name both, or write Bye.")
    sides = (checked_name(row.text("side_a")), checked_name(row.text("side_b")))
    if pair_key(sides[0]) == pair_key(sides[1]):
        raise twice_in_a_round(sides[0], 0, row.number, row.number)
    number = 0 if date else row.whole_number("round") or 0
    venue, named = row.text("venue")[:LONGEST_VENUE], row.text("division")[:LONGEST_NAME]
    games, time = _games(row), time_in(row.text("time"))
    found = MatchRow(row.number, sides, None, number, date, time, venue, division, division_name=named)
    if games:
        sums = tuple(filter(None, (row.text(f"score_{at}").replace(",", ".") for at in "ab")))
        return replace(found, games=games, sums=sums)
    return replace(found, score=_score(row))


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


def _games(row: Row) -> tuple[Final | None, ...]:
    """Such as “10–4; ; 6–5 time”, where the second is still to play."""
    games: list[Final | None] = []
    for text in map(str.strip, row.text(EACH_GAME).split(";") if row.text(EACH_GAME) else ()):
        if not (game := A_GAME.fullmatch(text)) and text:
            raise Refusal("score", "“{text}” is not a game's score. Write it like 10–7.", text=text[:40])
        scores = [int(each.replace("−", "-")) for each in game.groups()[:2]] if game else []
        games.append(final_of(scores, game[3] or "") if game else None)
    return tuple(games) if any(games) else ()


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
