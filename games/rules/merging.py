"""Put the hands that several phones recorded of one game into the order played."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from games.refusal import Refusal
from games.rules.game import GameState, play
from games.rules.hand import Hand
from games.rules.ruleset import Rules
from games.rules.scoring import score

# No hand is dealt and played this fast, so its like from another phone is probably the same hand.
TOO_SOON_FOR_ANOTHER = timedelta(seconds=40)


@dataclass(frozen=True)
class Tap:
    """A hand as one phone recorded it. One that `waited` could not be sent when it was tapped."""

    key: str
    hand: Hand
    phone: str
    at: datetime
    waited: bool = False


@dataclass(frozen=True)
class MergedHand:
    """`counterpart` is another phone's hand of about the same moment. If they agree, this one `is_double`."""

    tap: Tap
    is_held: bool = False
    counterpart: Tap | None = None
    is_double: bool = False

    @property
    def likely_counts(self) -> bool:
        """Of two versions of a hand the first stands. But hands that waited may be tapped in from memory."""
        return self.counterpart is None or (self.tap.waited and not self.is_double)


def alike(one: Hand, other: Hand, rules: Rules) -> bool:
    return one.agrees_with(other, rules.variant) and score(one, rules) == score(other, rules)


def merged(saved: Sequence[Tap], held: Iterable[Tap], rules: Rules) -> list[MergedHand]:
    """The saved hands keep their order, and the held ones go among them by time."""
    waiting = sorted(held, key=lambda tap: tap.at)
    lines = [MergedHand(tap, is_held=True) for tap in waiting]
    paired = set[tuple[str, str]]()
    for as_double in (True, False):
        for at, tap in enumerate(waiting):
            near = [
                other
                for other in (*saved, *waiting[:at])
                if other.phone != tap.phone
                and abs(other.at - tap.at) < TOO_SOON_FOR_ANOTHER
                and (other.key, tap.phone) not in paired
                # A phone that missed a hand has lost track of the deal.
                and (not as_double or alike(other.hand, replace(tap.hand, dealer=None), rules))
            ]
            if near and lines[at].counterpart is None:
                counterpart = min(near, key=lambda other: abs(other.at - tap.at))
                paired.add((counterpart.key, tap.phone))
                lines[at] = MergedHand(tap, True, counterpart, as_double)
    return list(heapq.merge(map(MergedHand, saved), lines, key=lambda line: line.tap.at))


def in_turn(hands: Iterable[Hand], rules: Rules) -> list[Hand]:
    """With a hand put in before it, a later hand's dealer may be out of turn. That dealer becomes unknown."""
    fitted, due = list[Hand](), None
    for hand in hands:
        dealer = due or hand.dealer
        fitted.append(hand if hand.dealer in (None, dealer) else replace(hand, dealer=None))
        due = rules.variant.left_of(dealer) if dealer else None
    return fitted


def states_after(hands: Iterable[Hand], rules: Rules) -> list[GameState]:
    """The game after each hand, as far as its end or the first hand that doesn't fit."""
    states = [GameState.opening(rules)]
    for hand in hands:
        try:
            states.append(play(states[-1], hand, rules))
        except Refusal:
            break
    return states[1:]
