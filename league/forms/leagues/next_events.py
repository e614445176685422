"""A league's next season, and a season's play-off."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.seating import MOST_PLAYERS
from league.forms.base import Form, date_field
from league.names import LONGEST_NAME


class NextSeasonForm(Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    first = date_field(_("First date"))
    moving = forms.IntegerField(
        label=_("How many go up, and down, between each two divisions"), min_value=0, max_value=99
    )


class PlayOffForm(Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    date = date_field()
    top = forms.IntegerField(
        label=_("How many go through"),
        min_value=2,
        max_value=MOST_PLAYERS,
        help_text=_("Single players pair off, first with last."),
    )
