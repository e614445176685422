"""Bid Euchre: makers score their tricks or lose their bid, and defenders always score theirs."""

from collections.abc import Iterator
from itertools import product

from games.cards import Rank
from games.refusal import Refusal
from games.rules.families.family import Asked, Family, split
from games.rules.hand import LONE_BIDS, Bid, Hand, Outcome, Scores
from games.rules.ruleset import Rules
from games.rules.variants import Variant
from games.words import _


class ByBid(Family):
    key = "by-bid"

    def asks(self, variant: Variant) -> Asked:
        return Asked.MAKERS_TRICKS

    def bids(self, rules: Rules) -> list[Bid]:
        numbers = range(rules.least_bid, rules.variant.tricks + 1)
        return [*numbers, *(bid for bid in LONE_BIDS if bid_value(bid, rules))]

    def points(self, hand: Hand, makers: int, rules: Rules) -> Scores:
        assert hand.bid
        variant, value = rules.variant, bid_value(hand.bid, rules)
        if hand.renege:
            penalty = value if rules.renege is None else rules.renege
            return split(variant.side_of(hand.renege), -penalty, penalty, variant)
        taken = variant.tricks if hand.tricks is None else hand.tricks
        if hand.result(variant) is Outcome.EUCHRED:
            return split(makers, -value, variant.tricks - taken, variant)
        return split(makers, value if hand.went_alone else taken, variant.tricks - taken, variant)

    def check_bid(self, hand: Hand, rules: Rules) -> None:
        if hand.bid is None and hand.tally is None:
            raise Refusal("no_bid", "Give the bid.", field="bid")
        if hand.bid is not None and hand.bid not in self.bids(rules):
            raise Refusal(
                "bid",
                "These rules have no bid of {bid}. Use one of: {known}.",
                field="bid",
                bid=hand.bid,
                known=", ".join(map(str, self.bids(rules))),
            )
        if hand.alone and isinstance(hand.bid, int):
            raise Refusal("bid_alone", "Only a call or the moon is played alone. Check the bid.", field="bid")
        if hand.trump and hand.no_trump:
            raise Refusal("trump", "Give a trump suit or no-trump, not both.", field="trump")

    def check_result(self, hand: Hand, variant: Variant) -> Outcome:
        if (result := super().check_result(hand, variant)) is not Outcome.MARCH and hand.tricks is None:
            raise Refusal("count_tricks", "Every trick scores in this game. Give the count.", field="tricks")
        return result

    def results(self, rules: Rules) -> Iterator[Hand]:
        counts = range(rules.variant.tricks + 1)
        return (Hand(bid=bid, tricks=tricks) for bid, tricks in product(self.bids(rules), counts))

    def reneges(self, rules: Rules) -> Iterator[Hand]:
        seats = rules.variant.seat_numbers
        return (Hand(bid=bid, renege=seat) for bid, seat in product(self.bids(rules), seats))

    def euchre_points(self, rules: Rules) -> None:
        return None

    def level_at_the_target(self, variant: Variant) -> list[str]:
        return [_("Leaders who are level at the target play another hand.")]

    def par_a_deal(self, variant: Variant) -> int:
        return variant.tricks // 2

    def hands_to(self, target: int, variant: Variant) -> int:
        return 3 * target // variant.tricks + 2

    def makers_ruling(self, hand: Hand, rules: Rules) -> str:
        makers, defenders = self.points(hand, 1, rules)
        words = (
            _("The bid is made: the bidders score {points}, and the defenders {others}.")
            if makers > 0
            else _("The bid is lost: the bidders go back {points}, and the defenders score {others}.")
        )
        return words.format(points=abs(makers), others=defenders)

    def point_values(self, rules: Rules) -> list[tuple[str, str]]:
        values = [
            (_("The bid is made"), _("1 a trick to the bidders")),
            (_("The bid is lost"), _("The bid comes off the bidders' score")),
            (_("The defenders, always"), _("1 a trick")),
        ]
        values += [
            (bid_label(bid), _("{points} won or lost").format(points=bid_value(bid, rules)))
            for bid in self.bids(rules)
            if bid in LONE_BIDS
        ]
        return [*values, (_("A renege (not following suit)"), renege_in_words(rules))]

    def dealing(self, rules: Rules) -> list[str]:
        variant = rules.variant
        pack = (
            _("The deck has two of each card from {lowest} to ace. Of two like cards, the first played wins.")
            if variant.packs > 1
            else _("The deck runs from {lowest} to ace.")
        )
        sentences = [
            pack.format(lowest=_("jack") if rules.lowest_rank is Rank.JACK else str(rules.lowest_rank)),
            _(
                "All the cards are dealt. From the dealer's left, each player bids once or passes. "
                "The highest bidder names trump or no-trump, and leads."
            ),
            _(
                "The jack of trump is the highest card. The other jack of its colour is next, and counts as "
                "trump. In no-trump there are no bowers, and aces are high. Follow suit if you can."
            ),
        ]
        if rules.call_2 or rules.call_1:
            sentences.append(
                _("A call is a bid to take every trick alone, with that many cards from the partner.")
            )
        if rules.moon:
            sentences.append(_("The moon is a bid to take every trick alone, with no help."))
        return sentences


def bid_value(bid: Bid, rules: Rules) -> int:
    """0 for a call that these rules don't have."""
    if isinstance(bid, int):
        return bid
    return {"call-2": rules.call_2, "call-1": rules.call_1, "moon": rules.moon}[bid] or 0


def bid_label(bid: Bid) -> str:
    return {"call-2": _("Call 2"), "call-1": _("Call 1"), "moon": _("Moon")}.get(str(bid), str(bid))


def renege_in_words(rules: Rules) -> str:
    if rules.renege is None:
        return _("The offenders lose the bid's value, and the others score it")
    return _("The offenders lose {points}, and the others score it").format(points=rules.renege)
