"""What one night is worth to a season."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from games.rules.points import exact
from games.words import _, gettext_noop

Ratio = tuple[Fraction | int, int]
"""A numerator and a denominator. A long season has too many nights to make a `Fraction` of each."""
UNTOLD: Ratio = 0, 0
"""The worth of a night whose results don't tell what the season counts."""


class NightResult(NamedTuple):
    """One player's night. `level` entries shared the `place`. Their points are `numerator / denominator`."""

    who: int
    night: int
    place: int = 1
    level: int = 1
    numerator: int = 0
    denominator: int = 1
    scored: float = 0
    against: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    bye_wins: int = 0
    sit_outs: int = 0
    loners: int = 0
    euchres: int = 0
    high_game: float = 0
    lot: int = 0
    unscored_games: int = 0
    uncounted: float = 0
    given: int = 0
    conceded: int = 0
    card_games: int | None = None
    """None unless the night is known only from a score card. 0 if that doesn't tell its games."""

    @property
    def scored_games(self) -> int:
        return self.wins + self.draws + self.losses + (self.card_games or 0) - self.unscored_games


Worth = Callable[[NightResult, Sequence[int]], Ratio]


@dataclass(frozen=True)
class Counting:
    """Nights are added up, or else `pooled`: all their numerators over all their denominators."""

    key: str
    english_noun: str
    english_heading: str
    worth: Worth
    unit: str = ""
    pooled: bool = False

    @property
    def noun(self) -> str:
        return _(self.english_noun)

    @property
    def heading(self) -> str:
        return _(self.english_heading)


COUNTINGS: dict[str, Counting] = {}


def counting(
    key: str, noun: str, heading: str, unit: str = "", pooled: bool = False
) -> Callable[[Worth], Worth]:
    def register(worth: Worth) -> Worth:
        COUNTINGS[key] = Counting(key, noun, heading, worth, unit, pooled)
        return worth

    return register


@counting("points", gettext_noop("total points"), gettext_noop("Points"), unit="point")
def points(line: NightResult, place_points: Sequence[int]) -> Ratio:
    is_told = line.numerator or line.scored_games or not line.unscored_games
    return (line.numerator, line.denominator) if is_told else UNTOLD


@counting("points-per-game", gettext_noop("points per game"), gettext_noop("Points per game"), pooled=True)
def points_per_game(line: NightResult, place_points: Sequence[int]) -> Ratio:
    scored = exact(line.scored - line.uncounted - line.given)
    return (scored, line.scored_games) if line.scored_games else UNTOLD


@counting("wins", gettext_noop("games won"), gettext_noop("Games won"), unit="win")
def wins(line: NightResult, place_points: Sequence[int]) -> Ratio:
    is_told = line.wins or line.draws or line.losses or line.sit_outs
    return (2 * (line.wins + line.bye_wins) + line.draws, 2) if is_told else UNTOLD


@counting("places", gettext_noop("points by finishing place"), gettext_noop("Points"), unit="point")
def places(line: NightResult, place_points: Sequence[int]) -> Ratio:
    """Those who are level share the points of the places that they fill."""
    return sum(place_points[line.place - 1 : line.place - 1 + line.level]), line.level
