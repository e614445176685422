"""A match of several games: who meets whom in it, who has won it, and what that is worth."""

from collections.abc import Mapping, Sequence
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
    Such a match is scored `forfeit_for` to `forfeit_against`, in what a match is won on.
    """

    pairs: int = 1
    all_meet: bool = True
    on_points: bool = False
    win: int = 2
    draw: int = 1
    loss: int = 0
    game: int = 0
    forfeit: int = 0
    forfeit_for: int | None = None
    forfeit_against: int = 0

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

    def forfeit_score(self, length: int) -> tuple[int, int]:
        """The winner's and the loser's. Unless the league says, every game, or no points."""
        usual = 0 if self.on_points else length
        return usual if self.forfeit_for is None else self.forfeit_for, self.forfeit_against

    def check_forfeit_score(self, length: int) -> None:
        won, lost = self.forfeit_score(length)
        if lost < 0 or (won <= lost and (won or lost)):
            raise Refusal(
                "forfeit_score", "The side that came must score more than the other.", field="forfeit_for"
            )
        if won + lost > length and not self.on_points:
            raise Refusal(
                "forfeit_score",
                "A match has {length} games, so it can't end {score}. Check it.",
                field="forfeit_for",
                length=length,
                score=f"{won}–{lost}",
            )


@dataclass(frozen=True)
class BareScore:
    """A match of which only the score is known: in games won or, `on_points`, in total points."""

    score: tuple[int, ...]
    on_points: bool = False


@dataclass(frozen=True)
class MatchResult:
    """Each is by side. `score` is in what the match is won on, so far.

    `halves` are 2 for the match won and 1 for a draw, and None until it is over. Where `bare` is set, that
    counts in place of any games. A side is `absent` if it forfeited them all.
    """

    score: tuple[Figure, ...]
    games_won: tuple[Figure, ...]
    halves: tuple[int, ...] | None
    bare: BareScore | None = None
    absent: tuple[bool, ...] = (False, False)

    @property
    def winner(self) -> int | None:
        """The side, from 0."""
        return self.halves.index(2) if self.halves and 2 in self.halves else None

    @property
    def is_drawn(self) -> bool:
        return self.halves == (1, 1)

    def match_points(self, terms: Terms, side: int) -> Figure:
        assert self.halves
        if self.absent[side]:
            return terms.forfeit
        return (terms.loss, terms.draw, terms.win)[self.halves[side]] + terms.game * self.games_won[side]


def match_result(
    terms: Terms, length: int, games: Sequence[Played | None], bare: BareScore | None = None
) -> MatchResult:
    """The one place where a match is added up. A game that isn't over is None, or left off the end.

    In a knockout, games beyond the match's `length` go on until one decides it.
    """
    if bare:
        return _of_a_bare_score(bare, _halves(bare.score))
    over = [game for game in games if game]
    is_over = len(over) >= max(length, len(games))
    absent = tuple(is_over and all(game.sides[side].absent for game in over) for side in (0, 1))
    by_absence = tuple(0 if away else 2 for away in absent)
    if any(absent) and len(over) == length and all(game.is_given for game in over):
        forfeit = (0, 0) if all(absent) else terms.forfeit_score(length)
        score = tuple(forfeit[away] for away in absent)
        return _of_a_bare_score(BareScore(score, terms.on_points), by_absence, absent)
    won = tuple(Fraction(sum(game.halves(game.sides[side]) for game in over), 2) for side in (0, 1))
    points = tuple(sum(game.sides[side].points for game in over) for side in (0, 1))
    so_far = points if terms.on_points else won
    if not is_over:
        return MatchResult(so_far, won, None)
    if len(over) > length:
        return MatchResult(so_far, won, tuple(map(over[-1].halves, over[-1].sides)), absent=absent)
    return MatchResult(so_far, won, by_absence if any(absent) else _halves(so_far), absent=absent)


def _halves(score: Sequence[Figure]) -> tuple[int, ...]:
    return tuple(1 + (own > other) - (own < other) for own, other in (score, score[::-1]))


def _of_a_bare_score(
    bare: BareScore, halves: tuple[int, ...], absent: tuple[bool, ...] = (False, False)
) -> MatchResult:
    return MatchResult(bare.score, (0, 0) if bare.on_points else bare.score, halves, bare, absent)


@dataclass(frozen=True)
class Decided:
    """A match that is over, between `entries`, of which the first was at home."""

    entries: Sequence[int]
    result: MatchResult


def count_matches(records: Mapping[int, Record], matches: Sequence[Decided]) -> None:
    """Their games are in the records already, unless a bare score stands in for them."""
    for record in records.values():
        record.matches = []
    for match in matches:
        for side, halves in enumerate(match.result.halves or ()):
            record = records[match.entries[side]]
            record.matches.append(halves)
            if bare := match.result.bare:
                _add_bare_score(record, match, bare, side, halves)


def _add_bare_score(record: Record, match: Decided, bare: BareScore, side: int, halves: int) -> None:
    """Games without points are no part of an average, nor are points without games."""
    opponent, own, other = match.entries[1 - side], bare.score[side], bare.score[1 - side]
    if not bare.on_points:
        record.wins += own
        record.losses += other
        record.unscored_games += own + other
        record.meetings += [Meeting(opponent, each, (own, other)) for each in [2] * own + [0] * other]
        return
    record.scored += own
    record.against += other
    record.meetings.append(Meeting(opponent, halves, (own, other)))
    if any(match.result.absent):
        record.given += own
        record.conceded += other
    else:
        record.uncounted += own


def add_league_points(
    records: Mapping[int, Record],
    terms: Terms,
    matches: Sequence[Decided],
    adjustments: Sequence[tuple[int, int]],
) -> None:
    """Each of the `adjustments` is an entry and its points."""
    points: dict[int, Figure] = dict.fromkeys(records, 0)
    for match in matches:
        for side, entry in enumerate(match.entries):
            points[entry] += match.result.match_points(terms, side)
    for entry, given in adjustments:
        points[entry] += given
    for entry, record in records.items():
        record.league_points = points[entry]
