"""Games in which every trick scores, unless the maker is euchred."""

from collections.abc import Iterator
from itertools import product

from games.refusal import Refusal
from games.rules.families.family import Asked, Family, split, to_the_others
from games.rules.hand import Hand, Outcome, Scores
from games.rules.ruleset import Rules
from games.rules.variants import Variant
from games.words import _


class ByTrick(Family):
    key = "by-trick"

    def asks(self, variant: Variant) -> Asked:
        return Asked.EACH_SEATS_TRICKS if variant.sides > 2 else Asked.MAKERS_TRICKS

    def points(self, hand: Hand, makers: int, rules: Rules) -> Scores:
        variant = rules.variant
        if hand.renege:
            return to_the_others(variant.side_of(hand.renege), variant.tricks, variant)
        if hand.result(variant) is Outcome.EUCHRED:
            return to_the_others(makers, variant.tricks, variant)
        taken = hand.makers_tricks or variant.tricks
        return hand.seat_tricks or split(makers, taken, variant.tricks - taken, variant)

    def check_result(self, hand: Hand, variant: Variant) -> Outcome:
        if (result := super().check_result(hand, variant)) is not Outcome.MADE:
            return result
        if hand.makers_tricks is None:
            raise Refusal("count_tricks", "Every trick scores in this game. Give the count.", field="tricks")
        if variant.sides > 2 and hand.seat_tricks is None:
            raise Refusal(
                "count_tricks",
                "Everyone scores the tricks they took. Give the tricks of all three players.",
                field="tricks",
            )
        return result

    def results(self, rules: Rules) -> Iterator[Hand]:
        variant = rules.variant
        for taken in product(range(variant.tricks + 1), repeat=variant.seats):
            if sum(taken) == variant.tricks:
                yield Hand(seat_tricks=taken)

    def euchre_points(self, rules: Rules) -> int:
        return rules.variant.tricks

    def level_at_the_target(self, variant: Variant) -> list[str]:
        return [_("Leaders who are level at the target play another hand.")]

    def par_a_deal(self, variant: Variant) -> int:
        return variant.tricks_to_make

    def hands_to(self, target: int, variant: Variant) -> int:
        return 2 * target // variant.tricks + 2

    def makers_ruling(self, hand: Hand, rules: Rules) -> str:
        words = _("The caller scores {points}, and everyone else scores the tricks that they took.")
        return words.format(points=hand.tricks)

    def point_values(self, rules: Rules) -> list[tuple[str, str]]:
        variant = rules.variant
        others = _("{points} to each opponent") if variant.sides > 2 else _("{points} to the opponent")
        made = _("The maker takes {least} or more of {tricks} tricks")
        return [
            (made.format(least=variant.tricks_to_make, tricks=variant.tricks), _("1 a trick to everyone")),
            (_("The maker is euchred"), others.format(points=variant.tricks)),
            (_("A renege (not following suit)"), others.format(points=variant.tricks)),
        ]
