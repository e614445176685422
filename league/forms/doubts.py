"""Ask who a name in a list is."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from league.files.matching import Doubt
from league.names import tidy


def doubt_field(doubt: Doubt, label: str, number: int) -> forms.ChoiceField:
    """It belongs under the name `same <the doubt's key>`."""
    choices = {other: other if doubt.others[1:] else _("The same") for other in doubt.others}
    return forms.ChoiceField(
        label=label,
        choices=choices | {doubt.apart: _("Someone else")},
        required=False,
        help_text=doubt.evidence,
        widget=forms.RadioSelect({"id": f"same-{number}"}),
    )


def answers_in(data: Mapping[str, Any]) -> dict[str, str]:
    return {
        key.removeprefix("same "): tidy(data[key])
        for key in data
        if key.startswith("same ") and tidy(data[key])
    }
