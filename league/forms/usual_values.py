"""Boxes show real values, and those that were left at the usual follow the chosen game or format.

`event_form.js` does the same while the page is open.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from league.forms.base import Form

Group = dict[str, str]
"""Values that are the usual only all together, such as the steps of a ranking."""
Usual = Mapping[str, Sequence[Group]]
"""For each choice, the same groups in the same order."""


def text_of(value: object) -> str:
    return "" if value is None else str(value)


def shown_with(leader: str) -> str:
    """The hidden field that holds the choice which the values were shown for."""
    return f"{leader}_shown"


class ShowsUsualValues(Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.usual: dict[str, Usual] = {}
        self.as_given = self.initial

    def follow(self, leader: str, usual: Usual) -> None:
        self.usual[leader] = usual
        widget = forms.HiddenInput({"data-leader": leader, "data-usual": json.dumps(usual)})
        self.fields[shown_with(leader)] = forms.CharField(required=False, widget=widget)
        self.initial = {**self.initial, **self._due(leader, self.initial)}

    def _due(self, leader: str, values: Mapping[str, Any]) -> Group:
        usual = self.usual[leader]
        chosen = text_of((self.initial if self.fields[leader].disabled else values).get(leader))
        if chosen not in usual:
            return {}
        due = {shown_with(leader): chosen}
        before = usual.get(values.get(shown_with(leader), ""), usual[chosen])
        for was, now in zip(before, usual[chosen], strict=True):
            typed = {name: text_of(values.get(name)) for name in now}
            if typed == was or not any(typed.values()):
                due |= now
        return due

    def full_clean(self) -> None:
        if self.is_bound:
            sent: Any = self.data
            self.data = sent = sent.copy()
            for leader in self.usual:
                for name, value in self._due(leader, sent).items():
                    sent[name] = value
        super().full_clean()

    def name_boxes(self, *names: str) -> None:
        """For those that stand in a sentence, with no label beside them."""
        for name in names:
            self.fields[name].widget.attrs["aria-label"] = self.fields[name].label
