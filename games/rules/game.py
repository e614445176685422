"""Follow a game hand by hand: whose deal it is, the score, and when it ends."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.refusal import Refusal
from games.rules.families import family_of
from games.rules.hand import Hand, Scores
from games.rules.ruleset import Rules
from games.rules.scoring import a_score_each, dashed, score


@dataclass(frozen=True)
class GameState:
    """`dealer` is the seat that deals next, once any dealer has been recorded.

    A finished game without a `winner` is drawn, unless it is `undecided`: three-hand ended level and only
    the table knows who sat nearer the dealer's left.
    """

    scores: Scores
    points: tuple[Scores, ...] = ()
    deals: int = 0
    dealer: int | None = None
    finished: bool = False
    winner: int | None = None
    undecided: bool = False

    @classmethod
    def opening(cls, rules: Rules) -> GameState:
        return cls((0,) * rules.variant.sides)


def leaders(scores: Scores) -> list[int]:
    return [side for side, points in enumerate(scores, 1) if points == max(scores)]


def sole_leader(scores: Scores) -> int | None:
    ahead = leaders(scores)
    return ahead[0] if len(ahead) == 1 else None


def reached_target(scores: Scores, rules: Rules) -> bool:
    return rules.target is not None and max(scores) >= rules.target


def out_together(scores: Scores, rules: Rules) -> bool:
    """Only in cutthroat do level leaders end the game, for their seats decide it."""
    cutthroat = family_of(rules).seats_break_ties(rules.variant)
    return cutthroat and reached_target(scores, rules) and sole_leader(scores) is None


def is_over(scores: Scores, deals: int, rules: Rules) -> bool:
    if rules.deals is not None and deals >= rules.deals:
        return rules.allows_draws or sole_leader(scores) is not None
    return reached_target(scores, rules) and (sole_leader(scores) is not None or out_together(scores, rules))


def ask_who_won() -> Refusal:
    return Refusal(
        "who_won",
        "Two players went out level. Pick the one who sat nearer the dealer's left.",
        field="winner",
    )


def play(state: GameState, hand: Hand, rules: Rules) -> GameState:
    """The game after one more hand."""
    if state.finished:
        raise Refusal(
            "game_over",
            "The game had already ended {score}. Remove this hand, or correct an earlier one.",
            score=dashed(state.scores),
        )
    dealer = hand.dealer if hand.dealer is not None else state.dealer
    points = score(hand if hand.dealer == dealer else replace(hand, dealer=dealer), rules)
    if state.dealer not in (None, dealer):
        raise Refusal(
            "out_of_turn",
            "It is seat {seat}'s deal. Check the dealer, or first record any hand that everyone passed.",
            field="dealer",
            seat=state.dealer,
        )
    scores = tuple(before + gained for before, gained in zip(state.scores, points, strict=True))
    if not rules.checked:
        a_score_each(scores, rules)
    deals = state.deals + (not hand.passed or rules.pass_counts_as_deal)
    after = GameState(scores, (*state.points, points), deals, dealer and rules.variant.left_of(dealer))
    if not (hand.last or is_over(scores, deals, rules)):
        return after
    if not out_together(scores, rules):
        return replace(after, finished=True, winner=sole_leader(scores))
    level = leaders(scores)
    if dealer:
        winner: int | None = min(level, key=lambda seat: (seat - dealer - 1) % rules.variant.seats)
    else:
        winner = hand.winner if hand.winner in level else None
    return replace(after, finished=True, winner=winner, undecided=winner is None)


def follow(hands: Iterable[Hand], rules: Rules) -> GameState:
    state = GameState.opening(rules)
    for hand in hands:
        state = play(state, hand, rules)
    return state


def refuse_a_draw(state: GameState, rules: Rules) -> None:
    if state.finished and state.winner is None and not rules.allows_draws:
        raise Refusal("no_draws", "A knockout game can't be drawn. Play one more hand.")


def ended_by_time(state: GameState) -> GameState:
    """The score stands."""
    return state if state.finished else replace(state, finished=True, winner=sole_leader(state.scores))
