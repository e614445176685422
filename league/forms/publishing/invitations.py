"""What people are told before an event."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.actions.events.invitations import invitation_of
from league.forms.settings import HasSettings
from league.models import Event
from league.names import tidy

PRICES = ("price", "door_price")


def _price(label: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, required=False, min_value=0, max_digits=7, decimal_places=2)


class InvitationForm(HasSettings):
    page = "invitation"
    laid_out = (
        "starts_at",
        "place",
        "how_to_pay",
        "description",
        "contact",
        "sign_up_open",
        "sign_up_limit",
        "question",
        "asks_team",
    )
    price = _price(_("Price"))
    door_price = _price(_("At the door, if it differs"))
    currency_sign = forms.CharField(label=_("Currency sign"), required=False, max_length=4)

    def __init__(self, typed: Any, event: Event) -> None:
        stored = invitation_of(event) | {"currency_sign": event.currency}
        stored |= {name: Decimal(stored[name]).scaleb(-2) for name in PRICES if stored[name] is not None}
        super().__init__(typed, initial=stored)
        self.fields["starts_at"].error_messages["invalid"] = _("Type the time like 19:30.")
        description = self.fields["description"]
        description.widget = _Lines(description.widget.attrs | {"rows": 3})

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
