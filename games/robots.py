"""Made-up games: real cards, dealt and played legally with a simple strategy."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from games.cards import JOKER, Card, Rank, Suit, Trump, legal_plays, strength, suit_in_play, trick_winner
from games.rules import GameState, Hand, Rules, Variant, play
from games.rules.families import Asked, family_of
from games.rules.hand import LONE_BIDS, Bid
from games.rules.leftovers import USUAL_DEALS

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

    def worth(self, trump: Trump) -> float:
        return sum(_worth(card, trump) for card in self.cards)


def _worth(card: Card, trump: Trump) -> float:
    if card.rank is None:
        return 1.1
    if trump is None:
        return {Rank.ACE: 1, Rank.KING: 0.4}.get(card.rank, 0)
    if suit_in_play(card, trump) is not trump:
        return {Rank.ACE: 0.5, Rank.KING: 0.1}.get(card.rank, 0)
    if card.rank is Rank.JACK:
        return 1 if card.suit is trump else 0.85
    return {Rank.ACE: 0.7, Rank.KING: 0.6}.get(card.rank, 0.5)


def play_game(rules: Rules, random: Random, first_dealer: int = 1) -> Iterator[Hand]:
    """Every hand of one game, in full detail."""
    if not rules.checked:
        *hands, last = play_game(replace(rules, checked=True, deals=USUAL_DEALS), random, first_dealer)
        yield from (*hands, replace(last, last=True))
        return
    state = GameState.opening(rules)
    while not state.finished:
        hand = play_hand(rules, random, state.dealer or first_dealer)
        state = play(state, hand, rules)
        yield hand


def play_hand(rules: Rules, random: Random, dealer: int) -> Hand:
    variant = rules.variant
    cards = rules.deck
    random.shuffle(cards)
    holdings = {seat: _deal(cards, variant) for seat in variant.seat_numbers}
    if variant.has_bids:
        return _play_bid_euchre(_auction(dealer, holdings, rules), holdings, rules)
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
    if variant.seats > 2:
        return Holding(dealt)
    return Holding(dealt[:8], dict(zip(dealt[4:8], dealt[8:], strict=False)))


def _from_the_left(dealer: int, variant: Variant) -> list[int]:
    return [variant.left_of(dealer, places) for places in variant.seat_numbers]


def _bid(hand: Hand, dealer: int, holdings: dict[int, Holding], rules: Rules) -> Hand:
    variant, upcard = rules.variant, hand.upcard
    enough = CALL_AT[variant.seats]
    if upcard:
        # With the Benny up, the dealer names a suit unseen: each seat has its favourite.
        trump = upcard.suit or list(Suit)[dealer % len(Suit)]
        picked_up = Holding([*holdings[dealer].cards, upcard])
        picked_up.give_up(min(picked_up.cards, key=lambda card: strength(card, trump)))
        if upcard == JOKER:
            holdings[dealer] = picked_up
            return replace(hand, maker=dealer, trump=trump, bid_round=1)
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


def _auction(dealer: int, holdings: dict[int, Holding], rules: Rules) -> Hand:
    """Each bids what their cards and an average partner promise, if that tops the bid so far."""
    variant, bids = rules.variant, family_of(rules).bids(rules)
    hand = Hand(dealer=dealer, passed=True)
    for seat in _from_the_left(dealer, variant):
        trump = max([*Suit, None], key=holdings[seat].worth)
        worth = holdings[seat].worth(trump)
        higher = bids[bids.index(hand.bid) + 1 :] if hand.bid else bids
        dared = [bid for bid in higher if worth >= _worth_needed(bid, variant)]
        if dared or (seat == dealer and hand.passed and rules.stick_the_dealer):
            bid = dared[-1] if dared else bids[0]
            hand = Hand(seat, dealer=dealer, bid=bid, trump=trump, no_trump=trump is None or None)
    return hand


def _worth_needed(bid: Bid, variant: Variant) -> float:
    if isinstance(bid, int):
        return bid - variant.tricks / 6
    return 0.8 * (variant.tricks - LONE_BIDS[bid] / 2)


def _play_bid_euchre(hand: Hand, holdings: dict[int, Holding], rules: Rules) -> Hand:
    """The bidder leads. For a call they trade their worst cards for their partner's best."""
    if hand.maker is None:
        return hand
    seats = [rules.variant.left_of(hand.maker, places) for places in range(rules.variant.seats)]
    if isinstance(hand.bid, str):
        own, partners = (
            sorted(holdings[seat].cards, key=lambda card: -strength(card, hand.trump))
            for seat in (hand.maker, seats.pop(2))
        )
        called = LONE_BIDS[hand.bid]
        holdings[hand.maker] = Holding(own[: len(own) - called] + partners[:called])
    return _play_tricks(hand, {seat: holdings[seat] for seat in seats}, rules)


def _play_tricks(hand: Hand, playing: dict[int, Holding], rules: Rules) -> Hand:
    variant = rules.variant
    assert hand.maker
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
    if family_of(rules).asks(variant) is Asked.EACH_SEATS_TRICKS:
        return replace(hand, seat_tricks=tuple(taken.values()))
    return replace(hand, tricks=sum(taken[seat] for seat in makers))


def _choose(cards: list[Card], trick: list[Card], trump: Trump, *, making: bool, ours: bool) -> Card:
    """Makers lead trump and defenders don't. After that, win as cheaply as possible or throw low."""
    options = sorted(
        legal_plays(cards, trick[0] if trick else None, trump), key=lambda card: strength(card, trump)
    )
    if not trick:
        plain = [card for card in options if suit_in_play(card, trump) is not trump]
        has_bower = options[-1].rank in (Rank.JACK, None) and options[-1] not in plain
        return options[-1] if (making and has_bower) or not plain else plain[-1]
    winning = [card for card in options if trick_winner([*trick, card], trump) == len(trick)]
    if ours or not winning:
        return options[0]
    return winning[0] if suit_in_play(winning[0], trump) is trump else winning[-1]
