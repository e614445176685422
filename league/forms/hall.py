"""The room's settings, and what is typed at the door."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.actions.events.invitations import SIGN_UP_SETTINGS
from league.forms.base import Form
from league.forms.settings import setting_fields


class HallForm(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {
            name: each for name, each in setting_fields("hall").items() if name not in SIGN_UP_SETTINGS
        }


class CodeForm(Form):
    code = forms.CharField(
        label=_("The code on your table's sign"),
        max_length=20,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )

    def clean_code(self) -> str:
        return "".join(filter(str.isalnum, self.cleaned_data["code"])).upper()
