"""The result that one table's cards record."""

from dataclasses import replace
from functools import lru_cache

from games.refusal import Refusal
from games.rules import Final, GameState, Hand, Rules, Scores, play
from games.rules.score_cards import side_scores, without_bonus
from games.rules.scoring import gains_of_a_deal, hands_that_give
from games.words import _
from league.files.cards.reading import TallyCard, rows_of
from league.files.nights import Result, whole_game
from league.files.problems import Problems, chained


def result_of(seated: list[TallyCard], rules: Rules, warnings: list[str]) -> Result:
    """Hands where the cards agree on them, otherwise the final score."""
    seated = _without_bonus(seated, rules) if rules.lone_bonus else seated
    sides = [seated[side :: rules.variant.sides] for side in range(rules.variant.sides)]
    for side in sides:
        if len({card.total for card in side}) > 1:
            totals = chained(f"{card.name} {card.total}" for card in side)
            words = _("{rows}: partners' totals differ ({totals}). Correct the wrong one.")
            raise Problems([words.format(rows=rows_of(side), totals=totals)])
    by_hand = [
        {tuple(points or 0 for points in card.points) for card in side if card.has_hands} for side in sides
    ]
    for side, versions in zip(sides, by_hand, strict=True):
        if len(versions) > 1:
            warnings.append(
                _(
                    "{rows}: partners' cards differ hand by hand. "
                    "The totals agree, so the game is kept as a final score."
                ).format(rows=rows_of(side))
            )
        elif versions and (added := sum(*versions)) != side[0].total:
            words = _("{rows}: the hands add up to {added}, but the total says {total}. Correct one.")
            raise Problems([words.format(rows=rows_of(side), added=added, total=side[0].total)])
    if all(len(versions) == 1 for versions in by_hand):
        return _hands(
            seated, list(zip(*(versions.pop() for versions in by_hand), strict=True)), rules, warnings
        )
    loners = tuple(card.loners for card in seated)
    final = Final(tuple(side[0].total for side in sides), loners=loners if set(loners) != {None} else ())
    final.settled(rules)
    return final


def _without_bonus(seated: list[TallyCard], rules: Rules) -> list[TallyCard]:
    """A loner has written their bonus in. It shows in a hand, in a count, or beside the partner's total."""
    bonus, sides, cards = rules.lone_bonus, rules.variant.sides, []
    worth = rules.lone_march + bonus
    is_plain = all(worth not in gain for gain in gains_of_a_deal(rules))
    for seat, card in enumerate(seated):
        lone = [
            points == worth and (is_plain or mark == "x")
            for points, mark in zip(card.points, card.marks, strict=True)
        ]
        agreed = side_scores(without_bonus(each.total, rules) for each in seated[seat % sides :: sides])
        loners = sum(lone) if card.has_hands else card.loners
        if loners is None and agreed:
            loners = (card.total - agreed[0]) // bonus
        cards.append(
            replace(
                card,
                points=tuple(
                    rules.lone_march if made else points
                    for made, points in zip(lone, card.points, strict=True)
                ),
                marks=tuple("x" if made else mark for made, mark in zip(lone, card.marks, strict=True)),
                total=card.total - bonus * (loners or 0),
                loners=loners,
            )
        )
    return cards


def _hands(seated: list[TallyCard], tallies: list[Scores], rules: Rules, warnings: list[str]) -> list[Hand]:
    hands, state = [], GameState.opening(rules)
    for at, tally in enumerate(tallies):
        blank = all(card.points[at] is None for card in seated)
        if blank or (state.finished and not any(tally)):
            continue
        try:
            hand = _hand(seated, at, tally, rules, warnings)
            state = play(state, hand, rules)
        except Refusal as refusal:
            raise Refusal(refusal.code, "Hand {number}. {cause}", number=at + 1, cause=refusal) from None
        hands.append(hand)
    return whole_game(hands, state, rules)


def _hand(seated: list[TallyCard], at: int, tally: Scores, rules: Rules, warnings: list[str]) -> Hand:
    callers = [(seat, card.marks[at]) for seat, card in enumerate(seated, 1) if card.marks[at]]
    if not rules.checked:
        return Hand(tally=tally)
    if not callers and not any(tally):
        return Hand(passed=True)
    if len(callers) != 1:
        if any(any(card.marks) for card in seated):
            words = (
                _("{rows}: hand {number} has more than one maker marked, so only its points are kept.")
                if callers
                else _("{rows}: hand {number} has no maker marked, so only its points are kept.")
            )
            warnings.append(words.format(rows=rows_of(seated), number=at + 1))
        return Hand(tally=tally)
    [(seat, mark)] = callers
    return _called(seat, mark == "x", tally, rules)


@lru_cache(maxsize=1024)
def _called(seat: int, alone: bool, tally: Scores, rules: Rules) -> Hand:
    call = Hand(maker=seat, alone=alone)
    if rules.variant.has_bids:
        # Tricks don't tell what was bid.
        return Hand(maker=seat, tally=tally)
    fitting = [hand for hand in hands_that_give(tally, call, rules) if not (hand.renege or hand.defender)]
    return fitting[0] if len(fitting) == 1 else replace(call, tally=tally)
