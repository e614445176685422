"""The rule book's game: making it, a march and a euchre each have their points."""

from collections.abc import Iterator

from games.rules.families.family import Asked, Family, split, to_the_others
from games.rules.hand import Hand, Outcome, Scores
from games.rules.ruleset import Rules
from games.rules.variants import Variant
from games.words import _


class ByOutcome(Family):
    key = "by-outcome"

    def asks(self, variant: Variant) -> Asked:
        return Asked.OUTCOME

    def points(self, hand: Hand, makers: int, rules: Rules) -> Scores:
        variant = rules.variant
        if hand.renege:
            offenders = variant.side_of(hand.renege)
            against_loner = hand.defender if offenders == makers else hand.alone
            points = rules.lone_renege_points if against_loner else rules.renege_points
            return to_the_others(offenders, points, variant)
        if hand.result(variant) is Outcome.EUCHRED:
            return to_the_others(makers, defenders_points(hand, rules), variant)
        return split(makers, makers_points(hand, rules), 0, variant)

    def results(self, rules: Rules) -> Iterator[Hand]:
        return (Hand(outcome=outcome) for outcome in Outcome)

    def euchre_points(self, rules: Rules) -> int:
        return rules.euchre

    def cheapest_euchre(self, rules: Rules) -> int:
        cheapest = min(rules.euchre, rules.lone_euchre_points)
        return cheapest if rules.defend_alone == "never" else min(cheapest, rules.lone_defence)

    def seats_break_ties(self, variant: Variant) -> bool:
        return variant.sides > 2

    def level_at_the_target(self, variant: Variant) -> list[str]:
        return [_("If two go out level, the one nearer the dealer's left wins.")] * (variant.sides > 2)

    def par_a_deal(self, variant: Variant) -> int:
        return 1

    def hands_to(self, target: int, variant: Variant) -> int:
        return target * 3 // 2 + 1

    def makers_ruling(self, hand: Hand, rules: Rules) -> str:
        words = _("The side that called scores {points}.")
        if rules.lone_bonus and hand.alone and hand.result(rules.variant) is Outcome.MARCH:
            words = _("The side that called scores {points}. The loner adds {bonus} to their own total.")
        return words.format(points=makers_points(hand, rules), bonus=rules.lone_bonus)

    def point_values(self, rules: Rules) -> list[tuple[str, str]]:
        variant = rules.variant
        defenders = _("{points} to each defender") if variant.sides > 2 else _("{points} to the defenders")
        makers = _("{points} to the makers") if variant.has_partners else _("{points} to the maker")
        values = [(_("3 or 4 tricks"), rules.made, makers), (_("All five tricks"), rules.march, makers)]
        if variant.has_partners:
            values.append((_("Alone, 3 or 4 tricks"), rules.lone_made, makers))
            values.append((_("Alone, all five tricks"), rules.lone_march, makers))
        if rules.lone_bonus:
            own = _("{points} more to the loner's own total")
            values.append((_("The loner who takes all five"), rules.lone_bonus, own))
        values.append((_("Euchred (fewer than 3 tricks)"), rules.euchre, defenders))
        if rules.lone_euchre_points != rules.euchre:
            values.append((_("A loner is euchred"), rules.lone_euchre_points, defenders))
        if rules.defend_alone != "never":
            values.append((_("Euchred by a lone defender"), rules.lone_defence, defenders))
        others = _("{points} to each other player") if variant.sides > 2 else _("{points} to the other side")
        values.append((_("A renege (not following suit)"), rules.renege_points, others))
        if variant.has_partners and rules.lone_renege_points != rules.renege_points:
            values.append((_("A renege against a loner"), rules.lone_renege_points, others))
        return [(happening, award.format(points=points)) for happening, points, award in values]


def makers_points(hand: Hand, rules: Rules) -> int:
    if hand.result(rules.variant) is Outcome.MARCH:
        return rules.lone_march if hand.alone else rules.march
    return rules.lone_made if hand.alone else rules.made


def defenders_points(hand: Hand, rules: Rules) -> int:
    if hand.defender:
        return rules.lone_defence
    return rules.lone_euchre_points if hand.alone else rules.euchre
