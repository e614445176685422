"""Prices and fines, and a line for the treasurer's sheet."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.actions.events.fees import TERMS
from league.forms.base import Form
from league.forms.money.boxes import CentsField
from league.forms.numbers import whole_number
from league.models import Event, MoneyLine
from league.models.events import Fined
from league.names import LONGEST_NAME, alphabetical, tidy

MOST_IN_A_LINE = 10**8


class PricesForm(Form):
    price = CentsField(_("Price"))
    door_price = CentsField(_("At the door, if it differs"))
    fine = CentsField(_("Fine for being euchred, or a renege"))
    fined = forms.ChoiceField(label=_("Who pays the fine"), choices=Fined.choices)
    cause = forms.CharField(label=_("We raise money for"), required=False, max_length=LONGEST_NAME)
    currency_sign = forms.CharField(label=_("Currency sign"), max_length=4)

    def __init__(self, typed: Any, event: Event) -> None:
        stored = {name: getattr(event, name) for name in TERMS}
        super().__init__(
            typed, initial=stored | {"fine": event.fine or None, "currency_sign": event.currency}
        )

    def clean_fine(self) -> int:
        return int(self.cleaned_data["fine"] or 0)


class LineForm(Form):
    kind = forms.ChoiceField(label=_("What it is"), choices=MoneyLine.Kind.choices)
    cents = CentsField(_("Amount"), required=True)
    times = whole_number(label=_("How many times"), placeholder=1, min_value=1, max_value=9999)
    reason = forms.CharField(label=_("From whom, or for what"), required=False, max_length=200)

    def __init__(self, typed: Any, event: Event) -> None:
        super().__init__(typed)
        self.event = event
        if labels := set(event.entries.exclude(label="").values_list("label", flat=True)):
            self.fields["label"] = forms.ChoiceField(
                label=_("Credit the team"),
                required=False,
                choices=[("", _("No team")), *((each, each) for each in sorted(labels, key=alphabetical))],
            )

    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.errors:
            line = self.line()
            if line.total > MOST_IN_A_LINE or not (line.total or line.kind == MoneyLine.Kind.COUNTED):
                self.add_error("cents", _("A line must come to more than 0, and at most a million."))
            if line.label and line.kind in (MoneyLine.Kind.COST, MoneyLine.Kind.COUNTED):
                self.add_error("label", _("Only money that comes in can count for a team."))
        return self.cleaned_data

    def line(self) -> MoneyLine:
        typed = self.cleaned_data
        return MoneyLine(
            event=self.event, **typed | {"times": typed["times"] or 1, "reason": tidy(typed["reason"])}
        )
