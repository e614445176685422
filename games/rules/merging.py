"""Put the hands that several phones recorded of one game into the order played."""

import heapq
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from games.refusal import Refusal
from games.rules.game import GameState, play
from games.rules.hand import Hand
from games.rules.ruleset import Rules
from games.rules.scoring import score

# No hand is dealt and played this fast, so its like from another phone is probably the same hand.
TOO_SOON_FOR_ANOTHER = timedelta(seconds=40)
TICK = timedelta(microseconds=1)


@dataclass(frozen=True)
class Tap:
    """A hand as one phone recorded it. One that `waited` could not be sent when it was tapped.

    The last saved hand that its phone knew of was tapped at `seen_until`.
    """

    key: str
    hand: Hand
    phone: str
    at: datetime
    waited: bool = False
    seen_until: datetime | None = None


@dataclass(frozen=True)
class MergedHand:
    """`counterpart` may be another phone's record of the same hand. If they agree, this one `is_double`."""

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
    """The saved hands keep their order, and the held ones go among them by time, one phone after another."""
    lines, waiting = list(map(MergedHand, saved)), sorted(held, key=lambda tap: tap.at)
    for phone in dict.fromkeys(tap.phone for tap in waiting):
        taps = [tap for tap in waiting if tap.phone == phone]
        others = [line.tap for line in lines if not line.is_double]
        doubled = _followed_alike(taps, others, rules)
        doubled |= _at_one_moment(taps, others, doubled, partial(_doubles, rules=rules))
        doubled |= _caught_up_with(taps, others, doubled, rules)
        paired = doubled | _at_one_moment(taps, others, doubled, lambda tap, other: True)
        own = [MergedHand(tap, True, paired.get(tap.key), tap.key in doubled) for tap in taps]
        lines = list(heapq.merge(lines, own, key=lambda line: line.tap.at))
    return lines


def as_played(lines: Iterable[MergedHand], counted: Container[str]) -> list[Tap]:
    """The `counted` lines. A hand that was entered again late still goes before those played after it."""
    saved, held, not_before = list[Tap](), list[Tap](), dict[str, datetime]()
    for line in lines:
        tap = line.tap
        if line.is_held:
            tap = replace(tap, at=max(tap.at, not_before.get(tap.phone, tap.at)))
            stands = line.counterpart if line.is_double and tap.key not in counted else None
            again_at = stands.at if stands and stands.key in counted else tap.at
            not_before[tap.phone] = max(tap.at, again_at) + TICK
        if tap.key in counted:
            (held if line.is_held else saved).append(tap)
    return list(heapq.merge(saved, sorted(held, key=lambda tap: tap.at), key=lambda tap: tap.at))


def _doubles(tap: Tap, other: Tap, rules: Rules) -> bool:
    """A phone that missed a hand has lost track of the deal."""
    return other.phone != tap.phone and alike(other.hand, replace(tap.hand, dealer=None), rules)


def _followed_alike(taps: list[Tap], others: list[Tap], rules: Rules) -> dict[str, Tap]:
    """By a tap's key: the like hand that follows the same agreed hand on another phone, however long after.

    A double is agreed in its turn. A tap without one was either left out by the others or entered
    differently, so the next tap may have been entered again one hand further on.
    """
    found, agreed, unmatched = {}, 0, 0
    for tap in taps:
        known = sum(bool(tap.seen_until and other.at <= tap.seen_until) for other in others)
        own = (at for at, other in enumerate(others, 1) if other.phone == tap.phone and other.at < tap.at)
        if (known := max([known, *own])) > agreed:
            agreed, unmatched = known, 0
        for at, other in enumerate(others[agreed : agreed + unmatched + 1], agreed + 1):
            if _doubles(tap, other, rules) and (not unmatched or other.at > tap.at):
                found[tap.key], agreed, unmatched = other, at, 0
                break
        else:
            unmatched += 1
    return found


def _caught_up_with(
    taps: list[Tap], others: list[Tap], paired: Mapping[str, Tap], rules: Rules
) -> dict[str, Tap]:
    """By a tap's key: a like hand among the first that the others entered later.

    A table that catches up from memory may change the order, or begin with the hand that it has just played.
    """
    found = dict[str, Tap]()
    later = [other for other in others if other.at > taps[0].at and other.phone != taps[0].phone]
    for tap in (each for each in taps if each.waited and each.key not in paired):
        for other in later[: len(taps) + 1]:
            is_free = other.at > tap.at and other not in (*paired.values(), *found.values())
            if is_free and _doubles(tap, other, rules):
                found[tap.key] = other
                break
    return found


def _at_one_moment(
    taps: list[Tap], others: list[Tap], paired: Mapping[str, Tap], fits: Callable[[Tap, Tap], bool]
) -> dict[str, Tap]:
    """By a tap's key: another phone's hand that `fits`, tapped too close to it to be a hand of its own."""
    found = dict[str, Tap]()
    for tap in (each for each in taps if each.key not in paired):
        gaps = {
            other: gap
            for other in others
            if (gap := abs(other.at - tap.at)) < TOO_SOON_FOR_ANOTHER
            and other.phone != tap.phone
            and other not in (*paired.values(), *found.values())
            and fits(tap, other)
        }
        if gaps:
            found[tap.key] = min(gaps, key=gaps.__getitem__)
    return found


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
