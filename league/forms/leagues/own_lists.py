"""A league's own fixture list."""

import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.files.grids import read_grids
from league.files.kinds import MATCHES
from league.files.leagues.matches import MatchRow, matches_in_file
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.files.sheets import lay_out
from league.forms.base import Form, radio_field


class OwnListForm(Form):
    """`rows` is the result. A file's cells take the place of pasted ones, so that an error loses nothing."""

    pasted = forms.CharField(
        label=_("Paste it from a spreadsheet, with its headings"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        help_text=_("It needs Home and Away. It may have Date or Week, Time, Venue, Division and Result."),
    )
    file = forms.FileField(label=_("Or choose a file"), required=False)
    rows: list[MatchRow]

    def __init__(self, *args: Any, near: datetime.date) -> None:
        """Dates without a year are taken to be `near` this one."""
        super().__init__(*args)
        self.near = near

    def clean(self) -> dict[str, Any]:
        text, self.warnings = self.cleaned_data.get("pasted", ""), list[str]()
        order = self.data.get("date_order", "")
        with self.showing_refusals():
            if upload := self.cleaned_data.get("file"):
                lines = dict(lay_out(read_grids(upload.read(), self.warnings), [MATCHES]).grid.lines)
                text = "\n".join("\t".join(lines.get(at, ())) for at in range(1, max(lines) + 1))
                self.data = {"pasted": text, "date_order": order}
            if not text.strip():
                raise forms.ValidationError({"pasted": _("Choose a file, or paste some cells.")})
            try:
                reading = Reading(date_order=order if order in ("dmy", "mdy") else "", date=self.near)
                self.rows = matches_in_file(text.encode("utf-8-sig"), reading, self.warnings)
            except Ambiguous as doubt:
                self.fields["date_order"] = radio_field(_("Dates"), doubt.ways, required=False)
                self.add_error("date_order", str(doubt))
        return self.cleaned_data
