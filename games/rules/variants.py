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

    @property
    def name(self) -> str:
        return _(self.english_name)

    @property
    def family(self) -> str:
        return "by-trick" if self.counts_tricks else "by-outcome"

    @property
    def side_size(self) -> int:
        return self.seats // self.sides

    @property
    def has_partners(self) -> bool:
        """The games with partners are also those with an up-card and loners."""
        return self.side_size > 1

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
    )
}
