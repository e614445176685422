"""Where a club has put its static site."""

from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext_lazy as _

from league.forms.base import Form


class CopyAddressForm(Form):
    site = forms.URLField(
        label=_("Where the download is on the web"),
        required=False,
        max_length=200,
        assume_scheme="https",
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
        error_messages={"invalid": _("Type an address like https://example.org/euchre")},
    )

    def clean_site(self) -> str:
        """The folder, without a last slash."""
        parts = urlsplit(self.cleaned_data["site"])
        folder = parts.path.removesuffix("/index.html").rstrip("/")
        return str(parts._replace(path=folder, query="", fragment="").geturl())
