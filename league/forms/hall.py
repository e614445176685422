"""The room's settings, and what is typed at the door."""

from django import forms
from django.utils.translation import gettext_lazy as _

from league.forms.base import Form
from league.forms.settings import HasSettings


class HallForm(HasSettings):
    page = "hall"


class CodeForm(Form):
    code = forms.CharField(
        label=_("The code on your table's sign"),
        max_length=20,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )

    def clean_code(self) -> str:
        return "".join(filter(str.isalnum, self.cleaned_data["code"])).upper()
