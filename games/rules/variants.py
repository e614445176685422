"""The shapes that a table can have. Seats and sides are numbered from 1."""

from dataclasses import dataclass

from games.cards import Rank
from games.words import _, gettext_noop


@dataclass(frozen=True)
class Variant:
    key: str
    english_name: str
    seats: int
    sides: int
    tricks: int = 5
    counts_tricks: bool = False
    lowest_rank: Rank = Rank.NINE
    packs: int = 1
    has_bids: bool = False
    """Players bid a number of tricks, as in Bid Euchre."""

    @property
    def name(self) -> str:
        return _(self.english_name)

    @property
    def family(self) -> str:
        return "by-bid" if self.has_bids else "by-trick" if self.counts_tricks else "by-outcome"

    @property
    def side_size(self) -> int:
        return self.seats // self.sides

    @property
    def has_partners(self) -> bool:
        return self.side_size > 1

    @property
    def has_upcard(self) -> bool:
        """These are also the games in which a maker may choose to go alone."""
        return self.has_partners and not self.has_bids

    @property
    def tricks_to_make(self) -> int:
        return self.tricks // 2 + 1

    @property
    def seat_numbers(self) -> range:
        return range(1, self.seats + 1)

    @property
    def side_numbers(self) -> range:
        return range(1, self.sides + 1)

    def side_of(self, seat: int) -> int:
        return (seat - 1) % self.sides + 1

    def left_of(self, seat: int, places: int = 1) -> int:
        return (seat - 1 + places) % self.seats + 1

    def are_partners(self, seat: int, other: int) -> bool:
        return seat != other and self.side_of(seat) == self.side_of(other)


VARIANTS = {
    variant.key: variant
    for variant in (
        Variant("four", gettext_noop("Four-hand"), seats=4, sides=2),
        # Six hands of five need 30 cards, so the 7s and 8s join the deck.
        Variant("six", gettext_noop("Six-hand"), seats=6, sides=2, lowest_rank=Rank.SEVEN),
        Variant("three", gettext_noop("Three-hand"), seats=3, sides=3),
        Variant(
            "three-tricks", gettext_noop("Three-hand, counting tricks"), seats=3, sides=3, counts_tricks=True
        ),
        Variant("two", gettext_noop("Two-hand"), seats=2, sides=2, tricks=12, counts_tricks=True),
        Variant("bid-6", gettext_noop("Bid Euchre, 6 tricks"), 4, 2, tricks=6, has_bids=True),
        Variant(
            "bid-8",
            gettext_noop("Bid Euchre, 8 tricks"),
            4,
            2,
            tricks=8,
            lowest_rank=Rank.JACK,
            packs=2,
            has_bids=True,
        ),
        Variant("bid-12", gettext_noop("Bid Euchre, 12 tricks"), 4, 2, tricks=12, packs=2, has_bids=True),
    )
}
