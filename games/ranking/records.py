"""What each entry has done, added up from the results."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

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

    It is one of the `match_games` games of the `match` with that id.
    """

    sides: tuple[Side, ...]
    winner: int | None
    loners: Mapping[int, int] = field(default_factory=dict)
    euchres: Mapping[int, int] = field(default_factory=dict)
    match: int = 0
    match_games: int = 1
    lone_bonus: int = 0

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

    `matches` has 2 for each match won, 1 for each drawn and 0 for each lost.
    """

    entry: int
    lot: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    scored: int = 0
    against: int = 0
    high_game: int = 0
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
    on_cards: int = field(default=0, kw_only=True)
    """The part of `scored` that came from cards."""
    uncounted: int = field(default=0, kw_only=True)
    """Points that are no part of the average, such as those of a card that doesn't tell its games."""
    unscored_games: int = field(default=0, kw_only=True)
    """Games that are no part of the average, such as those of a match known only as 5–4."""
    unrated: list[int] = field(default_factory=list, kw_only=True)
    """The halves of the games that are no part of the win rate."""
    league_points: Fraction | int | None = field(default=None, kw_only=True)
    """On a league's own terms."""

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses + self.card_games

    @property
    def average(self) -> Fraction:
        return Fraction(self.scored - self.uncounted, self.played - self.unscored_games or 1)

    @property
    def awarded(self) -> Fraction | int:
        return sum(self.average if award is None else award for award in self.awards)

    def count_towards_high_game(self, scores: Sequence[int]) -> None:
        """Before the games themselves are counted. The first may be below zero."""
        self.high_game = max([*scores, *[self.high_game] * bool(self.played)], default=0)


def best_game(records: Iterable[Record]) -> int:
    return max((each.high_game for each in records if each.played), default=0)


def keep_records(
    lots: Mapping[int, int], games: Iterable[Played], unplayed: Iterable[Unplayed]
) -> dict[int, Record]:
    """`lots` holds every entry, with the number that was drawn for it."""
    records = {entry: Record(entry, lot) for entry, lot in lots.items()}
    matches: dict[int, list[Played]] = defaultdict(list)
    for game in games:
        if game.match_games > 1:
            matches[game.match].append(game)
        for side in game.sides:
            _add_game(records, game, side)
        for entry, loners in game.loners.items():
            records[entry].loners += loners
            records[entry].awards += [game.lone_bonus] * loners if game.lone_bonus else []
        for entry, euchres in game.euchres.items():
            records[entry].euchres += euchres
    for played in matches.values():
        if len(played) == played[0].match_games:
            _add_match(records, played)
    for each in unplayed:
        record = records[each.entry]
        record.awards.append(each.points)
        record.sit_outs += each.sat_out
        record.bye_wins += each.wins
    return records


def add_card(record: Record, card: WrittenCard, games: int | None) -> None:
    """`games` is how many the night had, if that is known."""
    count = len(card.scores) or games or 0
    record.count_towards_high_game(card.scores)
    record.scored += card.total
    record.on_cards += card.total
    record.card_games += count
    record.uncounted += 0 if count else card.total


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
    )
    record = Record(team, members[0].lot, high_game=best_game(members))
    for name in counts:
        setattr(record, name, sum(getattr(each, name) for each in members))
    record.awards = [each.awarded for each in members]
    record.matches = [result for each in members for result in each.matches]
    return record


def _add_match(records: Mapping[int, Record], games: list[Played]) -> None:
    """A side gets 2 for winning more of the games, or 1 if it is level. If neither came, both lose."""
    won = [sum(game.halves(game.sides[side]) for game in games) for side in range(len(games[0].sides))]
    for side, own in enumerate(won):
        result = 0 if own < max(won) or not own else 2 if won.count(own) == 1 else 1
        for entry in {entry for game in games for entry in game.sides[side].entries}:
            records[entry].matches.append(result)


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
        record.count_towards_high_game([side.points])
        record.wins += halves == 2
        record.draws += halves == 1
        record.losses += halves == 0
        if game.match_games == 1:
            record.matches.append(halves)
        record.scored += side.points
        record.against += against
        record.meetings += meetings
