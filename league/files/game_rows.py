"""Bring the rows of a games file, however a club lays them out, to one shape."""

import re
from collections import Counter, defaultdict

from django.utils.translation import gettext as _

from league.files.byes import is_a_bye
from league.files.problems import Problems
from league.files.rows import Row
from league.names import name_key
from league.who.pairs import pair_key
from league.who.reading import sides_members

MADE_A_DATE = re.compile(r"\d{4}[-/]\d|[-/]\d{4}|^\d\d?-[^\W\d]{3}|^[^\W\d]{3}-\d")
BETWEEN = re.compile(r"(?<=\d) ?[-–:/] ?| to | a ")
# “12-6” and “12 - 6” are twelve and six, but “12 -6” and “12--6” are twelve and minus six.
BETWEEN_SIGNED = re.compile(rf"(?<=\d),? (?=[-–−]\d)|{BETWEEN.pattern}")


def plain_games(rows: list[Row], warnings: list[str], *, below_zero: bool) -> list[Row]:
    """Each gets a round, and a cell for each side and score. A game listed from both sides comes once."""
    words = _(
        "Row {row}: the spreadsheet has turned a score into the date “{text}”. Give each side a column."
    )
    if dated := [row for row in rows if MADE_A_DATE.search(row.text("scores"))]:
        raise Problems([words.format(row=row.number, text=row.text("scores")) for row in dated])
    for row in rows:
        if row.text("scores"):
            scores = (BETWEEN_SIGNED if below_zero else BETWEEN).split(row.text("scores"))
            row.cells.update(zip(("score_a", "score_b", "score_c"), scores, strict=False))
        for letter in "ab":
            if players := [name for at in "123" if (name := row.text(f"member_{letter}{at}"))]:
                row.cells[f"side_{letter}"] = " & ".join(players)
    rows = _once_each(rows, warnings)
    if "round" not in rows[0].cells:
        _number_the_rounds(rows)
    return rows


def _once_each(rows: list[Row], warnings: list[str]) -> list[Row]:
    """Without rounds, a game the other way round may be a rematch, unless every game has one."""
    kept, unmatched = [], Counter[tuple[object, ...]]()
    for row in rows:
        one, other = ((pair_key(row.text(f"side_{at}")), row.text(f"score_{at}")) for at in "ab")
        if unmatched[mirror := (row.text("round"), other, one)] and one != other:
            unmatched[mirror] -= 1
        else:
            unmatched[row.text("round"), one, other] += 1
            kept.append(row)
    if len(kept) == len(rows) or ("round" not in rows[0].cells and 2 * len(kept) != len(rows)):
        return rows
    words = _("Row {row}: games that are listed from both sides count once.")
    numbers = {row.number for row in kept}
    warnings.append(words.format(row=next(row.number for row in rows if row.number not in numbers)))
    return kept


def _number_the_rounds(rows: list[Row]) -> None:
    """A game comes in the round after the last that any of its players had."""
    last = defaultdict[str, int](int)
    for row in rows:
        sides = [side for letter in "abc" if (side := row.text(f"side_{letter}")) and not is_a_bye(side)]
        players = {name_key(name) for side in sides for name in sides_members(side)}
        players |= set(map(pair_key, sides))
        number = 1 + max((last[player] for player in players), default=0)
        last.update(dict.fromkeys(players, number))
        row.cells["round"] = str(number)
