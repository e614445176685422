"""What each entry has done, added up from the results."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from games.rules.points import exact
from games.rules.score_cards import WrittenCard


@dataclass(frozen=True)
class Side:
    """A side that had withdrawn has no entries, so its forfeit changes none of its figures."""

    entries: tuple[int, ...]
    points: int
    absent: bool = False


@dataclass(frozen=True)
class Played:
    """A finished game. `winner` is a side's number; without one, the leading sides drew.

    In a forfeit, each side's score `is_given`: nobody scored it.
    """

    sides: tuple[Side, ...]
    winner: int | None
    loners: Mapping[int, int] = field(default_factory=dict)
    euchres: Mapping[int, int] = field(default_factory=dict)
    lone_bonus: int = 0
    is_given: bool = False

    def halves(self, side: Side) -> int:
        """2 for a win, 1 for a draw."""
        if self.winner:
            return 2 * (side is self.sides[self.winner - 1])
        return int(not side.absent and side.points == max(each.points for each in self.sides))


@dataclass(frozen=True)
class Unplayed:
    """What an entry gets without a game: for a sit-out or bye, a missed round, or as a bonus or penalty.

    `points` is None for the entry's own average.
    """

    entry: int
    points: int | None
    sat_out: bool = False
    wins: bool = False


class Meeting(NamedTuple):
    opponent: int
    halves: int
    scores: tuple[int, int]


@dataclass
class Record:
    """`wins` are of games played, without `bye_wins`. `reached` is how far the entry got in a knockout.

    `matches` has 2 for each match won, 1 for each drawn and 0 for each lost. A game is a match, unless
    `count_matches` says otherwise.
    """

    entry: int
    lot: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    scored: Fraction | int = 0
    against: int = 0
    high_game: float | None = None
    loners: int = 0
    euchres: int = 0
    sit_outs: int = 0
    bye_wins: int = 0
    reached: int = 0
    awards: list[Fraction | int | None] = field(default_factory=list)
    meetings: list[Meeting] = field(default_factory=list)
    matches: list[int] = field(default_factory=list)
    card_games: int = field(default=0, kw_only=True)
    """Games known only from a score card, which tells neither who won nor what the others scored."""
    on_cards: Fraction | int = field(default=0, kw_only=True)
    """The part of `scored` that came from cards."""
    uncounted: Fraction | int = field(default=0, kw_only=True)
    """Points that are no part of the average, such as those of a card that doesn't tell its games."""
    unscored_games: int = field(default=0, kw_only=True)
    """Games that are no part of the average, such as those of a match known only as 5–4."""
    given: int = field(default=0, kw_only=True)
    """The part of `scored` that came from forfeits. It enters no difference, average or high game."""
    conceded: int = field(default=0, kw_only=True)
    """The part of `against` that came from forfeits."""
    knows_loners: bool = field(default=False, kw_only=True)
    knows_euchres: bool = field(default=False, kw_only=True)
    league_points: Fraction | int | None = field(default=None, kw_only=True)
    """On a league's own terms."""

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses + self.card_games

    @property
    def scored_games(self) -> int:
        """Those that were played out, and whose points are known."""
        return self.played - self.unscored_games

    @property
    def average(self) -> Fraction:
        return Fraction(self.scored - self.uncounted - self.given, self.scored_games or 1)

    @property
    def at_the_table(self) -> tuple[int, int]:
        """The points for and against, where both are known and were really scored."""
        return int(self.scored - self.on_cards) - self.given, self.against - self.conceded

    @property
    def awarded(self) -> Fraction | int:
        return sum(self.average if award is None else award for award in self.awards)

    def count_towards_high_game(self, scores: Sequence[float]) -> None:
        self.high_game = highest([self.high_game, *scores])


def highest(scores: Iterable[float | None]) -> float | None:
    """Of those that are known. It may be below zero."""
    return max((each for each in scores if each is not None), default=None)


def keep_records(
    lots: Mapping[int, int], games: Iterable[Played], unplayed: Iterable[Unplayed]
) -> dict[int, Record]:
    """`lots` holds every entry, with the number that was drawn for it."""
    records = {entry: Record(entry, lot) for entry, lot in lots.items()}
    for game in games:
        for side in game.sides:
            _add_game(records, game, side)
        for entry, loners in game.loners.items():
            records[entry].loners += loners
            records[entry].knows_loners = True
            records[entry].awards += [game.lone_bonus] * loners if game.lone_bonus else []
        for entry, euchres in game.euchres.items():
            records[entry].euchres += euchres
            records[entry].knows_euchres = True
    for each in unplayed:
        record = records[each.entry]
        record.awards.append(each.points)
        record.sit_outs += each.sat_out
        record.bye_wins += each.wins
    return records


def add_card(record: Record, card: WrittenCard, games: int | None) -> None:
    """`games` is how many the night had, if that is known."""
    count, total = len(card.scores) or games or 0, exact(card.total)
    record.count_towards_high_game(card.scores)
    record.scored += total
    record.on_cards += total
    record.card_games += count
    record.uncounted += 0 if count else total


def team_record(team: int, members: Sequence[Record]) -> Record:
    counts = (
        "wins",
        "draws",
        "losses",
        "scored",
        "against",
        "loners",
        "euchres",
        "bye_wins",
        "card_games",
        "on_cards",
        "uncounted",
        "unscored_games",
        "given",
        "conceded",
    )
    record = Record(team, members[0].lot, high_game=highest(each.high_game for each in members))
    for name in counts:
        setattr(record, name, sum(getattr(each, name) for each in members))
    record.knows_loners = any(each.knows_loners for each in members)
    record.knows_euchres = any(each.knows_euchres for each in members)
    record.awards = [each.awarded for each in members]
    record.matches = [result for each in members for result in each.matches]
    return record


def _add_game(records: Mapping[int, Record], game: Played, side: Side) -> None:
    others = [other for other in game.sides if other is not side]
    halves, against = game.halves(side), max(other.points for other in others)
    meetings = [
        Meeting(opponent, halves, (side.points, other.points))
        for other in others
        for opponent in other.entries
    ]
    for entry in side.entries:
        record = records[entry]
        if game.is_given:
            # Staying away is no way to keep an average up.
            record.unscored_games += not side.absent
            record.given += side.points
            record.conceded += against
        else:
            record.count_towards_high_game([side.points])
        record.wins += halves == 2
        record.draws += halves == 1
        record.losses += halves == 0
        record.matches.append(halves)
        record.scored += side.points
        record.against += against
        record.meetings += meetings
