"""What hand records tell of a player: their calls, and how those went.

A tally counts under keys such as `all.calls`, `seat1.made` and `H.marches`. Tallies add up key by key.
Bid Euchre is kept apart, under its variant and each bid: `bid-8.calls`, `bid-8:moon.made`.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import lru_cache

from games.rules import Hand, Outcome, Variant
from games.rules.hand import LONE_BIDS, Bid

ALL, DEALER, DEALERS_PARTNER = "all", "dealer", "across"


@dataclass(frozen=True)
class Calls:
    """Each figure has its own base, since a table may record more of one hand than of another."""

    hands: int = 0
    """In which it is known who called, or that nobody did."""
    calls: int = 0
    played_out: int = 0
    """Calls whose result is known: not a renege, nor a bare tally of points."""
    made: int = 0
    """Marches too."""
    marches: int = 0
    euchred: int = 0
    could_go_alone: int = 0
    """Calls played out in a game with partners, where it was recorded whether the maker went alone."""
    loners_tried: int = 0
    loners_made: int = 0
    """All the tricks, alone."""
    defended: int = 0
    euchres: int = 0

    @classmethod
    def of(cls, tally: Mapping[str, int], part: str = ALL) -> "Calls":
        return cls(*(tally.get(f"{part}.{field.name}", 0) for field in fields(cls)))


def seat_part(seat: int, dealer: int, variant: Variant) -> str:
    """`seat1` is on the dealer's left, and bids first."""
    if seat == dealer:
        return DEALER
    return DEALERS_PARTNER if variant.are_partners(seat, dealer) else f"seat{(seat - dealer) % variant.seats}"


def bid_part(bid: Bid | None, variant: Variant) -> str:
    return f"{variant.key}:{bid}"


@dataclass(frozen=True)
class Bidding:
    """A player's winning bids in one variant: nobody records the others. `by_bid` has the lowest first."""

    variant: Variant
    calls: Calls
    by_bid: Mapping[Bid, Calls]

    @classmethod
    def of(cls, tally: Mapping[str, int], variant: Variant) -> "Bidding":
        bids: list[Bid] = [*range(1, variant.tricks + 1), *LONE_BIDS]
        by_bid = {bid: calls for bid in bids if (calls := Calls.of(tally, bid_part(bid, variant))).calls}
        return cls(variant, Calls.of(tally, variant.key), by_bid)

    @property
    def average(self) -> float | None:
        """In tricks. A call or the moon is a bid for all of them."""
        times = sum(calls.calls for calls in self.by_bid.values())
        tricks = sum(
            calls.calls * (bid if isinstance(bid, int) else self.variant.tricks)
            for bid, calls in self.by_bid.items()
        )
        return tricks / times if times else None


def count_hand(tally: Counter[str], hand: Hand, seat: int, dealer: int | None, variant: Variant) -> None:
    """Add one hand to the tally of whoever was in that seat."""
    for key in _counted(hand, seat, dealer, variant):
        tally[key] += 1


@lru_cache(maxsize=4096)
def _counted(hand: Hand, seat: int, dealer: int | None, variant: Variant) -> list[str]:
    if hand.maker is None and not hand.passed:
        return []
    if variant.has_bids:
        parts = [variant.key, bid_part(hand.bid, variant)]
    else:
        parts = [ALL]
        if dealer:
            parts.append(seat_part(seat, dealer, variant))
        if hand.trump:
            parts.append(str(hand.trump))
    return [f"{part}.{figure}" for figure in _figures(hand, seat, variant) for part in parts]


def _figures(hand: Hand, seat: int, variant: Variant) -> list[str]:
    result, called = hand.result(variant), hand.maker == seat
    played_out = called and result is not None
    could_go_alone = played_out and variant.has_partners and hand.alone is not None
    defended = bool(hand.maker and result and variant.side_of(hand.maker) != variant.side_of(seat))
    happened = {
        "hands": True,
        "calls": called,
        "played_out": played_out,
        "made": played_out and result is not Outcome.EUCHRED,
        "marches": played_out and result is Outcome.MARCH,
        "euchred": played_out and result is Outcome.EUCHRED,
        "could_go_alone": could_go_alone,
        "loners_tried": could_go_alone and hand.alone,
        "loners_made": could_go_alone and hand.alone and result is Outcome.MARCH,
        "defended": defended,
        "euchres": defended and result is Outcome.EUCHRED,
    }
    return [figure for figure, did in happened.items() if did]
