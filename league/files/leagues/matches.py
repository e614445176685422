"""A row for each match between teams: a fixture list, with the results that are known."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from django.utils.translation import gettext as _

from games.formats.situation import LARGEST_OPTION
from games.refusal import Refusal
from games.rules import Final
from league.files.byes import is_a_bye
from league.files.date_texts import week_in
from league.files.dates import read_dates, without_time
from league.files.endings import final_of
from league.files.game_rows import BETWEEN, MADE_A_DATE
from league.files.grids import read_grids
from league.files.kinds import MATCHES
from league.files.leagues.times import TO_BE_AGREED, date_and_time, time_in
from league.files.nights import twice_in_a_round
from league.files.problems import Problems, noting, rows_numbered
from league.files.readings import Reading
from league.files.rows import Row
from league.files.sheets import Layout, lay_out
from league.names import LONGEST_NAME, LONGEST_VENUE, checked_name, name_key
from league.who.pairs import pair_key

NO_TEAM = re.compile(rf"(?i){TO_BE_AGREED}|open|idle|spare|blank|vacante?|xx+|×|")
POSTPONED = re.compile(rf"(?i){TO_BE_AGREED}|p(?:[-–]?p)?|postponed|aplazad[oa]|pospuest[oa]")
NOT_PLAYED = re.compile(
    rf"{POSTPONED.pattern}|[-–— ]*|vs?\.?|x|void|not played|cancell?ed|(?:anulad|cancelad|suspendid)[oa]"
)
WALKOVER = re.compile(r"(?i)\(?\b(?:w[/.]?o\b\.?|walk[- ]?over|forfeit(?:ed)?|conceded|incomparecencia)\)?")
EACH_GAME, A_GAME = "each_game", re.compile(r"([-−]?\d{1,4}) ?[-–] ?([-−]?\d{1,4})( .*)?")
A_DIVISION = re.compile(r"(?i)\b(?:div|divisi[oó]n|section|secci[oó]n|group|grupo)\b")
BESIDE = "result"
SIDES, SCORES = ("side_a", "side_b"), ("scores", "score_a", "score_b", EACH_GAME)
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
    is_postponed: bool = False
    """It has no date of its own. Its `date` is that of the round in which it stands."""

    @property
    def has_a_result(self) -> bool:
        return bool(self.score or self.games)


def longest_match(rows: Sequence[MatchRow]) -> int:
    """In games, by the scores of whole matches. 0 if there is none."""
    return max(sum(row.score or ()) for row in rows)


def matches_in_file(
    content: bytes, reading: Reading, warnings: list[str], *, for_results: bool = False
) -> list[MatchRow]:
    """No columns are offered, so a result may be typed under Result although each side has a column too."""
    layout = lay_out(read_grids(content, warnings), [MATCHES])
    columns = [
        column or BESIDE * (MATCHES.column_for(heading) == "scores")
        for column, heading in zip(layout.columns, layout.headings, strict=False)
    ]
    layout = replace(layout, columns=columns) if columns.count(BESIDE) == 1 else layout
    return read_matches(layout, reading, warnings, for_results=for_results)


def read_matches(
    layout: Layout, reading: Reading, warnings: list[str], *, for_results: bool = False
) -> list[MatchRow]:
    """In order of play. A list that is read `for_results` changes no fixture, so nothing is said of those."""
    rows, problems, of_fixtures = layout.rows(warnings), list[str](), [] if for_results else warnings
    if len(rows) > MOST_GAMES:
        words = _("Row {row}: a league has at most {most:,} games. Split the list up.")
        raise Problems([words.format(row=rows[MOST_GAMES].number, most=MOST_GAMES)])
    undated = _fill_in(rows)
    rows = _with_opponents(rows, of_fixtures)
    _clear_walkovers(rows, warnings)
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
            match = _match(row, dates.get(row.text("date")), division)
            found.append(replace(match, is_postponed=row.number in undated and not match.has_a_result))
    if postponed := [match.number for match in found if match.is_postponed]:
        of_fixtures.append(_("{rows}: taken as postponed, with no new date.").format(rows=_named(postponed)))
    found = _in_rounds(found, problems)
    if problems or not found:
        raise Problems(
            problems or [_("Row 1: the file has no match in it. Check that this is the right file.")]
        )
    return found


def _fill_in(rows: list[Row]) -> set[int]:
    """An empty date or division is the one above, as merged cells leave it. Gives the rows that have no date.

    A date may give the time. That of a day's first match, unless repeated, holds for others with none.
    """
    undated, of_round = _without_dates(rows), dict[str, str]()
    for row in (each for each in rows if each.number not in undated and each.text("round")):
        of_round.setdefault(row.text("round"), row.text("date"))
    for row in (each for each in rows if each.number in undated):
        row.cells["date"] = of_round.get(row.text("round"), "")
    first_date = next((row.text("date") for row in rows if row.text("date")), "")
    for column, above in (("date", first_date if rows[0].number in undated else ""), ("division", "")):
        for row in rows:
            row.cells[column] = above = row.text(column) or above
    times = defaultdict[tuple[str, str], list[str]](list)
    for row in rows:
        date, time = date_and_time(row.text("date"))
        (written := times[date, row.text("round")]).append(row.text("time"))
        first = written[0] if written[0] not in written[1:2] else ""
        row.cells.update(date=without_time(date), time=row.text("time") or time or first)
    return undated


def _without_dates(rows: list[Row]) -> set[int]:
    """Those that say so, and empty ones that can't mean “as above”, as in a list that dates every match."""
    undated = {row.number for row in rows if POSTPONED.fullmatch(row.text("date"))}
    written = [row.text("date") for row in rows if row.text("date") and row.number not in undated]
    repeats = sum(one == other for one, other in pairwise(written))
    empty = [at for at, row in enumerate(rows) if written and not row.text("date")]
    return undated | {
        rows[at].number
        for at in empty
        if not at or repeats >= len(empty) or rows[at].text("round") not in ("", rows[at - 1].text("round"))
    }


def _named(numbers: list[int]) -> str:
    return rows_numbered(numbers[:MOST_ROWS_NAMED]) + " …" * (len(numbers) > MOST_ROWS_NAMED)


def _with_opponents(rows: list[Row], warnings: list[str]) -> list[Row]:
    """A row with no team may only be there to date those below it."""
    scored = {row.number for row in rows if re.search("[1-9]", "".join(map(row.text, SCORES)))}
    dating = {
        row.number
        for row, below in pairwise(rows)
        if not any(map(row.text, (*SIDES, *SCORES)))
        and (row.text("date"), row.text("round")) == (below.text("date"), below.text("round"))
    }
    rows = [row for row in rows if row.number not in dating]
    if headings := [row for row in rows if _heads_a_division(row)]:
        words = _("Row {row}: a division's name needs a column headed Division. Add it, beside the matches.")
        raise Problems([words.format(row=row.number) for row in headings])
    teams = {pair_key(row.text(side)) for row in rows if row.number in scored for side in SIDES} - {""}

    are_letters = any(re.fullmatch("(?i)[a-wyz]", row.text(side)) for row in rows for side in SIDES)

    def is_free(row: Row, side: str) -> bool:
        """“Spare” is a team if it has a result, and a row that has one needs both teams."""
        is_a_mark = NO_TEAM.fullmatch(side) or (side in ("x", "X") and not are_letters)
        is_no_team = is_a_mark and not (row.number in scored or pair_key(side) in teams)
        return bool(is_no_team or all(map(is_a_bye, re.split(" [-–—] ", side))))

    free = {row.number for row in rows if any(is_free(row, row.text(side)) for side in SIDES)}
    if free:
        warnings.append(
            _("{rows}: left out as a free week, with no opponent.").format(rows=_named(sorted(free)))
        )
    return [row for row in rows if row.number not in free]


def _clear_walkovers(rows: list[Row], warnings: list[str]) -> None:
    """A score beside the word stands. Leagues differ in which side they write the word by."""
    unscored = []
    for row in rows:
        if said := [column for column in (BESIDE, *SCORES[:3]) if WALKOVER.search(row.text(column))]:
            row.cells.update({column: WALKOVER.sub("", row.text(column)).strip() for column in said})
            if not re.search("[1-9]", "".join(map(row.text, (BESIDE, *SCORES)))):
                row.cells.update(dict.fromkeys(SCORES, ""))
                unscored.append(row.number)
    if unscored:
        words = _(
            "{rows}: a walkover with no score is not taken. "
            "Under the fixtures, “Forfeit, link or new date” records who forfeited."
        )
        warnings.append(words.format(rows=_named(unscored)))


def _heads_a_division(row: Row) -> bool:
    cells = map(row.text, ("date", "round", *SIDES))
    return not all(map(row.text, SIDES)) and any(map(A_DIVISION.search, cells))


def _match(row: Row, date: datetime.date | None, division: int) -> MatchRow:
    if not (row.text("side_a") and row.text("side_b")):
        raise Refusal("side", "A team is missing. Name both, or write Bye.")
    sides = (checked_name(row.text("side_a")), checked_name(row.text("side_b")))
    if pair_key(sides[0]) == pair_key(sides[1]):
        raise twice_in_a_round(sides[0], 0, row.number, row.number)
    number = 0 if date else week_in(row.text("round")) or row.whole_number("round") or 0
    venue, named = row.text("venue")[:LONGEST_VENUE], row.text("division")[:LONGEST_NAME]
    games, time = _games(row), time_in(row.text("time"))
    found = MatchRow(row.number, sides, None, number, date, time, venue, division, division_name=named)
    if games:
        sums = tuple(filter(None, (row.text(f"score_{at}").replace(",", ".") for at in "ab")))
        return replace(found, games=games, sums=sums)
    return replace(found, score=_score(row))


def _score(row: Row) -> tuple[int, ...] | None:
    is_beside = A_GAME.fullmatch(row.text(BESIDE)) and not (row.text("score_a") or row.text("score_b"))
    if MADE_A_DATE.search(both := row.text(BESIDE if is_beside else "scores")):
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
