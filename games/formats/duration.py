"""Roughly how long an event takes."""

from games.rules import Rules
from games.rules.leftovers import USUAL_DEALS

# Hands per point of the target, counted over made-up games under each preset.
HANDS_PER_POINT = {"four": 1.1, "six": 0.95, "three": 0.95, "three-tricks": 0.38, "two": 0.15}
HANDS_PER_POINT |= {"bid-6": 0.33, "bid-8": 0.25, "bid-12": 0.17}

# Rules of thumb.
MINUTES_PER_TRICK = 0.5
MINUTES_BETWEEN_GAMES = 5


def hours(games_in_a_row: float, rules: Rules) -> float:
    """To the nearest half hour."""
    limits = [rules.deals, rules.target and rules.target * HANDS_PER_POINT[rules.variant.key]]
    minutes = (
        min(filter(None, limits), default=USUAL_DEALS) * rules.variant.tricks * MINUTES_PER_TRICK
        + MINUTES_BETWEEN_GAMES
    )
    return max(1, round(games_in_a_row * minutes / 30)) / 2
