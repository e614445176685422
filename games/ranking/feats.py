"""Loners and euchres, counted from recorded hands."""

from collections.abc import Iterable

from games.rules import Hand, Outcome, Variant


def loners_by(seat: int, hands: Iterable[Hand], variant: Variant) -> int:
    """Every trick, taken alone."""
    return sum(
        hand.maker == seat and hand.went_alone and hand.result(variant) is Outcome.MARCH for hand in hands
    )


def euchres_by(seat: int, hands: Iterable[Hand], variant: Variant) -> int:
    """Euchres of the other side, credited to every defender."""
    return sum(
        hand.result(variant) is Outcome.EUCHRED and variant.side_of(hand.maker) != variant.side_of(seat)
        for hand in hands
        if hand.maker
    )


def fined_seats(hand: Hand, variant: Variant, *, partners_too: bool) -> list[int]:
    """Who pays for being euchred. The partner of someone who went alone had no part in it."""
    if not hand.maker or hand.result(variant) is not Outcome.EUCHRED:
        return []
    if hand.went_alone or not partners_too:
        return [hand.maker]
    return [seat for seat in variant.seat_numbers if variant.side_of(seat) == variant.side_of(hand.maker)]
