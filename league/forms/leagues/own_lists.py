"""A league's own fixture list."""

import datetime
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.refusal import Refusal
from league.actions.leagues.own_lists import LONG_BEFORE
from league.files.grids import read_grids
from league.files.kinds import MATCHES
from league.files.leagues.matches import MatchRow, matches_in_file
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.files.sheets import lay_out
from league.forms.base import Form


class OwnListForm(Form):
    """`rows` is the result. A file's cells take the place of pasted ones, so that an error loses nothing."""

    pasted = forms.CharField(
        label=_("Paste it from a spreadsheet, with its headings"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "wrap": "off"}),
        help_text=_("It needs Home and Away. It may have Date or Week, Time, Venue, Division and Result."),
    )
    file = forms.FileField(label=_("Or choose a file"), required=False)
    # Each is shown only when it is asked about, and then keeps its answer.
    date_order = forms.CharField(label=_("Dates"), required=False, widget=forms.HiddenInput)
    length = forms.CharField(label=_("Games in a match"), required=False, widget=forms.HiddenInput)
    rows: list[MatchRow]

    def __init__(self, *args: Any, near: datetime.date, for_results: bool) -> None:
        """Dates without a year are taken to be `near` this one."""
        super().__init__(*args)
        self.near, self.for_results = near, for_results

    def refuse(self, refusal: Refusal) -> None:
        """What is wrong with the list stands above it, whether it was pasted or uploaded."""
        refusal.field = "pasted"
        if isinstance(refusal, Ambiguous) and refusal.key != "sheet":
            refusal.field = name = "length" if refusal.key == "length" else "date_order"
            self.fields[name].widget = forms.RadioSelect(choices=list(refusal.ways.items()))
        super().refuse(refusal)

    def clean(self) -> dict[str, Any]:
        text, self.warnings = self.cleaned_data.get("pasted", ""), list[str]()
        order = self.data.get("date_order", "")
        with self.showing_refusals():
            if upload := self.cleaned_data.get("file"):
                lines = dict(lay_out(read_grids(upload.read(), self.warnings), [MATCHES]).grid.lines)
                text = "\n".join("\t".join(lines.get(at, ())) for at in range(1, max(lines) + 1))
                self.data = {"pasted": text, "date_order": order, "length": self.data.get("length", "")}
            if not text.strip():
                raise forms.ValidationError({"pasted": _("Choose a file, or paste some cells.")})
            reading = Reading(date_order=order if order in ("dmy", "mdy") else "", date=self.near)
            content = text.encode("utf-8-sig")
            self.rows = matches_in_file(content, reading, self.warnings, for_results=self.for_results)
            if self.for_results and (self.rows[0].date or self.near) < self.near - LONG_BEFORE:
                # With no year, the results of one week in spring are nearer to the season before.
                later = replace(reading, date=self.near + datetime.timedelta(weeks=26))
                self.rows = matches_in_file(content, later, [])
        return self.cleaned_data
