"""Stored games and matches, as the ranking counts them."""

from collections.abc import Sequence

from games.ranking import Played, Side
from games.ranking.matches import BareScore, MatchResult, match_result
from games.rules import Rules
from games.rules.leftovers import counted
from league.models import Game, Match, Stage


def counted_scores(scores: Sequence[int], own: Rules, usual: Rules, *, is_forfeit: bool) -> list[int]:
    """`own` are the game's rules, and `usual` the event's."""
    return [counted(points, usual if is_forfeit else own, usual) for points in scores]


def as_played(game: Game, usual: Rules) -> Played:
    """Without its entries. `usual` are the event's rules."""
    own = Rules.from_json(game.own_rules) if game.own_rules else usual
    scores = counted_scores(game.scores, own, usual, is_forfeit=bool(game.absent))
    sides = tuple(Side((), points, side in game.absent) for side, points in enumerate(scores, 1))
    return Played(sides, game.winner, is_given=bool(game.absent))


def bare_score(match: Match) -> BareScore | None:
    return BareScore(tuple(match.score), match.score_is_points) if match.score else None


def result_of(match: Match, games: Sequence[Game], stage: Stage) -> MatchResult:
    """`games` are its live ones, in order."""
    rules = stage.event.rules
    played = [as_played(game, rules) if game.finished else None for game in games]
    return match_result(stage.terms, match.length, played, bare_score(match))
