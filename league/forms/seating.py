"""Wishes, swaps, substitutes, bonuses and penalties."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.forms.asking import Asking
from league.forms.base import Form, radio_field
from league.names import LONGEST_NAME
from league.reports.play.games import Sheet
from league.reports.play.vacancies import substitute_meant


def _one_of(
    label: str, choices: Iterable[tuple[int, object]], *, required: bool = False
) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=[("", "–"), *choices], coerce=int, empty_value=None, required=required
    )


def _ticks(
    label: str, choices: Iterable[tuple[object, str]], help_text: str = ""
) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=list(choices),
        required=False,
        help_text=help_text,
        widget=forms.CheckboxSelectMultiple,
    )


class WishesForm(Form):
    """Each wish about a pair of things has a tick box while it holds, and two lists to add another."""

    def __init__(
        self,
        *args: Any,
        wishes: dict[str, list[Any]],
        names: dict[int, str],
        tables: int,
        rounds: range,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        people = list(names.items())
        # Rounds that were skipped stay on record without being offered for change.
        self.past_skips = [skip for skip in wishes.get("skips", ()) if skip[1] < rounds.start]
        # So do the wishes of those who aren't here, which hold again when they come.
        self.of_the_absent = {
            "stay": [wish for wish in wishes.get("stay", ()) if wish[0] not in names],
            "apart": [wish for wish in wishes.get("apart", ()) if not set(wish) <= names.keys()],
            "group": [entry for entry in wishes.get("group", ()) if entry not in names],
        }
        kinds: dict[str, tuple[str, str, list[Any], str]] = {
            "skips": (
                _("Away for one round"),
                _("In round"),
                [(each, each) for each in rounds],
                _("{name} misses round {which}"),
            ),
            "stay": (
                _("Stays at one table"),
                _("At table"),
                [(each, each) for each in range(1, tables + 1)],
                _("{name} stays at table {which}"),
            ),
            "apart": (_("Never partners"), _("With"), people, _("{name} never partners {which}")),
        }
        for kind, (label, second, seconds, words) in kinds.items():
            held = {
                f"{one} {other}": words.format(
                    name=names[one], which=names[other] if kind == "apart" else other
                )
                for one, other in wishes.get(kind, ())
                if one in names
                and (other in names if kind == "apart" else kind == "stay" or other >= rounds.start)
            }
            self.fields[kind] = _ticks(label, held.items())
            self.fields[f"{kind}_who"], self.fields[f"{kind}_what"] = (
                _one_of(_("Who"), people),
                _one_of(second, seconds),
            )
            self.initial[kind] = list(held)
        self.fields["volunteers"] = _ticks(
            _("Happy to sit out first"), people, _("Still, nobody sits out twice before everyone has once.")
        )
        self.fields["group"] = _ticks(
            _("One of these in every pair"), people, _("Tick the beginners, say, or the men for mixed pairs.")
        )
        self.initial.update({kind: wishes.get(kind, []) for kind in ("volunteers", "group")})

    @property
    def paired_fields(self) -> list[tuple[forms.BoundField, ...]]:
        return [
            (self[kind], self[f"{kind}_who"], self[f"{kind}_what"]) for kind in ("skips", "stay", "apart")
        ]

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        for held, who, what in () if self.errors else self.paired_fields:
            if (typed[who.name] is None) != (typed[what.name] is None):
                self.add_error(held.name, _("Fill in both lists, or neither."))
            elif held.name == "apart" and typed[who.name] and typed[who.name] == typed[what.name]:
                self.add_error(held.name, _("Pick two different players."))
        return typed

    def wishes(self) -> dict[str, list[Any]]:
        typed = self.cleaned_data
        wishes: dict[str, list[Any]] = {
            kind: sorted(map(int, typed[kind])) for kind in ("volunteers", "group")
        }
        for held, who, what in self.paired_fields:
            pairs = [tuple(map(int, value.split())) for value in typed[held.name]]
            pairs += [(typed[who.name], typed[what.name])] if typed[who.name] else []
            unique = {pair[0] if held.name == "stay" else pair: list(pair) for pair in pairs}
            wishes[held.name] = list(unique.values())
        wishes["skips"] = self.past_skips + wishes["skips"]
        return {kind: wished + self.of_the_absent.get(kind, []) for kind, wished in wishes.items()}


class SwapForm(Form):
    def __init__(self, *args: Any, names: dict[int, str], rounds: range, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["one"] = _one_of(_("Swap"), names.items(), required=True)
        self.fields["other"] = _one_of(_("with"), names.items(), required=True)
        self.fields["round"] = _one_of(_("In round"), [(each, each) for each in rounds], required=True)


class SubstituteForm(Asking):
    def __init__(self, *args: Any, sheet: Sheet, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game = sheet.game
        self.fields["seat"] = radio_field(_("Who is replaced?"), list(enumerate(sheet.names, 1)))
        self.fields["name"] = forms.CharField(
            label=_("Who takes the seat?"),
            max_length=LONGEST_NAME,
            widget=forms.TextInput({"list": "members"}),
        )
        first = 1 if sheet.game.finished else sheet.next_number
        self.fields["from_hand"] = forms.IntegerField(
            label=_("From hand"), min_value=1, max_value=999, initial=first
        )

    def clean(self) -> dict[str, Any]:
        if name := self.cleaned_data.get("name"):
            self.cleaned_data["name"] = self.meant(substitute_meant(self.game, name))
        return self.cleaned_data


class AdjustmentForm(Form):
    kind = radio_field(gettext_lazy("This is a"), {"-1": gettext_lazy("Penalty"), "1": gettext_lazy("Bonus")})
    points = forms.IntegerField(label=gettext_lazy("Points"), min_value=1, max_value=999)
    reason = forms.CharField(
        label=gettext_lazy("Why?"),
        max_length=200,
        help_text=gettext_lazy("This is shown with the standings."),
    )
