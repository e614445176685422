"""The things that an event can rank by. More is always better."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from games.ranking.records import Record
from games.refusal import Refusal
from games.rules.wording import COUNTS
from games.words import _, gettext_noop

Records = Mapping[int, Record]
Compute = Callable[[Record, Records], Fraction | int]


@dataclass(frozen=True)
class Measure:
    """`compute` sees the whole field, or only the level entries where the measure is `among_level`.

    A measure with a `unit` is a count of those.
    """

    key: str
    english_noun: str
    english_heading: str
    compute: Compute
    unit: str = ""
    is_share: bool = False
    is_signed: bool = False
    among_level: bool = False

    @property
    def noun(self) -> str:
        return _(self.english_noun)

    @property
    def heading(self) -> str:
        return _(self.english_heading)

    def shown(self, value: Fraction | int, digits: int = 2) -> str:
        if self.is_share:
            return f"{float(value):.{digits - 2}%}"
        figure = f"{float(value):{'+' if self.is_signed and value else ''}.{digits}f}"
        return figure.rstrip("0").rstrip(".").replace("-", "−")

    def in_words(self, value: Fraction | int) -> str:
        """“5 wins”, or just “point difference”."""
        if not self.unit:
            return self.noun
        # Plural rules know only whole numbers, and a fraction takes the plural.
        whole = int(value) if value == int(value) else 2
        return COUNTS[self.unit](whole).format(number=self.shown(value))


MEASURES: dict[str, Measure] = {}

REACHED = Measure(
    "reached", gettext_noop("how far they got"), gettext_noop("How far"), lambda record, field: record.reached
)
"""Comes before any other in a knockout."""


def measure(key: str, noun: str, heading: str, **traits: Any) -> Callable[[Compute], Compute]:
    def register(compute: Compute) -> Compute:
        MEASURES[key] = Measure(key, noun, heading, compute, **traits)
        return compute

    return register


def measures_named(keys: Iterable[str]) -> list[Measure]:
    try:
        return [MEASURES[key] for key in dict.fromkeys(keys)]
    except KeyError as unknown:
        raise Refusal(
            "measure",
            "There is no ranking measure “{key}”. Use any of: {known}.",
            key=unknown.args[0],
            known=", ".join(MEASURES),
        ) from None


@measure("points", gettext_noop("points"), gettext_noop("Points"), unit="point")
def points(record: Record, field: Records) -> Fraction | int:
    return record.scored + record.awarded


@measure("wins", gettext_noop("wins"), gettext_noop("Wins"), unit="win")
def wins(record: Record, field: Records) -> Fraction:
    return record.wins + record.bye_wins + Fraction(record.draws, 2)


@measure("match-points", gettext_noop("match points"), gettext_noop("Match points"), unit="match point")
def match_points(record: Record, field: Records) -> Fraction | int:
    """Outside a league, 2 for a match won and 1 for a match drawn."""
    return sum(record.matches) if record.league_points is None else record.league_points


@measure("win-rate", gettext_noop("win rate"), gettext_noop("Win rate"), is_share=True)
def win_rate(record: Record, field: Records) -> Fraction:
    games = record.played - record.card_games - len(record.unrated)
    return Fraction(2 * record.wins + record.draws - sum(record.unrated), 2 * games or 1)


@measure("points-per-game", gettext_noop("points per game"), gettext_noop("Per game"))
def points_per_game(record: Record, field: Records) -> Fraction:
    return record.average


@measure("difference", gettext_noop("point difference"), gettext_noop("Diff."), is_signed=True)
def difference(record: Record, field: Records) -> int:
    return record.scored - record.on_cards - record.against


@measure("points-share", gettext_noop("share of the points"), gettext_noop("Share"), is_share=True)
def points_share(record: Record, field: Records) -> Fraction:
    """Points that one side loses count as won by the other, so the share stays between none and all."""
    scored, against = record.scored - record.on_cards, record.against
    return Fraction(max(scored, 0) + max(-against, 0), abs(scored) + abs(against) or 1)


@measure(
    "head-to-head",
    gettext_noop("head-to-head"),
    gettext_noop("Head-to-head"),
    is_share=True,
    among_level=True,
)
def head_to_head(record: Record, level: Records) -> Fraction:
    all_have_met = all(
        level.keys() - {each.entry} <= {meeting.opponent for meeting in each.meetings}
        for each in level.values()
    )
    halves = [meeting.halves for meeting in record.meetings if all_have_met and meeting.opponent in level]
    return Fraction(sum(halves), 2 * len(halves) or 1)


@measure("opponents-wins", gettext_noop("opponents' win rate"), gettext_noop("Opponents"), is_share=True)
def opponents_wins(record: Record, field: Records) -> Fraction:
    rates = [win_rate(field[meeting.opponent], field) for meeting in record.meetings]
    return Fraction(sum(rates), len(rates) or 1)


@measure("loners", gettext_noop("loners"), gettext_noop("Loners"), unit="loner")
def loners(record: Record, field: Records) -> int:
    return record.loners


@measure("euchres", gettext_noop("euchres"), gettext_noop("Euchres"), unit="euchre")
def euchres(record: Record, field: Records) -> int:
    return record.euchres


@measure("high-game", gettext_noop("high game"), gettext_noop("High game"))
def high_game(record: Record, field: Records) -> int:
    return record.high_game


@measure("lot", gettext_noop("drawing lots"), gettext_noop("Lot"))
def lot(record: Record, field: Records) -> int:
    return record.lot
