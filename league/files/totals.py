"""A sheet of totals, with a column for each game or a row for each round."""

import re
from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Rules
from games.rules.points import rounded
from games.rules.score_cards import MOST_GAMES, WrittenCard, doubts
from league.files.absences import is_an_absence
from league.files.nights import Night, round_of, twice_in_a_round
from league.files.problems import Problems, noting, rows_numbered
from league.files.rows import Row
from league.names import checked_name
from league.who.pairs import pair_key


def name_in(row: Row) -> str:
    pair = " & ".join(filter(None, [row.text("player1"), row.text("player2")]))
    if name := row.name or pair or row.text("title"):
        return checked_name(name)
    raise Refusal("no_name", "The name is missing. Fill it in, or remove the row.")


def points_in(row: Row, column: str, what: str = "", *, below_zero: bool = True) -> float | None:
    return None if is_an_absence(row.text(column)) else row.card_points(column, what, below_zero=below_zero)


def numbered(columns: list[str], stem: str) -> dict[int, str]:
    found = {int(column[len(stem) :]): column for column in columns if re.fullmatch(rf"{stem}\d+", column)}
    return dict(sorted(found.items()))


def check_sum(row: Row, parts: Sequence[float | None]) -> None:
    """Each fraction may have been rounded to two places, as three times 52.33 is 157."""
    written, total = points_in(row, "total"), rounded(sum(filter(None, parts)))
    if written is None or all(points is None for points in parts):
        return
    if abs(written - total) > sum(0.01 for points in parts if points and points % 1):
        raise Refusal(
            "sum",
            "The total is {written}, but the scores add up to {total}. Correct one, or leave out the totals.",
            written=written,
            total=total,
        )


def _card(row: Row, below_zero: bool) -> WrittenCard:
    columns = numbered(list(row.cells), "game")
    games = [
        points_in(row, column, _("Game {number}").format(number=at), below_zero=below_zero)
        for at, column in columns.items()
    ]
    check_sum(row, games)
    has_games = any(points is not None for points in games)
    total = points_in(row, "total", below_zero=below_zero)
    loners = None if is_an_absence(row.text("loners")) else row.points("loners", below_zero=False)
    return WrittenCard(tuple(games) if has_games else (), total, loners)


def _of_rounds(by_round: dict[int, WrittenCard], last: int) -> WrittenCard:
    played = {number: card for number, card in by_round.items() if not card.is_blank}
    loners = [card.loners for card in by_round.values() if card.loners is not None]
    games = tuple(played[number].total if number in played else None for number in range(1, last + 1))
    return WrittenCard(games if played else (), None, sum(loners) if loners else None)


def read_totals(rows: list[Row], rules: Rules, *, partnerships: bool) -> Night:
    """It is of pairs if it says so. Its names may yet show that it is, once the club's are known."""
    problems, spellings = list[str](), list[tuple[str, str, int]]()
    cards, seen = defaultdict[str, dict[int, WrittenCard]](dict), dict[tuple[str, int], int]()
    by_round = "round" in rows[0].cells
    for row in rows:
        with noting(problems, row.number):
            name, number = name_in(row), round_of(row) if by_round else 1
            if number > MOST_GAMES:
                raise Refusal("games", "A card has up to {most} games.", most=MOST_GAMES)
            if other := seen.get((key := pair_key(name), number)):
                if by_round:
                    raise twice_in_a_round(name, number, other, row.number)
                raise Refusal(
                    "twice",
                    "{name} is in row {row} too. For two people, add an initial.",
                    name=name,
                    row=other,
                )
            cards[key][number], seen[key, number] = _card(row, rules.goes_below_zero), row.number
            spellings.append((key, name, row.number))
    if problems:
        raise Problems(problems)
    night, last = Night(), max(number for _key, number in seen)
    night.name_from(spellings)
    for key, own in cards.items():
        card, where = _of_rounds(own, last) if by_round else own[1], rows_numbered([night.first_rows[key]])
        if card.is_blank:
            words = _("{rows}: {name} has no score, and is left out.")
            night.warnings.append(words.format(rows=where, name=night.names.pop(key)))
        else:
            night.cards[key] = card
            night.warnings += [f"{where}: {doubt}" for doubt in doubts(card, rules, None, by_time=True)]
    if not night.cards:
        raise Problems([_("Row {row}: the file has no score in it.").format(row=rows[0].number)])
    night.of_partnerships = partnerships or not any(row.name for row in rows)
    return night
