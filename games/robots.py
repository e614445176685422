"""Made-up games: real cards, dealt and played legally with a simple strategy."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from games.cards import Card, Rank, Suit, deck, legal_plays, strength, suit_in_play, trick_winner
from games.rules import GameState, Hand, Rules, Variant, play
from games.rules.families import Asked

# The worth, in likely tricks, at which a player calls; by the number of seats.
CALL_AT = {2: 3.4, 3: 2.7, 4: 2.25, 6: 1.95}
GO_ALONE_AT = 2.95
DEFEND_ALONE_AT = 2.7


@dataclass
class Holding:
    """The cards that a player can see. In two-hand, some cover a card that is turned when they are played."""

    cards: list[Card]
    beneath: dict[Card, Card] = field(default_factory=dict)

    def give_up(self, card: Card) -> None:
        self.cards.remove(card)
        if card in self.beneath:
            self.cards.append(self.beneath.pop(card))

    def worth(self, trump: Suit) -> float:
        return sum(_worth(card, trump) for card in self.cards)


def _worth(card: Card, trump: Suit) -> float:
    if suit_in_play(card, trump) is not trump:
        return {Rank.ACE: 0.5, Rank.KING: 0.1}.get(card.rank, 0)
    if card.rank is Rank.JACK:
        return 1 if card.suit is trump else 0.85
    return {Rank.ACE: 0.7, Rank.KING: 0.6}.get(card.rank, 0.5)


def play_game(rules: Rules, random: Random, first_dealer: int = 1) -> Iterator[Hand]:
    """Every hand of one game, in full detail."""
    state = GameState.opening(rules)
    while not state.finished:
        hand = play_hand(rules, random, state.dealer or first_dealer)
        state = play(state, hand, rules)
        yield hand


def play_hand(rules: Rules, random: Random, dealer: int) -> Hand:
    variant = rules.variant
    cards = deck(variant.lowest_rank)
    random.shuffle(cards)
    holdings = {seat: _deal(cards, variant) for seat in variant.seat_numbers}
    hand = _bid(
        Hand(dealer=dealer, upcard=cards.pop() if variant.has_partners else None), dealer, holdings, rules
    )
    if hand.maker is None or hand.trump is None:
        return hand
    if variant.has_partners:
        hand = _declare_loners(hand, hand.maker, hand.trump, holdings, rules)
    loners = [seat for seat in (hand.maker if hand.alone else None, hand.defender) if seat]
    playing = {
        seat: holdings[seat]
        for seat in _from_the_left(dealer, variant)
        if not any(variant.are_partners(seat, loner) for loner in loners)
    }
    return _play_tricks(hand, playing, rules)


def _deal(cards: list[Card], variant: Variant) -> Holding:
    dealt = [cards.pop() for _ in range(variant.tricks)]
    return Holding(dealt[:8], dict(zip(dealt[4:8], dealt[8:], strict=False)))


def _from_the_left(dealer: int, variant: Variant) -> list[int]:
    return [variant.left_of(dealer, places) for places in variant.seat_numbers]


def _bid(hand: Hand, dealer: int, holdings: dict[int, Holding], rules: Rules) -> Hand:
    variant, upcard = rules.variant, hand.upcard
    enough = CALL_AT[variant.seats]
    if upcard:
        trump = upcard.suit
        picked_up = Holding([*holdings[dealer].cards, upcard])
        picked_up.give_up(min(picked_up.cards, key=lambda card: strength(card, trump)))
        for seat in _from_the_left(dealer, variant):
            help_from_upcard = 0.3 if variant.are_partners(seat, dealer) else -0.2
            worth = (
                picked_up.worth(trump) if seat == dealer else holdings[seat].worth(trump) + help_from_upcard
            )
            if worth >= enough:
                holdings[dealer] = picked_up
                return replace(hand, maker=seat, trump=trump, bid_round=1)
    suits = [suit for suit in Suit if not upcard or suit is not upcard.suit]
    for seat in _from_the_left(dealer, variant):
        best = max(suits, key=holdings[seat].worth)
        if holdings[seat].worth(best) >= enough - 0.2 or (seat == dealer and rules.stick_the_dealer):
            return replace(hand, maker=seat, trump=best, bid_round=2 if upcard else None)
    return replace(hand, passed=True)


def _declare_loners(hand: Hand, maker: int, trump: Suit, holdings: dict[int, Holding], rules: Rules) -> Hand:
    variant = rules.variant
    forced = rules.canadian_loner and hand.bid_round == 1 and variant.are_partners(maker, hand.dealer or 0)
    alone = forced or holdings[maker].worth(trump) >= GO_ALONE_AT
    defenders = [seat for seat in holdings if variant.side_of(seat) != variant.side_of(maker)]
    strongest = max(defenders, key=lambda seat: holdings[seat].worth(trump))
    allowed = rules.defend_alone == "always" or (rules.defend_alone == "against_loner" and alone)
    defends = allowed and holdings[strongest].worth(trump) >= DEFEND_ALONE_AT
    return replace(hand, alone=alone, defender=strongest if defends else None)


def _play_tricks(hand: Hand, playing: dict[int, Holding], rules: Rules) -> Hand:
    variant = rules.variant
    assert hand.maker
    assert hand.trump
    makers = {seat for seat in playing if variant.side_of(seat) == variant.side_of(hand.maker)}
    order = list(playing)
    taken = dict.fromkeys(variant.seat_numbers, 0)
    for _ in range(variant.tricks):
        trick: list[Card] = []
        for seat in order:
            ours = bool(trick) and (order[trick_winner(trick, hand.trump)] in makers) == (seat in makers)
            card = _choose(playing[seat].cards, trick, hand.trump, making=seat in makers, ours=ours)
            playing[seat].give_up(card)
            trick.append(card)
        won = trick_winner(trick, hand.trump)
        taken[order[won]] += 1
        order = order[won:] + order[:won]
    if rules.family.asks(variant) is Asked.EACH_SEATS_TRICKS:
        return replace(hand, seat_tricks=tuple(taken.values()))
    return replace(hand, tricks=sum(taken[seat] for seat in makers))


def _choose(cards: list[Card], trick: list[Card], trump: Suit, *, making: bool, ours: bool) -> Card:
    """Makers lead trump and defenders don't. After that, win as cheaply as possible or throw low."""
    options = sorted(
        legal_plays(cards, trick[0] if trick else None, trump), key=lambda card: strength(card, trump)
    )
    if not trick:
        plain = [card for card in options if suit_in_play(card, trump) is not trump]
        has_bower = options[-1].rank is Rank.JACK and options[-1] not in plain
        return options[-1] if (making and has_bower) or not plain else plain[-1]
    winning = [card for card in options if trick_winner([*trick, card], trump) == len(trick)]
    if ours or not winning:
        return options[0]
    return winning[0] if suit_in_play(winning[0], trump) is trump else winning[-1]
