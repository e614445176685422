"""The part of a form that chooses the rules."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules import HOUSE_RULES, PRESETS, VARIANTS, Rules, Variant, preset
from games.rules.house_rules import HouseRule, Value, by_bid, with_partners
from league.forms.base import Form, radio_field
from league.forms.numbers import whole_number
from league.names import LONGEST_NAME

IN_PLAIN_SIGHT = ("target", "deals", "euchre")
OF_BIDS = ("least_bid", "call_2", "call_1", "moon")
OF_OTHER_GAMES = ("joker", "lowest_card", "checked", "rules_text")
OTHER_GAMES = ("four-british", "bid-6", "bid-8", "bid-12")
START_FROM = "start_from"


def _field(rule: HouseRule) -> forms.Field:
    """Left empty, a house rule takes the chosen game's usual value. Bids show theirs instead."""
    if rule.kind == "text":
        return forms.CharField(label=rule.label, required=False, widget=forms.Textarea({"rows": 3}))
    if rule.key in OF_BIDS:
        hint = _("no such bid") if rule.optional else ""
        return whole_number(label=rule.label, min_value=rule.least, max_value=rule.most, placeholder=hint)
    if rule.kind == "number":
        usual = {
            getattr(rules, rule.key)
            for key, rules in PRESETS.items()
            if key in VARIANTS and rule.applies(rules.variant)
        }
        hint = (rule.follows and _(rule.follows)) or (str(usual.pop() or "") if len(usual) == 1 else "")
        return whole_number(label=rule.label, min_value=rule.least, max_value=rule.most, placeholder=hint)
    if rule.choices:
        choices = {key: _(words) for key, words in rule.choices.items()}
        return forms.ChoiceField(label=rule.label, required=False, choices=choices)
    return forms.BooleanField(label=rule.label, required=False)


def _is_set(field: forms.BoundField) -> bool:
    usual = next(iter(HOUSE_RULES[field.name].choices), None)
    return bool(field.errors) or field.value() not in (None, "", False, usual)


def _games_where(applies: Callable[[Variant], bool]) -> str:
    return " ".join(key for key, variant in VARIANTS.items() if applies(variant))


def preset_name(key: str) -> str:
    return _("British, with the Benny") if PRESETS[key].joker else PRESETS[key].variant.name


def rules_initial(rules: Rules) -> dict[str, Any]:
    usual = PRESETS[rules.variant.key].house_rules()
    initial: dict[str, Any] = {
        key: value for key, value in rules.house_rules().items() if value != usual[key] or key in OF_BIDS
    }
    for key, value in initial.items():
        if isinstance(value, bool) and HOUSE_RULES[key].choices:
            initial[key] = "yes" if value else "no"
    euchre = str(rules.euchre) if rules.variant.has_upcard else "4"
    if rules.variant.has_upcard and euchre in ("4", "2"):
        initial.pop("euchre", None)
    return initial | {
        "variant": rules.variant.key,
        "euchre_choice": euchre if euchre in ("4", "2") else "other",
        "ends": "both" if rules.target and rules.deals else "deals" if rules.deals else "target",
        "deals": rules.deals or 8,
    }


def with_rules(typed: QueryDict, rules: Rules) -> QueryDict:
    """The same form as it was sent, but for its rules."""
    changed = typed.copy()
    for name, value in (dict.fromkeys(HOUSE_RULES, "") | rules_initial(rules)).items():
        if name == "euchre_choice" and not rules.variant.has_upcard and name in typed:
            continue
        changed[name] = "" if value is None or value is False else str(value)
    return changed


class RulesForm(Form):
    """`rules` is the result."""

    rules: Rules
    games_with_partners = _games_where(with_partners)
    games_with_a_euchre = _games_where(HOUSE_RULES["euchre"].applies)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {key: _field(rule) for key, rule in HOUSE_RULES.items()}
        self.fields |= {
            "variant": radio_field(
                pgettext("kind of Euchre", "Game"), {key: variant.name for key, variant in VARIANTS.items()}
            ),
            "euchre_choice": radio_field(
                _("A euchre scores"),
                {"4": _("4 points"), "2": _("2 points"), "other": _("Something else")},
                help_text=_("The rule book gives 4. Most North American clubs give 2."),
            ),
            "ends": radio_field(
                _("A game ends"),
                {
                    "target": _("On points"),
                    "deals": _("After a number of deals"),
                    "both": _("Whichever comes first"),
                },
            ),
            "save_as": forms.CharField(
                label=_("Keep these rules for the club, under the name"),
                required=False,
                max_length=LONGEST_NAME,
            ),
        }
        self.fields["target"].help_text = _(
            "Leave it empty for 10. Three-hand goes to 5, and the games that count tricks to 31."
        )
        self.fields["euchre"].label = _("Points for a euchre")
        if str(self["variant"].value()) in _games_where(by_bid).split():
            self.fields["renege"].widget.attrs["placeholder"] = _("the bid's value")

    def is_deliberate(self, name: str) -> bool:
        return START_FROM in self.data and name in (*HOUSE_RULES, "variant", "euchre_choice", "ends")

    def _with_games(self, keys: Iterable[str]) -> list[tuple[forms.BoundField, str]]:
        """Each field, with the games to which it applies."""
        return [(self[key], _games_where(HOUSE_RULES[key].applies)) for key in keys]

    @property
    def house_rules(self) -> list[tuple[forms.BoundField, str]]:
        return self._with_games(
            key for key in HOUSE_RULES if key not in (*IN_PLAIN_SIGHT, *OF_BIDS, *OF_OTHER_GAMES)
        )

    @property
    def bid_rules(self) -> list[tuple[forms.BoundField, str]]:
        return self._with_games(OF_BIDS)

    @property
    def other_rules(self) -> list[tuple[forms.BoundField, str]]:
        return self._with_games(OF_OTHER_GAMES)

    @property
    def other_games(self) -> list[tuple[str, str]]:
        fixed = self["variant"].value() if self.fields["variant"].disabled else None
        return [(key, preset_name(key)) for key in OTHER_GAMES if fixed in (None, PRESETS[key].variant.key)]

    @property
    def has_house_rules(self) -> bool:
        return bool(self["save_as"].value()) or any(_is_set(field) for field, _games in self.house_rules)

    @property
    def has_other_rules(self) -> bool:
        return any(_is_set(field) for field, _games in self.other_rules)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            with self.showing_refusals():
                self.rules = preset(self.cleaned_data["variant"], **self._house_rules(self.cleaned_data))
        return self.cleaned_data

    def _house_rules(self, typed: dict[str, Any]) -> dict[str, Value]:
        usual = PRESETS[typed["variant"]]
        values = {key: typed[key] for key in usual.house_rules() if typed[key] not in (None, "")}
        if usual.variant.has_bids and any(typed[key] for key in OF_BIDS):
            values |= {key: typed[key] for key in OF_BIDS if HOUSE_RULES[key].optional}
        if usual.variant.has_upcard and typed["euchre_choice"] != "other":
            values["euchre"] = typed["euchre_choice"]
        if typed["checked"] == "no":
            return values
        if usual.variant.has_upcard and "euchre" not in values:
            raise forms.ValidationError({"euchre": _("Say what a euchre scores.")})
        if typed["ends"] == "target":
            values["deals"] = None
        elif "deals" not in values:
            raise forms.ValidationError({"deals": _("Say how many deals a game lasts.")})
        if typed["ends"] == "deals":
            values["target"] = None
        return values
