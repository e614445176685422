"""What people are told before an event."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.actions.events.invitations import SIGN_UP_SETTINGS, invitation_of
from league.forms.base import Form
from league.forms.settings import setting_fields
from league.models import Event
from league.names import tidy

PRICES = ("price", "door_price")


def _price(label: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, required=False, min_value=0, max_digits=7, decimal_places=2)


class InvitationForm(Form):
    price = _price(_("Price"))
    door_price = _price(_("At the door, if it differs"))
    currency_sign = forms.CharField(label=_("Currency sign"), required=False, max_length=4)

    def __init__(self, typed: Any, event: Event) -> None:
        stored = invitation_of(event) | {"currency_sign": event.currency}
        stored |= {name: Decimal(stored[name]).scaleb(-2) for name in PRICES if stored[name] is not None}
        super().__init__(typed, initial=stored)
        self.fields |= setting_fields("invitation")
        self.fields |= {
            name: each for name, each in setting_fields("hall").items() if name in SIGN_UP_SETTINGS
        }
        self.fields["sign_up_open"].label = _("Let people sign up")
        self.fields["starts_at"] = forms.TimeField(
            label=self.fields["starts_at"].label,
            required=False,
            widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
            error_messages={"invalid": _("Type the time like 19:30.")},
        )
        self.fields["description"] = forms.CharField(
            label=self.fields["description"].label,
            required=False,
            max_length=Event._meta.get_field("description").max_length,
            widget=_Lines({"rows": 3}),
        )

    @property
    def settings(self) -> dict[str, Any]:
        typed = {
            name: "\n".join(map(tidy, value.splitlines())) if isinstance(value, str) else value
            for name, value in self.cleaned_data.items()
        }
        cents = {name: int(100 * typed[name]) for name in PRICES if typed[name] is not None}
        if "currency_sign" not in self.changed_data:
            del typed["currency_sign"]
        return typed | cents


class _Lines(forms.Textarea):
    """A browser counts a line's end as one character against the limit, and sends it as two."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return str(data.get(name, "")).replace("\r\n", "\n")
