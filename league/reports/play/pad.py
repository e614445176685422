"""What a phone looks up to keep the score while it can't reach the server. It knows no rules."""

from collections.abc import Iterator
from functools import lru_cache

from games.rules import Hand, Outcome, Rules, Scores
from games.rules.game import GameState, follow, is_over, play
from games.rules.scoring import possible_hands
from league.reports.play.games import Sheet

FIELDS = (
    "tally",
    "maker",
    "bid",
    "alone",
    "defender",
    "renege",
    "outcome",
    "tricks",
    "tricks_1",
    "tricks_2",
    "tricks_3",
)
ANYTHING = ".*"

Result = tuple[str, Scores, int]
"""A pattern for the values of `FIELDS` joined by commas, the points by side, and the deals that it uses."""


def pad(sheet: Sheet, depth: str) -> dict[str, object]:
    earlier = follow((row.hand for row in sheet.rows[:-1]), sheet.rules)
    before = {"number": len(sheet.rows) - 1, "scores": earlier.scores, "deals": earlier.deals}
    return {
        "game": str(sheet.game.pk),
        "before": before if sheet.rows else None,
        "number": len(sheet.rows),
        "scores": sheet.game.scores,
        "deals": sheet.deals,
        "fields": FIELDS,
        "results": results(sheet.rules, depth),
        "ends": ends(sheet.rules),
    }


@lru_cache(maxsize=64)
def results(rules: Rules, depth: str) -> tuple[Result, ...]:
    """Every way to tap in a hand that these rules allow, at that depth. Typed points need none."""
    if depth == "final" or (depth == "tally" and rules.goes_below_zero):
        return ()
    found = {
        pattern: (points, 1)
        for hand, points in possible_hands(rules)
        for pattern in _patterns(hand, points, rules, depth)
    }
    if not rules.stick_the_dealer:
        passed = play(GameState.opening(rules), Hand(passed=True), rules)
        found[_joined("pass" if depth == "tally" else ",pass", ANYTHING)] = passed.scores, passed.deals
    return tuple((pattern, points, deals) for pattern, (points, deals) in found.items())


def ends(rules: Rules) -> list[dict[str, int]]:
    """The first of these that a game has reached ends it: always with one side ahead, and perhaps `level`."""
    marks = [(0, rules.deals)] if rules.deals else []
    marks += [(rules.target, 0)] if rules.target else []
    return [
        {"points": points, "deals": deals, "level": is_over((points,) * rules.variant.sides, deals, rules)}
        for points, deals in marks
    ]


def _patterns(hand: Hand, points: Scores, rules: Rules, depth: str) -> Iterator[str]:
    if depth == "tally":
        yield _joined(" ".join(map(str, points)), ANYTHING)
        return
    variant = rules.variant
    alone = "on" if hand.alone and variant.has_upcard else ""
    call = _joined("", hand.maker, hand.bid or "", alone, hand.defender or "", hand.renege or "")
    if hand.renege:
        yield _joined(call, ANYTHING)
    elif hand.seat_tricks and variant.sides > 2:
        taken = hand.seat_tricks
        yield _joined(call, "", "", *taken)
        for left_open in range(len(taken)):
            yield _joined(call, "", "", *taken[:left_open], "", *taken[left_open + 1 :])
        if hand.result(variant) is not Outcome.MADE:
            yield _joined(call, "", "", *(n if seat == hand.maker else "" for seat, n in enumerate(taken, 1)))
    elif hand.makers_tricks is not None:
        yield _joined(call, "", hand.makers_tricks, ANYTHING)
    elif depth == "quick":
        yield _joined(call, hand.outcome, ANYTHING)
    else:
        for tricks in range(variant.tricks + 1):
            if Hand(tricks=tricks).result(variant) is hand.outcome:
                yield _joined(call, "", tricks, ANYTHING)


def _joined(*values: object) -> str:
    return ",".join(map(str, values))
