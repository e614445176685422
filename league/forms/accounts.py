"""Organizers' log-ins, and the club's name."""

import zoneinfo
from functools import cache
from typing import TYPE_CHECKING

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from league.forms.base import Form
from league.names import LONGEST_NAME, name_key
from league.reports.club.logins import logins_meant

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LONGEST_PASSWORD = 200


def _new_password(label: "StrOrPromise") -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=_("At least 8 characters."),
        strip=False,
        max_length=LONGEST_PASSWORD,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class LoginForm(AuthenticationForm):
    def clean_username(self) -> str:
        """However a name is typed, its wrong passwords are counted together, even if it is nobody's."""
        typed = self.cleaned_data["username"]
        return next(iter(logins_meant(typed)), name_key(typed))


class NewOrganizerForm(Form):
    username = UsernameField(label=_("Your name, to log in with"), max_length=LONGEST_NAME)
    password = _new_password(_("Choose a password"))


class WelcomeForm(NewOrganizerForm):
    club_name = forms.CharField(label=_("Your club's name"), max_length=LONGEST_NAME)

    field_order = ["club_name"]


class ResetForm(Form):
    password = _new_password(_("Choose a new password"))


class PasswordForm(ResetForm):
    current = forms.CharField(
        label=_("Your password now"),
        strip=False,
        max_length=LONGEST_PASSWORD,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    field_order = ["current"]


@cache
def _zones() -> list[tuple[str, str]]:
    places = sorted(
        zone for zone in zoneinfo.available_timezones() if "/" in zone and not zone.startswith("Etc/")
    )
    return [("", settings.TIME_ZONE), *((zone, zone.replace("_", " ")) for zone in places)]


class ClubForm(Form):
    name = forms.CharField(label=_("The club's name"), max_length=LONGEST_NAME)
    about = forms.CharField(
        label=_("A few words for the public page"),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
    )
    short_names = forms.BooleanField(
        label=_("Show the public only a first name and an initial"), required=False
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), required=False, choices=_zones)


class RestoreForm(Form):
    backup = forms.FileField(label=_("The backup file"))


class SecondFolderForm(Form):
    folder = forms.CharField(
        label=_("The folder"),
        required=False,
        max_length=500,
        help_text=_("Such as a USB stick's, or one in Dropbox or OneDrive. Leave it empty for none."),
    )
