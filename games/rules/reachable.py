"""Can a game end on this score? Answered by taking hands off it until 0–0 is reached."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import gcd

from games.refusal import Refusal
from games.rules.below_zero import can_reach
from games.rules.game import (
    GameState,
    ask_who_won,
    is_over,
    leaders,
    out_together,
    refuse_a_draw,
    sole_leader,
)
from games.rules.hand import Scores
from games.rules.ruleset import Rules
from games.rules.scoring import a_score_each, dashed, gains_of_a_deal
from games.words import gettext_noop

# Only three sides with scores in the hundreds need more steps. Such a score is given the benefit of the
# doubt, so that nobody waits on a search.
MOST_STEPS = 50_000


def settle(scores: Scores, rules: Rules, *, by_time: bool, winner: int | None) -> GameState:
    """The finished game for a final score, or a refusal if no sequence of hands ends there."""
    a_score_each(scores, rules)
    refuse_a_draw(GameState(scores, finished=True, winner=sole_leader(scores)), rules)
    if not (can_occur if by_time else can_end)(scores, rules):
        if not by_time and can_occur(scores, rules):
            template = gettext_noop(
                "At {score} the game isn't over. Check the score, or mark the game as ended by time."
            )
        else:
            template = gettext_noop("No game can reach {score} under these rules. Check the score.")
        raise Refusal("unreachable", template, score=dashed(scores))
    if not out_together(scores, rules):
        winner = sole_leader(scores)
    elif winner not in leaders(scores):
        raise ask_who_won()
    return GameState(scores, finished=True, winner=winner)


def can_end(scores: Scores, rules: Rules) -> bool:
    ends = (deals for deals in _deal_counts(rules) if is_over(scores, deals, rules))
    return not rules.checked or _reachable(scores, ends, rules)


def can_occur(scores: Scores, rules: Rules) -> bool:
    return not rules.checked or _reachable(scores, _deal_counts(rules), rules)


def highest_score(rules: Rules) -> int | None:
    """No side's score can be above this. None where that isn't known."""
    if not rules.checked or rules.goes_below_zero:
        return None
    best = max(map(max, gains_of_a_deal(rules)))
    limits = [rules.target - 1 + best] if rules.target else []
    return min(limits + ([best * (rules.deals + 1)] if rules.deals else []), default=None)


def is_run_together(typed: Sequence[str], rules: Rules) -> bool:
    """Whether one of the numbers of a score that is impossible may be two, as 75 may be 7 and 5."""
    if not all(text.isascii() and text.isdecimal() and len(text) < 7 for text in typed):
        return False
    if (most := highest_score(rules)) and max(map(int, typed)) > most:
        return True
    readings = (
        [*typed[:at], text[:cut], text[cut:], *typed[at + 1 :]][:-1]
        for at, text in enumerate(typed)
        for cut in range(1, len(text))
    )
    return any(can_end(tuple(map(int, reading)), rules) for reading in readings)


def _deal_counts(rules: Rules) -> range:
    """Deals are counted only where they can end the game."""
    return range((rules.deals or 0) + 1)


def _reachable(scores: Scores, deal_counts: Iterable[int], rules: Rules) -> bool:
    if rules.goes_below_zero:
        return any(can_reach(scores, deals, rules) for deals in deal_counts)
    gains = gains_of_a_deal(rules)
    sums = [sum(gain) for gain in gains]
    least, most, best = min(sums), max(sums), max(map(max, gains))
    if sum(scores) % gcd(*sums):
        return False
    step = 1 if rules.deals else 0
    waiting = [(scores, deals) for deals in deal_counts]
    seen = set(waiting)
    while waiting:
        now, deals = waiting.pop()
        if (deals == 0 and not any(now)) or len(seen) > MOST_STEPS:
            return True
        # An extra hand, played to break a draw, leaves the count at the last deal.
        extra = not rules.allows_draws and deals == rules.deals
        in_range = least * deals <= sum(now) <= most * deals and max(now) <= best * deals
        if step and not (extra or (in_range and deals)):
            continue
        for gain, taken in product(gains, (step, 0) if extra else (step,)):
            before = (tuple(points - gained for points, gained in zip(now, gain, strict=True)), deals - taken)
            if min(before[0]) >= 0 and before not in seen and not is_over(*before, rules):
                seen.add(before)
                waiting.append(before)
    return False
