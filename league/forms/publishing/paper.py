"""What to print before any name is known."""

from django import forms
from django.utils.translation import gettext_lazy as _

from league.forms.base import Form

MOST_PRINTED_AHEAD = 400


class AheadForm(Form):
    count = forms.IntegerField(label=_("How many cards?"), min_value=1, max_value=MOST_PRINTED_AHEAD)
    numbered = forms.BooleanField(
        label=_("Number them, and hand out the numbers at the door"), required=False
    )


class SignsForm(Form):
    tables = forms.IntegerField(label=_("How many tables?"), min_value=1, max_value=MOST_PRINTED_AHEAD // 4)
