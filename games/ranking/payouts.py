"""What each winner is paid. Money is counted in cents."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from games.ranking.awards import Award
from games.ranking.prizes import Prize, Prizes


def prizes_taken(prizes: Prizes, awards: Sequence[Award]) -> list[list[Prize]]:
    """By award."""
    offered = {each.key: each for each in prizes.offered}
    return [[offered[each.kind, place, each.category] for place in each.prizes] for each in awards]


def payouts(prizes: Prizes, pot: int, awards: Sequence[Award]) -> list[list[int]]:
    """By award, and then by winner. The shares are of what the fixed amounts leave of the pot.

    A share that nobody wins goes to the other shares, in proportion. Of level winners, the first listed gets
    an odd cent. With `whole`, each amount is rounded down instead.
    """
    taken, sizes = prizes_taken(prizes, awards), [len(each.entries) for each in awards]
    fixed = [sum(each.cents for each in own) for own in taken]
    percents = [sum(each.percent for each in own) for own in taken]
    rest, whole_share = max(0, pot - sum(fixed)), sum(percents)
    if prizes.whole:
        return [
            [floor((cents + Fraction(rest * percent, whole_share or 1)) / size / 100) * 100] * size
            for cents, percent, size in zip(fixed, percents, sizes, strict=True)
        ]
    weights = [
        Fraction(percent, size) for percent, size in zip(percents, sizes, strict=True) for _ in range(size)
    ]
    shares = iter(split(rest, weights) if whole_share else [0] * len(weights))
    return [
        [cents // size + (at < cents % size) + next(shares) for at in range(size)]
        for cents, size in zip(fixed, sizes, strict=True)
    ]


def split(pot: int, weights: Sequence[Fraction]) -> list[int]:
    """Each is rounded down, and the cents left go to those that lost most by it."""
    whole = sum(weights)
    exact = [pot * weight / whole for weight in weights]
    amounts = [floor(each) for each in exact]
    for at in sorted(range(len(exact)), key=lambda at: amounts[at] - exact[at])[: pot - sum(amounts)]:
        amounts[at] += 1
    return amounts
