"""Which scores two sides can reach, where points are lost as well as won.

Nothing stops a search that takes hands off such a score, so every game is played forward instead. A set of
scores is one number, with a bit for each score, and a hand shifts it.
"""

from functools import lru_cache, reduce
from operator import or_

from games.rules.game import is_over
from games.rules.hand import Scores
from games.rules.ruleset import Rules
from games.rules.scoring import gains_of_a_deal

# In a game that can swing further, as in one with no number of deals, only the last hand is checked.
WIDEST_SWING = 400


def can_reach(scores: Scores, deals: int, rules: Rules) -> bool:
    """After that many deals, with the game not over sooner. `deals` is 0 where they aren't counted."""
    gains = gains_of_a_deal(rules)
    most = max(abs(points) for gain in gains for points in gain)
    swing, (one, other) = most * (rules.deals or 0), scores
    before = [(one - gain[0], other - gain[1]) for gain in gains]
    has_extra_hands = not rules.allows_draws and deals == rules.deals
    if has_extra_hands and any(first == second and abs(first) <= 2 * swing for first, second in before):
        return True
    if rules.deals and max(abs(one), abs(other)) > most * deals:
        return False
    if not 0 < swing <= WIDEST_SWING:
        return any(not is_over(each, 0, rules) for each in before)
    return bool(_after_each_deal(rules, swing)[deals] >> _bit(one, other, swing) & 1)


def _bit(one: int, other: int, swing: int) -> int:
    return (one + swing) * (2 * swing + 1) + other + swing


@lru_cache(maxsize=16)
def _after_each_deal(rules: Rules, swing: int) -> list[int]:
    start, goes_on = _bit(0, 0, swing), -1
    if rules.target and rules.target <= swing:
        short = (1 << rules.target + swing) - 1
        goes_on = sum(short << _bit(one, -swing, swing) for one in range(-swing, rules.target))
        goes_on += sum(1 << _bit(level, level, swing) for level in range(rules.target, swing + 1))
    shifts = [_bit(one, other, swing) - start for one, other in gains_of_a_deal(rules)]
    found = [1 << start]
    for _deal in range(rules.deals or 0):
        now = found[-1] & goes_on
        found.append(reduce(or_, (now << shift if shift > 0 else now >> -shift for shift in shifts)))
    return found
