"""Sign up."""

from django import forms
from django.utils.translation import gettext_lazy as _

from league.forms.base import Form


class SignUpForm(Form):
    name = forms.CharField(label=_("Your name"), max_length=300)
