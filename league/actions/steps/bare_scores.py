"""A match of which only the score is known, such as 5–4."""

from games.rules import Scores
from league.actions.log.changes import Change
from league.actions.steps.results import claim_result, store_result
from league.reports.leagues.match_cards import MatchCard


def write_bare_score(change: Change, card: MatchCard, score: Scores | None) -> None:
    """The games are set aside for as long as it stands."""
    match = card.line.fixture.match
    for game in card.games.values():
        if score and game.begun:
            for row in (*game.live_hands(), *filter(None, [game.final_score()])):
                change.set(row, set_aside=True)
            store_result(change, game)
        claim_result(change, game)
    change.set_all((game, {"set_aside": bool(score)}) for game in card.games.values())
    on_points = bool(score) and card.line.stage.terms.on_points
    change.set(match, score=list(score) if score else None, score_is_points=on_points)
