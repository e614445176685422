"""Could this hand have happened? Each check goes as far as what was recorded."""

from dataclasses import replace

from games.cards import JOKER
from games.refusal import Refusal
from games.rules.families import family_of
from games.rules.hand import Hand
from games.rules.ruleset import Rules
from games.rules.variants import Variant
from games.words import gettext_noop

_MISSING_DETAIL = {
    "dealer": gettext_noop("This event records every detail. Add who dealt."),
    "upcard": gettext_noop("This event records every detail. Add the up-card."),
    "maker": gettext_noop("This event records every detail. Add who called."),
    "bid_round": gettext_noop("This event records every detail. Add the round of bidding."),
    "trump": gettext_noop("This event records every detail. Add trump."),
    "tricks": gettext_noop("This event records every detail. Add the number of tricks."),
}


def check(hand: Hand, rules: Rules) -> None:
    _check_seats(hand, rules.variant)
    _check_upcard(hand, rules)
    if hand.last and rules.checked:
        raise Refusal("last", "These rules say when a game ends. Don't mark a last hand.", field="last")
    if hand.passed:
        _check_pass(hand, rules)
        return
    if hand.maker is None and (hand.tally is None or hand.alone or hand.defender or hand.renege):
        raise Refusal("no_maker", "Pick who called trump.", field="maker")
    family_of(rules).check_bid(hand, rules)
    _check_bidding(hand, rules)
    _check_lone_play(hand, rules)
    _check_tricks(hand, rules.variant)
    if hand.renege:
        _check_renege(hand, hand.renege, rules.variant)
    elif hand.tally is None:
        family_of(rules).check_result(hand, rules.variant)


def check_full_detail(hand: Hand, variant: Variant) -> None:
    """For events that want everything recorded."""
    wanted = ["dealer"]
    if variant.has_upcard:
        wanted.append("upcard")
    if not hand.passed:
        wanted.append("maker")
        if variant.has_upcard:
            wanted.append("bid_round")
        wanted.append("trump")
        if not hand.renege:
            wanted.append("tricks")
    recorded = vars(hand) | {"tricks": hand.makers_tricks, "trump": hand.written_trump}
    for field in wanted:
        if recorded[field] is None:
            raise Refusal("detail", _MISSING_DETAIL[field], field=field)


def _check_seats(hand: Hand, variant: Variant) -> None:
    for field in ("dealer", "maker", "defender", "renege"):
        seat = getattr(hand, field)
        if seat is not None and seat not in variant.seat_numbers:
            raise Refusal(
                "seat",
                "There is no seat {seat} at this table. Use a seat from 1 to {seats}.",
                field=field,
                seat=seat,
                seats=variant.seats,
            )


def _check_upcard(hand: Hand, rules: Rules) -> None:
    variant = rules.variant
    if hand.bid_round not in (None, 1, 2):
        raise Refusal("bid_round", "There are two rounds of bidding. Use 1 or 2.", field="bid_round")
    if not variant.has_upcard and (hand.upcard or hand.bid_round == 2):
        raise Refusal(
            "no_upcard",
            "{variant} has no up-card and only one round of bidding. Leave them out.",
            field="upcard" if hand.upcard else "bid_round",
            variant=variant.name,
        )
    if hand.upcard and hand.upcard not in rules.deck:
        raise Refusal(
            "not_in_deck",
            "The {card} is not in this deck, which runs from {lowest} to ace. Check the up-card.",
            field="upcard",
            card=hand.upcard.label,
            lowest=str(rules.lowest_rank),
        )
    not_the_dealer = hand.dealer and hand.maker not in (None, hand.dealer)
    if hand.upcard == JOKER and (hand.passed or hand.bid_round == 2 or not_the_dealer):
        raise Refusal(
            "benny_up",
            "With the Benny turned up, the dealer names trump in the first round. "
            "Pick the dealer, or check the up-card.",
            field="bid_round" if hand.bid_round == 2 else "maker",
        )


def _check_pass(hand: Hand, rules: Rules) -> None:
    if rules.stick_the_dealer:
        raise Refusal("stuck", "The dealer is stuck and must name trump. Pick who called.", field="maker")
    played = replace(hand, dealer=None, upcard=None, bid_round=None, last=None, alone=hand.alone or None)
    if played != Hand(passed=True):
        raise Refusal(
            "passed",
            "When everyone passes, nothing is played. Pick who called, or clear trump and the result.",
            field="maker",
        )


def _check_bidding(hand: Hand, rules: Rules) -> None:
    ordered_up = hand.bid_round == 1
    if hand.upcard and hand.upcard.suit and hand.trump:
        suit = hand.upcard.suit
        if hand.bid_round == 1 and hand.trump is not suit:
            raise Refusal(
                "not_the_upcard",
                "The {card} was ordered up, so {suit} is trump. Pick {suit}, or the second round.",
                field="trump",
                card=hand.upcard.label,
                suit=suit.label,
            )
        if hand.bid_round == 2 and hand.trump is suit:
            raise Refusal(
                "turned_down",
                "{suit} was turned down, so it can't be trump. Pick another suit.",
                field="trump",
                suit=suit.label,
            )
        ordered_up = hand.trump is suit
    by_dealers_partner = hand.dealer and hand.maker and rules.variant.are_partners(hand.maker, hand.dealer)
    if rules.canadian_loner and ordered_up and by_dealers_partner and not hand.alone:
        raise Refusal(
            "canadian_loner",
            "The dealer's partner who orders it up must go alone. Mark it alone, or check who called.",
            field="alone",
        )


def _check_lone_play(hand: Hand, rules: Rules) -> None:
    variant = rules.variant
    if not variant.has_partners and (hand.alone or hand.defender):
        raise Refusal(
            "no_partners",
            "{variant} has no partners, so nobody goes alone. Leave that out.",
            field="alone" if hand.alone else "defender",
            variant=variant.name,
        )
    if not (hand.defender and hand.maker):
        return
    if rules.defend_alone == "never":
        raise Refusal(
            "no_lone_defence",
            "These rules don't allow defending alone. Leave the defender out.",
            field="defender",
        )
    if variant.side_of(hand.defender) == variant.side_of(hand.maker):
        raise Refusal(
            "defender_side",
            "That player is on the side that called. Pick one of the defenders.",
            field="defender",
        )
    if rules.defend_alone == "against_loner" and not hand.alone:
        raise Refusal(
            "defender_needs_loner",
            "You may defend alone only against a loner. Mark the caller alone, or leave the defender out.",
            field="defender",
        )


def _check_renege(hand: Hand, offender: int, variant: Variant) -> None:
    loners = (hand.maker if hand.went_alone else None, hand.defender)
    if any(loner and variant.are_partners(offender, loner) for loner in loners):
        raise Refusal(
            "sat_out",
            "That player's partner went alone, so they played no card. Check who reneged.",
            field="renege",
        )


def _check_tricks(hand: Hand, variant: Variant) -> None:
    if hand.tricks is not None and not 0 <= hand.tricks <= variant.tricks:
        raise Refusal(
            "tricks", "A hand has {most} tricks. Use 0 to {most}.", field="tricks", most=variant.tricks
        )
    taken = hand.seat_tricks
    if taken is None:
        return
    if len(taken) != variant.seats:
        raise Refusal(
            "seat_tricks", "Give the tricks of all {seats} players.", field="tricks", seats=variant.seats
        )
    if variant.has_partners:
        raise Refusal("seat_tricks", "Give only the makers' tricks, as one number.", field="tricks")
    if min(taken) < 0 or sum(taken) != variant.tricks:
        raise Refusal(
            "trick_sum",
            "Those tricks add up to {total}, but a hand has {most}. Count them again.",
            field="tricks",
            total=sum(taken),
            most=variant.tricks,
        )
