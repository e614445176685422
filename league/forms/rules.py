"""The part of a form that chooses the rules."""

from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules import HOUSE_RULES, PRESETS, VARIANTS, Rules, Variant, preset
from games.rules.house_rules import HouseRule, Value, by_bid, with_partners
from league.forms.base import radio_field
from league.forms.numbers import whole_number
from league.forms.usual_values import Group, ShowsUsualValues, shown_with, text_of
from league.names import LONGEST_NAME

IN_PLAIN_SIGHT = ("target", "deals", "euchre")
OF_BIDS = ("least_bid", "call_2", "call_1", "moon")
OF_OTHER_GAMES = ("joker", "lowest_card", "checked", "rules_text")
OTHER_GAMES = ("four-british", "bid-6", "bid-8", "bid-12")
START_FROM = "start_from"


def _field(rule: HouseRule) -> forms.Field:
    """Left empty, a house rule takes the chosen game's usual value."""
    if rule.kind == "text":
        return forms.CharField(label=rule.label, required=False, widget=forms.Textarea({"rows": 3}))
    if rule.kind == "number":
        hint = _("no such bid") if rule.key in OF_BIDS and rule.optional else rule.follows and _(rule.follows)
        return whole_number(label=rule.label, min_value=rule.least, max_value=rule.most, placeholder=hint)
    if rule.choices:
        choices = {key: _(words) for key, words in rule.choices.items()}
        return forms.ChoiceField(label=rule.label, required=False, choices=choices)
    return forms.BooleanField(label=rule.label, required=False)


def _ends(rules: Rules) -> str:
    return "both" if rules.target and rules.deals else "deals" if rules.deals else "target"


def _usual(rules: Rules) -> list[Group]:
    """Where sides have partners, a euchre has a question of its own."""
    values = rules.house_rules() | {
        "lowest_card": None if rules.variant.has_bids else rules.lowest_rank.value
    }
    if rules.variant.has_upcard:
        del values["euchre"]
    numbers = [
        key for key, rule in HOUSE_RULES.items() if rule.kind == "number" and key not in (*OF_BIDS, "deals")
    ]
    return [
        *({key: text_of(values.get(key))} for key in numbers),
        {key: text_of(values.get(key)) for key in OF_BIDS},
        {"stick_the_dealer": "yes" if rules.stick_the_dealer else "no"},
        {"ends": _ends(rules)},
    ]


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
        "ends": _ends(rules),
        "deals": rules.deals or 8,
    }


def with_rules(typed: QueryDict, rules: Rules) -> QueryDict:
    """The same form as it was sent, but for its rules."""
    changed = typed.copy()
    changed[shown_with("variant")] = rules.variant.key
    for name, value in (dict.fromkeys(HOUSE_RULES, "") | rules_initial(rules)).items():
        if name == "euchre_choice" and not rules.variant.has_upcard and name in typed:
            continue
        changed[name] = "" if value is None or value is False else str(value)
    return changed


class RulesForm(ShowsUsualValues):
    """`rules` is the result."""

    rules: Rules
    games_with_partners = _games_where(with_partners)
    games_with_a_euchre = _games_where(HOUSE_RULES["euchre"].applies)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {key: _field(rule) for key, rule in HOUSE_RULES.items()}
        self.fields |= {
            "variant": forms.ChoiceField(
                label=pgettext("kind of Euchre", "Game"),
                choices={key: variant.name for key, variant in VARIANTS.items()},
            ),
            "euchre_choice": radio_field(
                _("A euchre scores"),
                {"4": _("4 points"), "2": _("2 points"), "other": _("Something else")},
                help_text=_("The rule book gives 4. Most North American clubs give 2."),
            ),
            "ends": forms.ChoiceField(
                label=_("A game ends"),
                choices={
                    "target": _("on points"),
                    "deals": _("on deals"),
                    "both": _("on points or deals"),
                },
            ),
            "save_as": forms.CharField(
                label=_("Keep these rules for the club, under the name"),
                required=False,
                max_length=LONGEST_NAME,
            ),
        }
        self.fields["euchre"].label = _("Points for a euchre")
        self.follow("variant", {key: _usual(PRESETS[key]) for key in VARIANTS})
        self.name_boxes("variant", "ends", "target", "deals")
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
    def has_house_errors(self) -> bool:
        return any(
            field.errors for field, _games in [(self["save_as"], ""), *self.bid_rules, *self.house_rules]
        )

    @property
    def has_other_errors(self) -> bool:
        return any(field.errors for field, _games in self.other_rules)

    @property
    def unusual_rules(self) -> list[str]:
        """Those that are folded away and aren't the game's usual, in a few words each."""
        variant = VARIANTS.get(str(self["variant"].value()), VARIANTS["four"])
        usual = {name: text for group in self.usual["variant"][variant.key] for name, text in group.items()}
        found = []
        for field, games in (*self.house_rules, *self.other_rules):
            rule, value = HOUSE_RULES[field.name], field.value()
            plain = usual.get(field.name, next(iter(rule.choices), ""))
            if variant.key in games.split() and value is not False and text_of(value) not in ("", plain):
                words = _(rule.choices[value]) if value in rule.choices else value
                is_told = rule.kind == "number" or rule.choices
                found.append(f"{rule.label.partition(':')[0]}: {words}" if is_told else rule.label)
        return found

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            with self.showing_refusals():
                self.rules = preset(self.cleaned_data["variant"], **self._house_rules(self.cleaned_data))
        return self.cleaned_data

    def _house_rules(self, typed: dict[str, Any]) -> dict[str, Value]:
        usual = PRESETS[typed["variant"]]
        values = {key: typed[key] for key in usual.house_rules() if typed[key] not in (None, "")}
        if values.get("lowest_card") == usual.lowest_rank:
            del values["lowest_card"]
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
