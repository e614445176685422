"""A club's settings, with its look."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.forms.accounts import ClubForm
from league.forms.base import radio_field
from league.logos import cleaned_logo
from league.models import Club
from league.shades import UPCARDS_COLOUR

# Each has a swatch in public.css.
COLOURS = {
    UPCARDS_COLOUR: _("Green"),
    "#1d3f73": _("Navy"),
    "#7a1f2f": _("Burgundy"),
    "#4f2d7f": _("Purple"),
    "#2b2f33": _("Charcoal"),
}
OWN = "own"


class ClubSettingsForm(ClubForm):
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        help_text=_("A PNG or JPEG picture. Upcard makes it the right size."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/gif,image/webp,image/bmp"}),
    )
    # The tick names the logo that the page showed, so a stale page can't remove a newer one.
    remove_logo = forms.MultipleChoiceField(
        label=_("The logo now"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("The logo has changed since you opened this page. Check it.")},
    )
    colour = radio_field(_("Colour"), [*COLOURS.items(), (OWN, _("Another colour"))], required=False)
    own_colour = forms.CharField(
        label=_("Pick the colour"),
        required=False,
        help_text=_("Any will do. Upcard darkens or lightens it where words must be read."),
        widget=forms.TextInput({"type": "color"}),
    )
    sponsors = forms.CharField(
        label=_("A line for sponsors"),
        required=False,
        max_length=Club._meta.get_field("sponsors").max_length,
        help_text=_("Like “With thanks to Miller's Hardware”. It goes at the foot of public pages."),
    )

    def __init__(self, data: Any, files: Any, club: Club) -> None:
        colour = club.colour or UPCARDS_COLOUR
        stored = {name: getattr(club, name) for name in (*ClubForm.base_fields, "sponsors")}
        stored |= {"colour": colour if colour in COLOURS else OWN, "own_colour": colour}
        super().__init__(data, files, initial=stored)
        removal: Any = self.fields["remove_logo"]
        removal.choices = [(club.logo_digest, _("Remove the logo"))]
        if not club.logo_digest:
            del self.fields["remove_logo"]

    def clean_logo(self) -> bytes | None:
        with self.showing_refusals():
            return cleaned_logo(file) if (file := self.cleaned_data["logo"]) else None
        return None

    def chosen_colour(self) -> str:
        return str(self.cleaned_data["own_colour" if self.cleaned_data["colour"] == OWN else "colour"])

    def ask_for_the_logo_again(self) -> None:
        """A browser forgets the chosen file when a form comes back."""
        if self.files and "logo" not in self.errors:
            self.add_error("logo", _("The logo isn't saved yet. Choose its file again."))
