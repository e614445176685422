"""One hand, at each depth of recording. The rules module has the last word."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.cards import JOKER, NO_TRUMP, Card, Suit, Trump, trump_label
from games.refusal import Refusal
from games.rules import Hand, Outcome, Rules, score
from games.rules.families import Asked, family_of
from games.rules.families.by_bid import bid_label
from games.rules.hand import LONE_BIDS, MOST_POINTS, Bid
from games.rules.scoring import possible_hands
from league.forms.base import Form, radio_field
from league.forms.numbers import score_box
from league.reports.play.games import Sheet

PASS = "pass"


def _number(typed: str | None) -> int | None:
    return int(typed) if typed else None


def trump_choices(rules: Rules) -> list[tuple[str, str]]:
    trumps: list[Trump] = [*Suit, *[None] * rules.variant.has_bids]
    return [(str(trump or NO_TRUMP), trump_label(trump)) for trump in trumps]


def read_trump(typed: str | None) -> Trump:
    return Suit(typed) if typed and typed != NO_TRUMP else None


def read_bid(typed: str | None) -> Bid | None:
    return typed if typed in LONE_BIDS else _number(typed)


class ResultForm(Form):
    """Radio buttons are never marked as required: the rules say what is missing, in the players' words."""

    key = forms.CharField(max_length=64, widget=forms.HiddenInput)
    # Seconds since Save was tapped. It has no limits, because a phone's clock may have been set meanwhile.
    ago = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, sheet: Sheet, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sheet = sheet
        self.rules = sheet.rules
        self.variant = sheet.rules.variant
        self.seats = list(enumerate(sheet.names, 1))
        if self.variant.sides > 2:
            self.ask("winner", _("Who sat nearer the dealer's left?"), self.seats)

    def ask(self, name: str, label: str, choices: Any) -> None:
        self.fields[name] = radio_field(label, choices, required=False)

    def ask_from_list(self, name: str, label: str, blank: str, choices: list[Any]) -> None:
        self.fields[name] = forms.ChoiceField(label=label, required=False, choices=[("", blank), *choices])


class HandForm(ResultForm):
    """`hand` is the result."""

    number = forms.IntegerField(min_value=1, max_value=9999, widget=forms.HiddenInput)
    seen = forms.IntegerField(required=False, min_value=0, max_value=2**53, widget=forms.HiddenInput)
    more = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)
    after = forms.IntegerField(required=False)
    replacing = forms.IntegerField(required=False)
    hand: Hand

    def read(self, typed: dict[str, Any]) -> Hand:
        raise NotImplementedError

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            with self.showing_refusals():
                self.hand = self.read(self.cleaned_data)
                score(self.hand, self.rules)
        return self.cleaned_data

    def refuse(self, refusal: Refusal) -> None:
        if refusal.code == "out_of_turn":
            name = self.sheet.names[int(str(refusal.params["seat"])) - 1]
            template = gettext_noop(
                "It is {name}'s deal. Check the dealer, or first record any hand that everyone passed."
            )
            refusal = Refusal(refusal.code, template, field="dealer", name=name)
        elif refusal.code == "who_won":
            dealer = self.sheet.dealer_name
            template = gettext_noop(
                "Two players went out level. If {dealer} dealt, pick the one who sits nearer {dealer}'s left."
            )
            refusal = Refusal(refusal.code, template, field="winner", dealer=dealer)
        elif refusal.field == "tricks" and "tricks" not in self.fields:
            refusal.field = "outcome" if "outcome" in self.fields else "tricks_1"
        super().refuse(refusal)


class QuickForm(HandForm):
    """Who called, and what happened."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        passing = [] if self.rules.stick_the_dealer else [(PASS, _("Everyone passed"))]
        bids = [(bid, bid_label(bid)) for bid in family_of(self.rules).bids(self.rules)]
        self.ask("maker", _("Who won the bid?") if bids else _("Who called?"), [*self.seats, *passing])
        if self.variant.has_upcard:
            self.fields["alone"] = forms.BooleanField(label=_("Went alone"), required=False)
        if bids:
            self.ask("bid", _("What was the bid?"), bids)
            self.ask("trump", _("Trump"), trump_choices(self.rules))
        self.ask_result()
        if self.rules.defend_alone != "never":
            self.ask_from_list("defender", _("Who defended alone?"), _("Nobody"), self.seats)
        self.ask_from_list("renege", _("Who reneged?"), _("Nobody"), self.seats)

    def ask_result(self) -> None:
        if family_of(self.rules).asks(self.variant) is not Asked.OUTCOME:
            self.ask_tricks()
        else:
            self.ask(
                "outcome",
                _("What happened?"),
                {"made": _("Made it"), "march": _("All five"), "euchred": _("Euchred")},
            )

    def ask_tricks(self) -> None:
        counts = [(count, count) for count in range(self.variant.tricks + 1)]
        if family_of(self.rules).asks(self.variant) is Asked.EACH_SEATS_TRICKS:
            for seat, name in self.seats:
                self.ask(f"tricks_{seat}", _("{name}'s tricks").format(name=name), counts)
        elif self.variant.has_bids:
            self.ask("tricks", _("How many tricks did they take?"), counts)
        else:
            label = (
                _("How many tricks did the callers take?")
                if self.variant.has_partners
                else _("How many tricks did the caller take?")
            )
            self.ask("tricks", label, counts)

    @property
    def result_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(("outcome", "tricks"))]

    def read(self, typed: dict[str, Any]) -> Hand:
        """A radio button can't be unticked, so a pass or a renege overrides a result left ticked."""
        if typed["maker"] == PASS:
            return Hand(passed=True)
        hand = Hand(
            maker=_number(typed["maker"]),
            alone=typed.get("alone"),
            defender=_number(typed.get("defender")),
            renege=_number(typed["renege"]),
            winner=_number(typed.get("winner")),
            bid=read_bid(typed.get("bid")),
            trump=read_trump(typed.get("trump")),
            no_trump=typed.get("trump") == NO_TRUMP or None,
        )
        if hand.renege:
            return hand
        if "tricks_1" in typed:
            return self._with_each_seats_tricks(
                hand, [_number(typed[f"tricks_{seat}"]) for seat, _name in self.seats]
            )
        outcome = typed.get("outcome")
        return replace(
            hand, outcome=Outcome(outcome) if outcome else None, tricks=_number(typed.get("tricks"))
        )

    def _with_each_seats_tricks(self, hand: Hand, taken: list[int | None]) -> Hand:
        """One count left open follows from the others."""
        if taken.count(None) > 1:
            return replace(hand, tricks=taken[hand.maker - 1] if hand.maker else None)
        rest = max(0, self.variant.tricks - sum(count or 0 for count in taken))
        return replace(hand, seat_tricks=tuple(rest if count is None else count for count in taken))


class FullForm(QuickForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.ask_from_list("dealer", _("Who dealt?"), "–", self.seats)
        if self.variant.has_upcard:
            cards = [(str(card), card.label) for card in self.rules.deck]
            self.ask_from_list("upcard", _("Up-card"), "–", cards)
            self.ask("bid_round", _("When?"), {"1": _("Ordered it up"), "2": _("Second round")})
        self.ask("trump", _("Trump"), trump_choices(self.rules))

    def ask_result(self) -> None:
        self.ask_tricks()

    def read(self, typed: dict[str, Any]) -> Hand:
        upcard = Card.parse(typed["upcard"]) if typed.get("upcard") else None
        hand = replace(super().read(typed), dealer=_number(typed["dealer"]), upcard=upcard)
        if hand.passed:
            return hand
        trump, bid_round = hand.trump, _number(typed.get("bid_round"))
        if upcard == JOKER:
            bid_round = bid_round or 1
        elif upcard and trump:
            bid_round = bid_round or (1 if trump is upcard.suit else 2)
        elif upcard and bid_round == 1:
            trump = upcard.suit
        return replace(hand, trump=trump, bid_round=bid_round)


class TallyForm(HandForm):
    """Which side scored how much."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        tallies = sorted(
            {points for _hand, points in possible_hands(self.rules)},
            key=lambda points: (sum(points), max(points), points[::-1]),
        )
        choices = [
            (" ".join(map(str, points)), self.sheet.tell_points(points)) for points in tallies if any(points)
        ]
        self.ask(
            "tally",
            _("Who scored?"),
            [*choices, *([] if self.rules.stick_the_dealer else [(PASS, _("Everyone passed"))])],
        )
        self.ask_from_list("maker", _("Who called?"), _("Not recorded"), self.seats)

    def read(self, typed: dict[str, Any]) -> Hand:
        if not typed["tally"]:
            raise Refusal("no_result", "Pick who scored.", field="tally")
        if typed["tally"] == PASS:
            return Hand(passed=True)
        points = tuple(map(int, typed["tally"].split()))
        return Hand(maker=_number(typed["maker"]), tally=points, winner=_number(typed.get("winner")))


class PointsForm(HandForm):
    """Each side's points, typed, where there are too many ways to score for a list. An empty box is 0."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for side in self.sheet.sides:
            self.fields[f"points_{side.number}"] = score_box(side.name, self.rules.least_points, MOST_POINTS)
        if not self.rules.checked:
            self.fields["last"] = forms.BooleanField(label=_("That was the last hand"), required=False)

    @property
    def points_fields(self) -> list[forms.BoundField]:
        return [self[f"points_{side}"] for side in self.variant.side_numbers]

    def read(self, typed: dict[str, Any]) -> Hand:
        points = [typed[field.name] for field in self.points_fields]
        if set(points) == {None} and not typed.get("last"):
            raise Refusal("no_result", "Type the points of this hand.")
        if self.rules.checked and not any(points) and not self.rules.stick_the_dealer:
            return Hand(passed=True)
        return Hand(tally=tuple(each or 0 for each in points), last=typed.get("last") or None)


def depth_of(hand: Hand, counts_tricks: bool) -> str:
    if hand.tally:
        return "tally"
    return (
        "full"
        if hand.dealer or hand.upcard or hand.trump or (hand.tricks is not None and not counts_tricks)
        else "quick"
    )


def hand_initial(hand: Hand) -> dict[str, Any]:
    initial = hand.to_json() | {
        f"tricks_{seat}": count for seat, count in enumerate(hand.seat_tricks or (), 1)
    }
    if hand.tally:
        initial["tally"] = " ".join(map(str, hand.tally))
        initial |= {f"points_{side}": points for side, points in enumerate(hand.tally, 1)}
    if hand.maker and hand.tricks is not None:
        initial[f"tricks_{hand.maker}"] = hand.tricks
    return initial | ({"maker": PASS, "tally": PASS} if hand.passed else {})
