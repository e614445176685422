"""The things that an event can rank by. More is always better."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from games.ranking.records import Record
from games.refusal import Refusal
from games.rules.points import exact
from games.rules.wording import COUNTS
from games.words import _, gettext_noop

Records = Mapping[int, Record]
Compute = Callable[[Record, Records], Fraction | int]


@dataclass(frozen=True)
class Measure:
    """`compute` sees the whole field, or only the level entries where the measure is `among_level`.

    A measure with a `unit` is a count of those. `is_told` says whether a record holds anything to go by.
    """

    key: str
    english_noun: str
    english_heading: str
    compute: Compute
    unit: str = ""
    is_share: bool = False
    is_signed: bool = False
    among_level: bool = False
    is_told: Callable[[Record], object] = lambda record: True

    @property
    def noun(self) -> str:
        return _(self.english_noun)

    @property
    def heading(self) -> str:
        return _(self.english_heading)

    @property
    def has_a_column(self) -> bool:
        """Its value means something by itself."""
        return not self.among_level and self.key not in ("lot", "reached")

    def shown(self, value: Fraction | float, digits: int = 2) -> str:
        if self.is_share:
            return f"{float(value):.{digits - 2}%}"
        figure = f"{float(value):{'+' if self.is_signed and value else ''}.{digits}f}"
        return figure.rstrip("0").rstrip(".").replace("-", "−")

    def in_words(self, value: Fraction | float) -> str:
        """“5 games won”, or just “point difference”."""
        if not self.unit:
            return self.noun
        # Plural rules know only whole numbers, and a fraction takes the plural.
        whole = int(value) if value == int(value) else 2
        return COUNTS[self.unit](whole).format(number=self.shown(value))

    def in_figures(self, value: Fraction | float) -> str:
        """“5 games won”, or “point difference +12”."""
        return self.in_words(value) if self.unit else f"{self.noun} {self.shown(value)}"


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


def supported(chosen: Sequence[Measure], usual: Sequence[str], records: Collection[Record]) -> list[Measure]:
    """Those of the `chosen` that the records tell. If that leaves none to lead, one of the `usual` does."""

    def told(measures: Iterable[Measure]) -> list[Measure]:
        return [each for each in measures if any(map(each.is_told, records))]

    kept = told(chosen)
    if kept and (kept[0] is chosen[0] or kept[0].has_a_column):
        return kept
    instead = told(each for each in measures_named([*usual, "points", "wins"]) if each.has_a_column)
    return list(dict.fromkeys([*instead[:1], *kept])) if instead else list(chosen)


def _has_outcomes(record: Record) -> int:
    return record.played - record.card_games + record.bye_wins


def _has_both_scores(record: Record) -> bool:
    return record.scored_games > record.card_games or any(record.at_the_table)


@measure(
    "points",
    gettext_noop("points"),
    gettext_noop("Points"),
    unit="point",
    is_told=lambda record: record.scored_games or record.scored or record.awarded,
)
def points(record: Record, field: Records) -> Fraction | int:
    return record.scored + record.awarded


@measure("wins", gettext_noop("games won"), gettext_noop("Games won"), unit="win", is_told=_has_outcomes)
def wins(record: Record, field: Records) -> Fraction:
    return record.wins + record.bye_wins + Fraction(record.draws, 2)


@measure(
    "match-points",
    gettext_noop("match points"),
    gettext_noop("Match points"),
    unit="match point",
    is_told=lambda record: record.league_points is not None or _has_outcomes(record),
)
def match_points(record: Record, field: Records) -> Fraction | int:
    """Outside a league, 2 for a match won and 1 for a match drawn."""
    return sum(record.matches) if record.league_points is None else record.league_points


@measure(
    "win-rate",
    gettext_noop("share of games won"),
    gettext_noop("Win rate"),
    is_share=True,
    is_told=_has_outcomes,
)
def win_rate(record: Record, field: Records) -> Fraction:
    return Fraction(2 * record.wins + record.draws, 2 * (record.played - record.card_games) or 1)


@measure(
    "points-per-game",
    gettext_noop("points per game"),
    gettext_noop("Points per game"),
    is_told=lambda record: record.scored_games,
)
def points_per_game(record: Record, field: Records) -> Fraction:
    return record.average


@measure(
    "difference",
    gettext_noop("point difference"),
    gettext_noop("Point diff."),
    is_signed=True,
    is_told=_has_both_scores,
)
def difference(record: Record, field: Records) -> int:
    scored, against = record.at_the_table
    return scored - against


@measure(
    "points-share",
    gettext_noop("share of the points"),
    gettext_noop("Point share"),
    is_share=True,
    is_told=_has_both_scores,
)
def points_share(record: Record, field: Records) -> Fraction:
    """Points that one side loses count as won by the other, so the share stays between none and all."""
    scored, against = record.at_the_table
    return Fraction(max(scored, 0) + max(-against, 0), abs(scored) + abs(against) or 1)


@measure(
    "head-to-head",
    gettext_noop("head-to-head"),
    gettext_noop("Head-to-head"),
    is_share=True,
    among_level=True,
    is_told=lambda record: record.meetings or _has_outcomes(record),
)
def head_to_head(record: Record, level: Records) -> Fraction:
    all_have_met = len(record.meetings) >= len(level) - 1 and all(
        level.keys() - {each.entry} <= {meeting.opponent for meeting in each.meetings}
        for each in level.values()
    )
    halves = [meeting.halves for meeting in record.meetings if all_have_met and meeting.opponent in level]
    return Fraction(sum(halves), 2 * len(halves) or 1)


@measure(
    "opponents-wins",
    gettext_noop("opponents' win rate"),
    gettext_noop("Opponents"),
    is_share=True,
    is_told=_has_outcomes,
)
def opponents_wins(record: Record, field: Records) -> Fraction:
    rates = [win_rate(field[meeting.opponent], field) for meeting in record.meetings]
    return Fraction(sum(rates), len(rates) or 1)


@measure(
    "loners",
    gettext_noop("loners"),
    gettext_noop("Loners"),
    unit="loner",
    is_told=lambda record: record.knows_loners,
)
def loners(record: Record, field: Records) -> int:
    return record.loners


@measure(
    "euchres",
    gettext_noop("euchres"),
    gettext_noop("Euchres"),
    unit="euchre",
    is_told=lambda record: record.knows_euchres,
)
def euchres(record: Record, field: Records) -> int:
    return record.euchres


@measure(
    "high-game",
    gettext_noop("high game"),
    gettext_noop("High game"),
    is_told=lambda record: record.high_game is not None,
)
def high_game(record: Record, field: Records) -> Fraction | int:
    return exact(record.high_game or 0)


@measure("lot", gettext_noop("drawing lots"), gettext_noop("Lot"))
def lot(record: Record, field: Records) -> int:
    return record.lot
