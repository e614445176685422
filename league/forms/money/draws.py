"""List a draw, and settle a 50/50."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.forms.base import Form
from league.forms.money.boxes import CentsField, worth
from league.forms.numbers import whole_number
from league.models import Draw, Entry, Event
from league.names import LONGEST_NAME, alphabetical, tidy

MOST_AT_ONCE, LAST_TICKET = 50, 999_999_999


class DrawForm(Form):
    kind = Draw.Kind.FIFTY_FIFTY
    button = _("Add a 50/50 draw")

    def __init__(self, typed: Any, event: Event) -> None:
        super().__init__(typed, prefix=self.kind.value)
        self.event = event

    def draws(self) -> list[Draw]:
        return [Draw(kind=self.kind.value, **self.cleaned_data)]


class DoorPrizesForm(DrawForm):
    kind = Draw.Kind.DOOR
    button = _("Add the door prizes")
    prizes = forms.CharField(
        label=_("Door prizes, one on each line"),
        widget=forms.Textarea({"rows": 3}),
        help_text=_("A thing, or an amount. Each is drawn among those who are here."),
    )

    def clean_prizes(self) -> list[dict[str, Any]]:
        lines = [line for line in self.cleaned_data["prizes"].splitlines() if tidy(line)]
        if not 0 < len(lines) <= MOST_AT_ONCE:
            raise forms.ValidationError(_("Add from 1 to 50 door prizes at a time."))
        return [worth(line, self.event.currency) for line in lines]

    def draws(self) -> list[Draw]:
        return [Draw(kind=self.kind.value, **each) for each in self.cleaned_data["prizes"]]


class HiddenScoreForm(DrawForm):
    kind = Draw.Kind.HIDDEN_SCORE
    button = _("Add a hidden score")
    prize = forms.CharField(label=_("Prize for the nearest total"), help_text=_("A thing, or an amount."))
    target = whole_number(
        label=_("The secret number"),
        min_value=0,
        max_value=9999,
        help_text=_("Leave it empty to draw one between the lowest total and the highest."),
    )

    def clean_prize(self) -> dict[str, Any]:
        return worth(self.cleaned_data["prize"], self.event.currency)

    def draws(self) -> list[Draw]:
        return [Draw(kind=self.kind.value, target=self.cleaned_data["target"], **self.cleaned_data["prize"])]


class JackpotForm(DrawForm):
    kind = Draw.Kind.JACKPOT
    button = _("Add a jackpot")
    cents = CentsField(_("Added at each event"), required=True)
    carried = CentsField(_("Already in the jackpot"))
    target = whole_number(
        label=_("Won by a total of at least"),
        min_value=0,
        max_value=9999,
        help_text=_(
            "Leave it empty to draw a score that must be hit exactly. If nobody wins, it rolls over."
        ),
    )

    def clean_carried(self) -> int:
        return int(self.cleaned_data["carried"] or 0)


DRAW_FORMS = (DoorPrizesForm, HiddenScoreForm, JackpotForm, DrawForm)


class FiftyFiftyForm(Form):
    cents = CentsField(_("Ticket money"), required=True, help_text=_("All of it. The winner gets half."))
    guest = forms.CharField(label=_("Or a winner who isn't playing"), required=False, max_length=LONGEST_NAME)
    first = whole_number(label=_("First ticket sold"), min_value=0, max_value=LAST_TICKET)
    last = whole_number(label=_("Last ticket sold"), min_value=0, max_value=LAST_TICKET)

    def __init__(self, typed: Any, draw: Draw) -> None:
        stored = {"cents": draw.cents or None, "winner": next(iter(draw.winners), ""), "guest": draw.guest}
        super().__init__(typed, initial=stored)
        entries = [
            *draw.event.live_entries().filter(first_stage=1),
            *Entry.objects.filter(pk__in=draw.winners),
        ]
        self.entries = {
            str(each.pk): each for each in sorted(entries, key=lambda each: alphabetical(each.name))
        }
        self.fields["winner"] = forms.ChoiceField(
            label=_("Winner"),
            required=False,
            choices=[("", _("Not known yet")), *((pk, each.name) for pk, each in self.entries.items())],
        )
        if draw.drawn_at:
            self.leave_out("first", "last", because=str(_("The ticket has been drawn.")))

    def clean(self) -> dict[str, Any]:
        super().clean()
        typed = self.cleaned_data
        if typed.get("winner") and typed.get("guest"):
            self.add_error("guest", _("Pick a player or type a name, but not both."))
        first, last = typed.get("first"), typed.get("last")
        if (first is None) != (last is None) or (first or 0) > (last or 0):
            self.add_error("last", _("Give both tickets' numbers, the lower one first."))
        return typed

    @property
    def holder(self) -> Entry | str:
        return self.entries.get(self.cleaned_data["winner"]) or tidy(self.cleaned_data["guest"])

    @property
    def tickets(self) -> tuple[int, int] | None:
        typed = self.cleaned_data
        return None if typed.get("first") is None else (typed["first"], typed["last"])
