"""Questions that settle an argument. Each form gives its `answer` once it is valid."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from games.cards import JOKER, Card, Suit, Trump, legal_plays, strength, suit_in_play, trick_winner
from games.refusal import Refusal
from games.rules import Hand, Outcome, Rules, score
from games.rules.families import family_of
from games.rules.families.by_bid import bid_label, renege_in_words
from league.forms.base import Form, radio_field
from league.forms.hands import read_bid, read_trump, trump_choices

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Ruling(Form):
    title: "StrOrPromise"
    answer: list[str]

    def __init__(self, *args: Any, rules: Rules, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        self.deck = list(dict.fromkeys(rules.deck))
        self.ask()

    def ask(self) -> None:
        self.fields["trump"] = radio_field(_("Trump"), trump_choices(self.rules))

    def ask_card(self, name: str, label: str, *, required: bool = True) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label,
            required=required,
            choices=[("", "–"), *((str(card), card.label) for card in self.deck)],
        )

    def decide(self, typed: dict[str, Any]) -> list[str]:
        raise NotImplementedError

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            with self.showing_refusals():
                self.answer = self.decide(self.cleaned_data)
        return self.cleaned_data


def _from_one_deck(typed: list[str], rules: Rules) -> list[Card]:
    cards = [Card.parse(each) for each in typed if each]
    if extra := next((card for card in cards if cards.count(card) > rules.deck.count(card)), None):
        words = (
            gettext_noop("There is only one {card} in the deck. Check the cards.")
            if rules.variant.packs == 1
            else gettext_noop("The deck has the {card} only twice. Check the cards.")
        )
        raise Refusal("card_twice", words, card=extra.label)
    return cards


def _other_trumps(cards: list[Card], trump: Trump) -> list[str]:
    bower = _("The {card} is the left bower: it counts as {suit}.")
    return [
        (_("The {card} counts as {suit}.") if card == JOKER else bower).format(
            card=card.label, suit=trump.label
        )
        for card in dict.fromkeys(cards)
        if trump and suit_in_play(card, trump) is not card.suit
    ]


class OrderRuling(Ruling):
    title = gettext_lazy("Which card is higher?")

    def decide(self, typed: dict[str, Any]) -> list[str]:
        trump = read_trump(typed["trump"])
        ranked = sorted(self.deck, key=lambda card: -strength(card, trump))
        suits = sorted(Suit, key=lambda suit: suit is not trump)
        lines = [
            f"{suit.label}: " + " ".join(card.label for card in ranked if suit_in_play(card, trump) is suit)
            for suit in suits
        ]
        lines.append(
            _("Highest first. Any trump beats any other card.")
            if trump
            else _("Highest first. The suit that was led wins.")
        )
        return lines + [_("Of two like cards, the first played wins.")] * (self.rules.variant.packs > 1)


class TrickRuling(Ruling):
    title = gettext_lazy("Who won this trick?")

    def ask(self) -> None:
        super().ask()
        self.ask_card("card_1", _("The card that was led"))
        for number in self.rules.variant.seat_numbers[1:]:
            self.ask_card(f"card_{number}", _("Card {number}").format(number=number), required=number == 2)

    def decide(self, typed: dict[str, Any]) -> list[str]:
        trump = read_trump(typed["trump"])
        typed_cards = [typed[f"card_{number}"] for number in self.rules.variant.seat_numbers]
        cards = _from_one_deck(typed_cards, self.rules)
        best = cards[trick_winner(cards, trump)]
        first = [_("Of two like cards, the first played wins.")] * (cards.count(best) > 1)
        if suit_in_play(best, trump) is trump:
            words = _("The {card} wins: it is the highest trump.")
            return [words.format(card=best.label), *first, *_other_trumps(cards, trump)]
        words = _("The {card} wins: no trump was played, and it is the highest of the suit led.")
        return [words.format(card=best.label), *first]


class RenegeRuling(Ruling):
    title = gettext_lazy("Was that a renege?")

    def ask(self) -> None:
        super().ask()
        self.ask_card("led", _("The card that was led"))
        self.ask_card("played", _("The card that they played"))
        self.ask_card("held", _("A card that they kept"))

    def decide(self, typed: dict[str, Any]) -> list[str]:
        trump, rules = read_trump(typed["trump"]), self.rules
        led, played, held = cards = _from_one_deck([typed["led"], typed["played"], typed["held"]], rules)
        if played in legal_plays([played, held], led, trump):
            return [
                _("No. Holding the {held}, they may play the {played}.").format(
                    held=held.label, played=played.label
                ),
                *_other_trumps(cards, trump),
            ]
        lines = [
            _("Yes. They had to follow suit with the {held}.").format(held=held.label),
            *_other_trumps(cards, trump),
        ]
        if rules.variant.has_bids:
            return [*lines, renege_in_words(rules) + "."]
        points = max(score(Hand(1, renege=2), rules))
        lines.append(_("Each other side scores {points}.").format(points=points))
        if rules.variant.has_partners and rules.lone_renege_points != points:
            lines.append(_("Against a loner, that is {points}.").format(points=rules.lone_renege_points))
        return lines


class ScoreRuling(Ruling):
    title = gettext_lazy("What does this hand score?")

    def ask(self) -> None:
        counts = [(count, count) for count in range(self.rules.variant.tricks + 1)]
        if bids := family_of(self.rules).bids(self.rules):
            self.fields["bid"] = radio_field(_("What was the bid?"), [(bid, bid_label(bid)) for bid in bids])
        self.fields["tricks"] = radio_field(_("Tricks taken by whoever called"), counts)
        if self.rules.variant.has_upcard:
            self.fields["alone"] = forms.BooleanField(label=_("Went alone"), required=False)
        if self.rules.defend_alone != "never":
            self.fields["defended"] = forms.BooleanField(label=_("A defender played alone"), required=False)

    def decide(self, typed: dict[str, Any]) -> list[str]:
        hand = Hand(
            1,
            alone=typed.get("alone"),
            defender=2 if typed.get("defended") else None,
            tricks=int(typed["tricks"]),
            bid=read_bid(typed.get("bid")),
        )
        variant = self.rules.variant
        if hand.result(variant) is Outcome.EUCHRED and not hand.bid:
            return [
                _("That is a euchre. Each defending side scores {points}.").format(
                    points=max(score(hand, self.rules))
                )
            ]
        return [family_of(self.rules).makers_ruling(hand, self.rules)]


RULINGS: dict[str, type[Ruling]] = {
    "order": OrderRuling,
    "trick": TrickRuling,
    "renege": RenegeRuling,
    "score": ScoreRuling,
}
