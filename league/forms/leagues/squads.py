"""Teams: a pasted list, and one at a time."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.seating import MOST_PLAYERS
from league.files.leagues.squads import ListedSquad, typed_squads
from league.files.pastes import pasted_lines
from league.forms.asking import Asking
from league.forms.people import PartnershipForm, RosterForm
from league.models import Club, Partnership
from league.names import LONGEST_NAME, LONGEST_VENUE, name_key
from league.reports.who.members import club_resolver


def _as_the_club_has_them(form: Asking, club: Club, squads: list[ListedSquad]) -> None:
    meant = form.all_meant(club_resolver(club), (name for each in squads for name in each.names))
    for each in squads:
        each.names = list(dict.fromkeys(meant[name] for name in each.names))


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
                if len(self.squads) > MOST_PLAYERS:
                    raise forms.ValidationError(
                        {"names": _("Add at most {most:,} at a time.").format(most=MOST_PLAYERS)}
                    )
                _as_the_club_has_them(self, self.club, self.squads)
        return self.cleaned_data


class SquadForm(Asking, PartnershipForm):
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
        self.club, names = squad.club, [each.name for each in squad.players]
        initial = {"title": squad.title, "home": squad.home, "retired": squad.retired}
        super().__init__(
            typed, initial=initial | {"names": "\n".join(names), "captain": next(iter(names), "")}
        )
        self.fields["title"].required, self.fields["title"].help_text = True, ""
        if squad.copy_of_id:
            del self.fields["retired"]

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
                _as_the_club_has_them(self, self.club, [self.squad])
        return typed
