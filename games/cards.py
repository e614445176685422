"""The deck, the bowers, what may be played and what wins a trick."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum

from games.refusal import Refusal
from games.words import _


class Suit(Enum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @classmethod
    def parse(cls, text: str) -> Suit:
        """Read a suit from its letter, its name or its symbol."""
        typed = text.strip().upper()
        for suit in cls:
            if typed in (suit.value, suit.name, suit.name[:-1], suit.symbol):
                return suit
        raise Refusal("suit", "“{text}” is not a suit. Write C, D, H or S.", text=text)

    @property
    def symbol(self) -> str:
        return {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}[self.value]

    @property
    def label(self) -> str:
        return {"C": _("Clubs"), "D": _("Diamonds"), "H": _("Hearts"), "S": _("Spades")}[self.value]

    @property
    def next(self) -> Suit:
        """The other suit of the same colour."""
        return Suit({"C": "S", "S": "C", "D": "H", "H": "D"}[self.value])

    def __str__(self) -> str:
        return self.value


class Rank(IntEnum):
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    def __str__(self) -> str:
        return str(self.value) if self <= Rank.TEN else self.name[0]


@dataclass(frozen=True)
class Card:
    """Only the joker has no rank and no suit."""

    rank: Rank | None
    suit: Suit | None

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read a card such as `10D`, `JS` or `Joker`."""
        typed = "".join(text.split()).upper()
        for card in (*deck(Rank.SEVEN), JOKER):
            if typed in (str(card).upper(), card.label.upper()):
                return card
        raise Refusal("card", "“{text}” is not a Euchre card. Write it like 10D or JS.", text=text)

    @property
    def label(self) -> str:
        return f"{self.rank!s}{self.suit.symbol}" if self.suit else "Benny"

    def __str__(self) -> str:
        return f"{self.rank!s}{self.suit}" if self.suit else "Joker"


JOKER = Card(None, None)

Trump = Suit | None
"""None is no-trump."""
NO_TRUMP = "none"
"""How that is written, where None would mean not recorded."""


def trump_label(trump: Trump) -> str:
    return f"{trump.symbol} {trump.label}" if trump else _("No-trump")


def deck(lowest: Rank = Rank.NINE) -> list[Card]:
    return [Card(rank, suit) for suit in Suit for rank in Rank if rank >= lowest]


def suit_in_play(card: Card, trump: Trump) -> Suit | None:
    """The joker counts as trump. So does the left bower, and not as its printed suit."""
    is_left_bower = trump and card.rank is Rank.JACK and card.suit is trump.next
    return trump if card == JOKER or is_left_bower else card.suit


def strength(card: Card, trump: Trump) -> int:
    """Higher beats lower within a suit, and every trump is above every other card."""
    if card.rank is None:
        return 42
    if suit_in_play(card, trump) is not trump:
        return card.rank.value
    if card.rank is Rank.JACK:
        return 41 if card.suit is trump else 40
    return 20 + card.rank.value


def legal_plays(hand: Iterable[Card], led: Card | None, trump: Trump) -> list[Card]:
    """The cards that may be played, where `led` is the first card of the trick, if there is one yet."""
    held = list(hand)
    if led is None:
        return held
    return [card for card in held if suit_in_play(card, trump) is suit_in_play(led, trump)] or held


def trick_winner(cards: Sequence[Card], trump: Trump) -> int:
    """The index of the winning card, in the order played. Of two like cards, the first wins."""
    if not cards:
        raise Refusal("empty_trick", "A trick needs at least one card.")
    winning_suits = (trump, suit_in_play(cards[0], trump))
    in_the_running = [i for i, card in enumerate(cards) if suit_in_play(card, trump) in winning_suits]
    return max(in_the_running, key=lambda i: strength(cards[i], trump))
