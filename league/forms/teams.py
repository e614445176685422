"""Who counts for which team, and who isn't ranked."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from league.forms.base import Form
from league.models import Entry, Role
from league.names import LONGEST_NAME


class TeamsForm(Form):
    def __init__(self, *args: Any, entries: list[Entry]) -> None:
        super().__init__(*args)
        self.entries = entries
        for entry in entries:
            team, part = (
                words.format(name=entry.name) for words in (_("Team of {name}"), _("Part of {name}"))
            )
            self.fields[f"label_{entry.pk}"] = forms.CharField(
                label=team,
                max_length=LONGEST_NAME,
                required=False,
                initial=entry.label,
                widget=forms.TextInput({"list": "labels", "aria-label": team, "placeholder": _("No team")}),
            )
            self.fields[f"role_{entry.pk}"] = forms.ChoiceField(
                label=part,
                choices=Role.choices,
                required=False,
                initial=entry.role,
                widget=forms.Select({"aria-label": part}),
            )

    @property
    def rows(self) -> list[tuple[Entry, forms.BoundField, forms.BoundField]]:
        return [(entry, self[f"label_{entry.pk}"], self[f"role_{entry.pk}"]) for entry in self.entries]

    def wanted(self) -> dict[int, tuple[str, str]]:
        """Someone who came after the page was opened is left as they are."""
        typed = self.cleaned_data
        return {
            entry.pk: (typed[label.name], typed[role.name])
            for entry, label, role in self.rows
            if label.name in self.data
        }
