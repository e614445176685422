"""A table of another size for the players left over, and how its scores count."""

from dataclasses import replace
from fractions import Fraction
from math import floor

from games.refusal import Refusal
from games.rules.families import family_of
from games.rules.ruleset import PRESETS, Rules

BY_SEATS = {2: "two", 3: "three", 4: "four", 6: "six"}
USUAL_DEALS = 10
"""What is reckoned with, where only the table knows when a game ends."""


def rules_for(seats: int, main: Rules) -> Rules:
    """Four- and six-hand score alike, so they share the event's rules. Other games use their own."""
    usual = PRESETS[BY_SEATS[seats]]
    if seats == main.variant.seats:
        return main
    return replace(main, variant=usual.variant, lowest_card=None) if _alike(usual, main) else usual


def check_leftover_tables(main: Rules) -> None:
    if main.goes_below_zero:
        raise Refusal(
            "leftovers",
            "This game's points don't compare with those at a table of another size. "
            "Let the players left over sit out.",
            field="leftovers",
        )


def _alike(table: Rules, main: Rules) -> bool:
    return table.variant == main.variant or (table.variant.has_upcard and main.variant.has_upcard)


def par(main: Rules) -> int:
    """What a winner at the main tables about scores."""
    per_deal = family_of(main).par_a_deal(main.variant)
    return min(filter(None, [main.target, (main.deals or 0) * per_deal]), default=USUAL_DEALS * per_deal)


def counted(points: int, table: Rules, main: Rules) -> int:
    """A score as the standings count it.

    Winning another kind of game is worth par, and less in proportion.
    """
    if _alike(table, main) or not table.target:
        return main.counted(points)
    return floor(Fraction(min(points, table.target) * par(main), table.target) + Fraction(1, 2))
