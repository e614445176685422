"""A league's matches: who meets whom in one, who has won it, and what that is worth."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from games.ranking.records import Meeting, Played, Record
from games.refusal import Refusal

MOST_PAIRS, MOST_LEAGUE_POINTS = 8, 99
Figure = Fraction | int


@dataclass(frozen=True)
class Terms:
    """Where `all_meet`, every pair plays every opposing pair, and otherwise only its opposite number.

    `game` is the league points for each game won, and `forfeit` those of a side that doesn't come at all.
    """

    pairs: int = 1
    all_meet: bool = True
    on_points: bool = False
    win: int = 2
    draw: int = 1
    loss: int = 0
    game: int = 0
    forfeit: int = 0
    forfeits_in_averages: bool = True

    def __post_init__(self) -> None:
        worths = (self.win, self.draw, self.loss, self.game, self.forfeit)
        if self.pairs not in range(1, MOST_PAIRS + 1) or max(map(abs, worths)) > MOST_LEAGUE_POINTS:
            raise Refusal(
                "terms",
                "A side has 1 to {pairs} pairs, and a match is worth at most {points} points.",
                pairs=MOST_PAIRS,
                points=MOST_LEAGUE_POINTS,
            )

    def order_of_play(self, games: int) -> list[tuple[int, int]]:
        """For each game, the home pair and the away pair, from 0. Two that meet play `games`.

        The home pairs keep their tables, and the visitors move on.
        """
        return [
            (table, (table + move) % self.pairs)
            for move in range(self.pairs if self.all_meet else 1)
            for _game in range(games)
            for table in range(self.pairs)
        ]

    def score(self, games: Sequence[Played]) -> list[Figure]:
        """By side, in what the match is won on."""
        return (
            [sum(game.sides[side].points for game in games) for side in (0, 1)]
            if self.on_points
            else games_won(games)
        )

    def worth(self, halves: int, games: Figure) -> Figure:
        return (self.loss, self.draw, self.win)[halves] + self.game * games


@dataclass(frozen=True)
class BareScore:
    """A match of which only the score is known: in games won or, `on_points`, in total points."""

    entries: tuple[int, ...]
    score: tuple[int, ...]
    on_points: bool = False


def games_won(games: Sequence[Played]) -> list[Figure]:
    return [Fraction(sum(game.halves(game.sides[side]) for game in games), 2) for side in (0, 1)]


def stayed_away(games: Sequence[Played]) -> list[bool]:
    return [bool(games) and all(game.sides[side].absent for game in games) for side in (0, 1)]


def halves_for(score: Sequence[Figure], absent: Sequence[bool] = (False, False)) -> list[int]:
    """By side: 2 for the match won, 1 for a draw. A side that stayed away has lost."""
    if any(absent):
        return [0 if away else 2 for away in absent]
    return [1 + (own > other) - (own < other) for own, other in (score, score[::-1])]


def add_bare_scores(records: Mapping[int, Record], scores: Iterable[BareScore]) -> None:
    """Games without points are no part of an average, nor are points without games."""
    for each in scores:
        for (entry, opponent), (own, other) in (
            (each.entries, each.score),
            (each.entries[::-1], each.score[::-1]),
        ):
            record = records[entry]
            if each.on_points:
                record.scored += own
                record.uncounted += own
                record.against += other
                record.meetings.append(Meeting(opponent, halves_for((own, other))[0], (own, other)))
            else:
                record.wins += own
                record.losses += other
                record.unscored_games += own + other
                record.meetings += [
                    Meeting(opponent, halves, (own, other)) for halves in [2] * own + [0] * other
                ]


def add_league_points(
    records: Mapping[int, Record],
    terms: Terms,
    games: Iterable[Played],
    scores: Iterable[BareScore],
    adjustments: Iterable[tuple[int, int]],
) -> None:
    """A match counts once all its games are in. Each of the `adjustments` is an entry and its points."""
    points, by_match = defaultdict[int, Figure](int), defaultdict(list)
    for record in records.values():
        record.matches = []
    for game in games:
        by_match[game.match].append(game)
    for played in (each for each in by_match.values() if len(each) >= each[0].match_games):
        absent, won = stayed_away(played), games_won(played)
        for side, halves in enumerate(halves_for(terms.score(played), absent)):
            for entry in {entry for game in played for entry in game.sides[side].entries}:
                records[entry].matches.append(halves)
                points[entry] += terms.forfeit if absent[side] else terms.worth(halves, won[side])
    for each in scores:
        for entry, own, halves in zip(each.entries, each.score, halves_for(each.score), strict=True):
            records[entry].matches.append(halves)
            points[entry] += terms.worth(halves, 0 if each.on_points else own)
    for entry, given in adjustments:
        points[entry] += given
    for entry, record in records.items():
        record.league_points = points[entry]


def leave_out_forfeits(records: Mapping[int, Record], games: Iterable[Played]) -> None:
    """From the averages only."""
    for game in (game for game in games if any(side.absent for side in game.sides)):
        for side in game.sides:
            for record in (records[entry] for entry in side.entries):
                record.unscored_games += 1
                record.uncounted += side.points
                record.unrated.append(game.halves(side))
