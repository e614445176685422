"""What every family of games must answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum

from games.refusal import Refusal
from games.rules.hand import Bid, Hand, Outcome, Scores
from games.rules.ruleset import Rules
from games.rules.variants import Variant
from games.words import _


class Asked(Enum):
    """What the phone asks about a hand's result."""

    OUTCOME = "outcome"
    MAKERS_TRICKS = "tricks"
    EACH_SEATS_TRICKS = "seat tricks"
    POINTS = "points"


class Family(ABC):
    key: str

    @abstractmethod
    def asks(self, variant: Variant) -> Asked: ...

    @abstractmethod
    def points(self, hand: Hand, makers: int, rules: Rules) -> Scores:
        """For a checked hand that the side `makers` called."""

    @abstractmethod
    def results(self, rules: Rules) -> Iterator[Hand]:
        """Every way in which a hand can be played out."""

    @abstractmethod
    def euchre_points(self, rules: Rules) -> int | None:
        """For a plain euchre, where that has a fixed value."""

    @abstractmethod
    def point_values(self, rules: Rules) -> list[tuple[str, str]]:
        """What can happen in a hand, and who scores what for it."""

    @abstractmethod
    def makers_ruling(self, hand: Hand, rules: Rules) -> str:
        """What a hand that was made is worth, in a sentence."""

    @abstractmethod
    def par_a_deal(self, variant: Variant) -> int:
        """What a winner about scores in each deal."""

    @abstractmethod
    def hands_to(self, target: int, variant: Variant) -> int:
        """How many a long game takes."""

    def cheapest_euchre(self, rules: Rules) -> int:
        return self.euchre_points(rules) or 0

    def reneges(self, rules: Rules) -> Iterator[Hand]:
        return (Hand(renege=seat) for seat in rules.variant.seat_numbers)

    def bids(self, rules: Rules) -> list[Bid]:
        """Lowest first. There are none where a player only names trump."""
        return []

    def check_bid(self, hand: Hand, rules: Rules) -> None:
        if hand.bid is not None or hand.no_trump:
            raise Refusal(
                "no_bids",
                "{variant} has no bids and no no-trump. Leave that out, or choose Bid Euchre.",
                field="trump" if hand.bid is None else "bid",
                variant=rules.variant.name,
            )

    def dealing(self, rules: Rules) -> list[str]:
        """The cards, and how trump is chosen."""
        variant = rules.variant
        sentences = [
            _(
                "The deck runs from {lowest} to ace. The jack of trump is the highest card. "
                "The other jack of its colour is next, and counts as trump. Follow suit if you can."
            )
            if not rules.joker
            else _(
                "The deck runs from {lowest} to ace, with a joker. Below it comes the jack of trump. "
                "The other jack of its colour is next, and counts as trump. Follow suit if you can."
            ),
            _("One card is turned up. Each player may order its suit; failing that, each may name another.")
            if variant.has_upcard
            else _("There is no up-card. From the dealer's left, each player names a suit or passes."),
        ]
        return [words.format(lowest=str(rules.lowest_rank)) for words in sentences]

    def seats_break_ties(self, variant: Variant) -> bool:
        """Of two who reach the target level, the one nearer the dealer's left wins."""
        return False

    def level_at_the_target(self, variant: Variant) -> list[str]:
        """What happens then, where it can."""
        return []

    def check_result(self, hand: Hand, variant: Variant) -> Outcome:
        result = hand.result(variant)
        if result is None:
            raise Refusal("no_result", "Pick what happened.", field="tricks")
        if hand.outcome not in (None, result) or hand.tricks not in (None, hand.makers_tricks):
            raise Refusal("contradiction", "The tricks don't match the result. Check both.", field="tricks")
        return result


def split(side: int, theirs: int, others: int, variant: Variant) -> Scores:
    return tuple(theirs if each == side else others for each in variant.side_numbers)


def to_the_others(side: int, points: int, variant: Variant) -> Scores:
    return split(side, 0, points, variant)
