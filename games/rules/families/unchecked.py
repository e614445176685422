"""A game that Upcard doesn't know. The table says what a hand scores, and when the game ends."""

from collections.abc import Iterator

from games.rules.families.family import Asked, Family
from games.rules.hand import Hand, Outcome, Scores
from games.rules.ruleset import Rules
from games.rules.variants import Variant
from games.words import _


class Unchecked(Family):
    """A hand that comes with tricks instead of points is scored as the `known` family scores it."""

    key = "unchecked"

    def __init__(self, known: Family) -> None:
        self.known = known

    def asks(self, variant: Variant) -> Asked:
        return Asked.POINTS

    def points(self, hand: Hand, makers: int, rules: Rules) -> Scores:
        return self.known.points(hand, makers, rules)

    def check_bid(self, hand: Hand, rules: Rules) -> None:
        self.known.check_bid(hand, rules)

    def check_result(self, hand: Hand, variant: Variant) -> Outcome:
        return self.known.check_result(hand, variant)

    def results(self, rules: Rules) -> Iterator[Hand]:
        return self.known.results(rules)

    def euchre_points(self, rules: Rules) -> None:
        return None

    def point_values(self, rules: Rules) -> list[tuple[str, str]]:
        bonus = _("{points} more to the loner's own total").format(points=rules.lone_bonus)
        return [(_("The loner who takes all five"), bonus)] * bool(rules.lone_bonus)

    def makers_ruling(self, hand: Hand, rules: Rules) -> str:
        return _("Upcard doesn't know this game, so the club's own rules decide.")

    def par_a_deal(self, variant: Variant) -> int:
        return self.known.par_a_deal(variant)

    def hands_to(self, target: int, variant: Variant) -> int:
        return self.known.hands_to(target, variant)

    def dealing(self, rules: Rules) -> list[str]:
        return []
