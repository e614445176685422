"""What a hand is worth."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import product

from games.refusal import Refusal
from games.rules.checks import check
from games.rules.families import family_of
from games.rules.hand import MOST_POINTS, Hand, Scores
from games.rules.ruleset import Rules
from games.words import _, gettext_noop


def score(hand: Hand, rules: Rules) -> Scores:
    """Check a hand and give each side's points for it."""
    check(hand, rules)
    if hand.tally is not None:
        return _checked_tally(hand, hand.tally, rules) if rules.checked else a_score_each(hand.tally, rules)
    if hand.maker is None:
        return (0,) * rules.variant.sides
    return family_of(rules).points(hand, rules.variant.side_of(hand.maker), rules)


@lru_cache(maxsize=64)
def possible_hands(rules: Rules) -> tuple[tuple[Hand, Scores], ...]:
    """Every way in which a called hand can end, with its points."""
    seats = rules.variant.seat_numbers
    found = []
    results = (*family_of(rules).results(rules), *family_of(rules).reneges(rules))
    for result, maker, alone, defender in product(results, seats, (False, True), (None, *seats)):
        hand = replace(result, maker=maker, alone=alone, defender=defender)
        with suppress(Refusal):
            found.append((hand, score(hand, rules)))
    return tuple(found)


@lru_cache(maxsize=64)
def gains_of_a_deal(rules: Rules) -> frozenset[Scores]:
    passes = rules.pass_counts_as_deal and not rules.stick_the_dealer
    return frozenset(
        [*(points for _hand, points in possible_hands(rules)), *[(0,) * rules.variant.sides] * passes]
    )


def hands_that_give(tally: Scores, known: Hand, rules: Rules) -> list[Hand]:
    """The called hands that score `tally` and agree with what else is known."""
    return [
        hand
        for hand, points in possible_hands(rules)
        if points == tally
        and hand.agrees_with(known, rules.variant)
        and known.defender in (None, hand.defender)
        and known.renege in (None, hand.renege)
    ]


def _checked_tally(hand: Hand, tally: Scores, rules: Rules) -> Scores:
    if hands_that_give(tally, hand, rules):
        return tally
    if any(points == tally for _, points in possible_hands(rules)):
        template = gettext_noop(
            "That call can't score {points} under these rules. Check who called, and whether alone."
        )
    else:
        template = gettext_noop("No hand scores {points} under these rules. Check the points.")
    raise Refusal("tally", template, field="tally", points=dashed(tally))


def a_score_each(scores: Scores, rules: Rules) -> Scores:
    if len(scores) != rules.variant.sides or not all(
        rules.least_points <= each <= MOST_POINTS for each in scores
    ):
        raise Refusal(
            "final_shape",
            "Give a score from {least} to {most} for each of the {sides} sides.",
            least=rules.least_points,
            most=MOST_POINTS,
            sides=rules.variant.sides,
        )
    return scores


def dashed(scores: Sequence[int]) -> str:
    """“10–7”, but “12 to −6”, where a dash would run into the sign."""
    figures = [str(points).replace("-", "−") for points in scores]
    if min(scores, default=0) >= 0:
        return "–".join(figures)
    return reduce(lambda mine, theirs: _("{mine} to {theirs}").format(mine=mine, theirs=theirs), figures)
