"""A league's squads, its own fixture list, and what follows it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.seating import MOST_PLAYERS
from league.files.grids import read_grids
from league.files.kinds import MATCHES
from league.files.leagues.matches import MatchRow, matches_in_file
from league.files.leagues.squads import ListedSquad, typed_squads
from league.files.problems import Ambiguous
from league.files.sheets import lay_out
from league.forms.base import Form, date_field, radio_field
from league.forms.people import PartnershipForm, RosterForm
from league.models import Partnership
from league.models.people import LONGEST_VENUE
from league.names import LONGEST_NAME, name_key, pasted_lines


class SquadsForm(RosterForm):
    """`squads` is the result."""

    squads: list[ListedSquad]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.squads, self.warnings, names = [], list[str](), self.fields["names"]
        names.label = _("Type or paste teams, one on each line")
        names.help_text = _("The first player is the captain. The venue and the players can wait.")
        names.widget.attrs["placeholder"] = _("The Swifts @ The Swan: Ann Lee, Bo Diaz, Cy Moss, Di Park")

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("names") or not self.cleaned_data.get("known"):
            with self.showing_refusals():
                self.squads = typed_squads(self.cleaned_data.get("names", ""), self.warnings)
        return self.cleaned_data


class SquadForm(PartnershipForm):
    """`squad` is the result."""

    home = forms.CharField(label=_("Home venue"), required=False, max_length=LONGEST_VENUE)
    names = forms.CharField(
        label=_("Players, one on each line"),
        required=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
        help_text=_("Add a line to sign someone on, or to transfer them from another team."),
    )
    captain = forms.CharField(
        label=_("Captain"), required=False, max_length=LONGEST_NAME, widget=forms.TextInput({"list": "squad"})
    )
    field_order = ["title", "home", "names", "captain", "retired"]

    def __init__(self, typed: Any, squad: Partnership) -> None:
        names = [each.name for each in squad.players]
        initial = {"title": squad.title, "home": squad.home, "retired": squad.retired}
        super().__init__(
            typed, initial=initial | {"names": "\n".join(names), "captain": next(iter(names), "")}
        )
        self.fields["title"].required, self.fields["title"].help_text = True, ""

    def clean(self) -> dict[str, Any]:
        typed = super().clean() or self.cleaned_data
        if not self.errors:
            with self.showing_refusals():
                self.squad = ListedSquad(typed["title"], home=typed["home"])
                for name in pasted_lines(typed["names"]):
                    self.squad.sign_on(name)
                if name_key(typed["captain"]) in map(name_key, self.squad.names):
                    self.squad.sign_on(typed["captain"], is_captain=True)
                elif typed["captain"]:
                    self.add_error("captain", _("The captain must be one of the players above."))
        return typed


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
                self.rows = matches_in_file(
                    text.encode("utf-8-sig"), self.warnings, order if order in ("dmy", "mdy") else ""
                )
            except Ambiguous as doubt:
                self.fields["date_order"] = radio_field(_("Dates"), doubt.ways, required=False)
                self.add_error("date_order", str(doubt))
        return self.cleaned_data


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
