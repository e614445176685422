"""Rows into tally cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from games.refusal import Refusal
from games.words import _
from league.files.byes import is_a_bye
from league.files.nights import round_of
from league.files.problems import Problems, noting, rows_numbered
from league.files.rows import Row
from league.names import checked_name, name_key


@dataclass(frozen=True)
class TallyCard:
    """`points` and `marks` are by hand. A mark is v for a call, x for a call alone, or empty."""

    row: int
    name: str
    round: int
    partners: tuple[str, ...]
    opponents: tuple[str, ...]
    points: tuple[int | None, ...]
    marks: tuple[str, ...]
    total: int
    loners: int | None

    @cached_property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def sat_out(self) -> bool:
        faced = self.opponents or self.partners
        return bool(faced) and all(map(is_a_bye, faced))

    @property
    def has_hands(self) -> bool:
        return any(points is not None for points in self.points)


def rows_of(cards: Iterable[TallyCard]) -> str:
    return rows_numbered(sorted(card.row for card in cards))


def read_cards(rows: list[Row], *, below_zero: bool) -> list[TallyCard]:
    cards: list[TallyCard] = []
    problems: list[str] = []
    for row in rows:
        name = name_key(row.name)
        is_footer = name.rstrip(":") in ("", "total", "totals") and not _named(row, "opponent")
        if not (is_a_bye(name) or is_footer):
            with noting(problems, row.number):
                cards.append(_card(row, below_zero))
    if problems or not cards:
        raise Problems(problems or [_("The file has no player's card. Check that this is the right file.")])
    return cards


def _named(row: Row, kind: str) -> tuple[str, ...]:
    return tuple(name for column, name in row.cells.items() if column.startswith(kind) and name)


def _card(row: Row, below_zero: bool) -> TallyCard:
    last = max((int(column[5:]) for column in row.cells if column.startswith("score")), default=0)
    hands, what = range(1, last + 1), _("hand {number}")
    points = tuple(
        row.points(f"score{hand}", what.format(number=hand), below_zero=below_zero) for hand in hands
    )
    marks = tuple(row.text(f"called{hand}").lower() for hand in hands)
    if odd := next((mark for mark in marks if mark not in ("", "v", "x")), None):
        raise Refusal(
            "mark",
            "“{mark}” is no mark for a call. Use v for the maker, x for a loner, or nothing.",
            mark=odd,
        )
    number, total = round_of(row), row.points("total", below_zero=below_zero)
    partners, opponents = _named(row, "partner"), _named(row, "opponent")
    scored = [each for each in points if each is not None]
    card = TallyCard(
        row.number,
        checked_name(row.name),
        number,
        partners,
        opponents,
        points,
        marks,
        sum(scored) if total is None else total,
        row.whole_number("loners"),
    )
    if card.sat_out and card.total < 0:
        raise Refusal("sit_out", "A sit-out can't score below zero. Correct {name}'s card.", name=card.name)
    if total is None and not scored and not card.sat_out:
        raise Refusal(
            "no_score", "{name}'s card has no score. Give a total, or a score for each hand.", name=card.name
        )
    return card
