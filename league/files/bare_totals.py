"""Read totals that have no headings, in each way that their cells allow."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.score_cards import MOST_GAMES
from league.files.absences import is_an_absence
from league.files.bare_lists import name_columns
from league.files.cell_contents import (
    PHONE,
    ROWS_SAMPLED,
    SCORE,
    are_names,
    are_places,
    are_scores,
    by_column,
    cell_at,
    letter_of,
    mostly,
    number_in,
)
from league.files.grids import Grid, NumberedRow
from league.files.labels import TITLE, label_of
from league.files.left_out import first_words
from league.files.problems import Ambiguous
from league.who.reading import begins_with_a_first_name

ROSTER_ONLY = "roster"
# Fewer ages than this may fall in order by chance.
ROWS_THAT_SHOW_AN_ORDER = 5


class Way(NamedTuple):
    """One reading of some of the columns, which are given by index."""

    words: str
    columns: dict[int, str]


class BareTotals(NamedTuple):
    """The ways to read its `names` and its `numbers`, by key and likeliest first."""

    line: NumberedRow
    width: int
    names: dict[str, Way]
    numbers: dict[str, Way]

    def columns(self, names: str = "", numbers: str = "") -> list[str]:
        chosen = [
            ways[key or next(iter(ways))] for ways, key in ((self.names, names), (self.numbers, numbers))
        ]
        return [(chosen[0].columns | chosen[1].columns).get(at, "") for at in range(self.width)]

    def questions(self, prefix: str) -> list[Ambiguous]:
        asked = (
            ("names", self.names, _("Row {row}: the file has no headings. Who is meant in “{text}”?")),
            (
                "numbers",
                self.numbers,
                _("Row {row}: the file has no headings. What are the numbers in “{text}”?"),
            ),
        )
        return [
            Ambiguous(
                words.format(row=self.line[0], text=first_words(self.line[1])),
                prefix + key,
                {name: way.words for name, way in ways.items()},
            )
            for key, ways, words in asked
            if len(ways) > 1
        ]


def _scored_lines(grid: Grid) -> list[NumberedRow]:
    return [
        (number, cells)
        for number, cells in grid.lines[:ROWS_SAMPLED]
        if any(map(SCORE.fullmatch, cells)) and not any(label_of(cell).is_sure for cell in cells[:2])
    ]


def unknown_headings(grid: Grid) -> int:
    """The index of a row of words over names and numbers, such as “Who, Got”, or else -1."""
    lines = _scored_lines(grid)
    if not lines or (at := grid.lines.index(lines[0]) - 1) < 0 or not (names := name_columns(lines)):
        return -1
    cells, name = grid.lines[at][1], cell_at(grid.lines[at][1], min(names))
    over = [cell_at(cells, each) for each, held in by_column(lines).items() if are_scores(held)]
    are_words = any(re.match(r"[^\W\d]{2}", cell) and not is_an_absence(cell) for cell in over)
    is_a_row = " " in name and (TITLE.search(name) or begins_with_a_first_name(name))
    return at if are_words and not is_a_row else -1


def bare_totals(grid: Grid, *, may_be_a_roster: bool) -> BareTotals | None:
    """None unless most rows have a name and a score. Numbers beside addresses or phone numbers are none."""
    lines, everything = _scored_lines(grid), by_column(grid.lines[:ROWS_SAMPLED])
    held, names = by_column(lines), name_columns(lines)
    if not names or any(mostly(cells, _is_a_contact) for cells in everything.values()):
        return None
    scored = sorted(at for at, cells in held.items() if are_scores(cells))
    before, after = ([at for at in scored if (at > min(names)) is side] for side in (False, True))
    scores = after or [at for at in before if not are_places(held[at])]
    if scores and _are_games(held, min(names), scores):
        return None
    # A roster may have a number beside a few of its names.
    listed = sum(may_be_a_roster or len(cells) > 1 for _number, cells in grid.lines[:ROWS_SAMPLED])
    if not 0 < len(scores) <= MOST_GAMES or 3 * len(lines) <= listed:
        return None
    rows = [[number_in(cell_at(cells, at)) or 0 for at in scores] for _number, cells in lines]
    numbers, is_sure = _ways_of_numbers(scores, rows)
    if len(scores) == 1 and not is_sure:
        has_places = any(are_places(held[at]) for at in held if at < min(names))
        is_falling = all(one >= other for one, other in pairwise(rows)) and rows[0] != rows[-1]
        is_sure = is_falling and len(rows) >= (3 if has_places else ROWS_THAT_SHOW_AN_ORDER)
    if may_be_a_roster and not is_sure:
        numbers[ROSTER_ONLY] = Way(_("Not scores, but ages or the like: take only the names"), {})
    return BareTotals(lines[0], max(held) + 1, _ways_of_names(names, held), numbers)


def _are_games(held: dict[int, list[str]], first: int, scores: list[int]) -> bool:
    """Whether another column holds opponents: the same names, pairs, or names with a score of their own."""
    others = {
        at: cells for at, cells in held.items() if at > first and are_names(cells) and not are_scores(cells)
    }
    return any(
        mostly(cells, lambda cell: cell in held[first] or "&" in cell)
        or (
            scores[0] < at < scores[-1]
            and not mostly(cells, is_an_absence)
            and len(cells) == len(held[first])
        )
        for at, cells in others.items()
    )


def _is_a_contact(cell: str) -> bool:
    return "@" in cell[1:] or bool(PHONE.fullmatch(cell) and not re.fullmatch(r"\d{4}-\d\d-\d\d", cell))


def _ways_of_names(names: dict[int, str], held: dict[int, list[str]]) -> dict[str, Way]:
    """A second column of names may hold surnames, first names or partners."""
    first, ways = min(names), {"player": Way(_("One player"), names)}
    beside = [cell for cell in held.get(first + 1, ()) if not is_an_absence(cell)]
    is_whole = names[first] == "name"
    all_differ = is_whole and len(set(beside)) == len(held[first]) > 1
    if not are_names(beside) or not (all_differ or mostly(beside, begins_with_a_first_name)):
        return ways
    if not is_whole:
        ways["surname"] = Way(_("One player, surname first"), {first: "last", first + 1: "first"})
    return ways | {"pair": Way(_("Two players who are partners"), {first: "player1", first + 1: "player2"})}


def _ways_of_numbers(scores: Sequence[int], rows: list[list[float]]) -> tuple[dict[str, Way], bool]:
    """Also whether they are surely scores, as they are if one column is the sum of others."""

    def numbered(stem: str, columns: Sequence[int]) -> dict[int, str]:
        return {at: f"{stem}{number}" for number, at in enumerate(columns, 1)}

    if len(scores) == 1:
        return {"total": Way(_("Each player's score"), {scores[0]: "total"})}, False
    sums = [(last, range(last)) for last in range(len(scores) - 1, 1, -1)] + [(0, range(1, len(scores)))]
    for total, parts in sums:
        if parts[1:] and 2 * sum(row[total] == sum(row[at] for at in parts) > 0 for row in rows) > len(rows):
            return {
                "sum": Way("", numbered("game", [scores[at] for at in parts]) | {scores[total]: "total"})
            }, True
    only = _("Column {letter} is the score, and the others are left out")
    return {
        "games": Way(_("The games of one night, to be added up"), numbered("game", scores)),
        "weeks": Way(_("A score for each week"), numbered("week", scores)),
        "first": Way(only.format(letter=letter_of(scores[0])), {scores[0]: "total"}),
        "last": Way(only.format(letter=letter_of(scores[-1])), {scores[-1]: "total"}),
    }, False
