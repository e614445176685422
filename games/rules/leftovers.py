"""A table of another size for the players left over, and how its scores count."""

from dataclasses import replace
from fractions import Fraction
from math import floor

from games.rules.ruleset import PRESETS, Rules

BY_SEATS = {2: "two", 3: "three", 4: "four", 6: "six"}


def rules_for(seats: int, main: Rules) -> Rules:
    """Four- and six-hand score alike, so they share the event's rules. Other games use their own."""
    usual = PRESETS[BY_SEATS[seats]]
    if seats == main.variant.seats:
        return main
    return replace(main, variant=usual.variant) if _alike(usual, main) else usual


def _alike(table: Rules, main: Rules) -> bool:
    return table.variant == main.variant or (table.variant.has_partners and main.variant.has_partners)


def par(main: Rules) -> int:
    """What a winner at the main tables about scores."""
    per_deal = main.family.par_a_deal(main.variant)
    return min(filter(None, [main.target, (main.deals or 0) * per_deal]))


def counted(points: int, table: Rules, main: Rules) -> int:
    """A score as the standings count it.

    Winning another kind of game is worth par, and less in proportion.
    """
    if _alike(table, main) or not table.target:
        return main.counted(points)
    return floor(Fraction(min(points, table.target) * par(main), table.target) + Fraction(1, 2))
