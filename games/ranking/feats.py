"""Loners and euchres, counted from recorded hands."""

from collections.abc import Iterable, Sequence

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
    """Who pays for a euchre or a renege. The partner of someone who went alone had no part in it."""
    seat = hand.renege or (hand.maker if hand.result(variant) is Outcome.EUCHRED else None)
    if not seat:
        return []
    if not partners_too or seat == hand.defender or (hand.went_alone and seat == hand.maker):
        return [seat]
    return [each for each in variant.seat_numbers if variant.side_of(each) == variant.side_of(seat)]


def times_euchred(euchres: Sequence[int | None], sides: int) -> list[int]:
    """By side, from the euchres by seat that stand beside a final score. Each is on every other side's."""
    made = [max(count or 0 for count in euchres[side::sides]) for side in range(sides)]
    total = max(*made, sum(made) // (sides - 1))
    return [total - own for own in made]
