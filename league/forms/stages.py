"""The parts of a form that choose a stage's format and ranking."""

from collections.abc import Sequence
from dataclasses import Field, asdict, fields
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.formats import DATED, FORMATS, ONE_SITTING, Format, Options
from games.formats.situation import LARGEST_OPTION
from games.pairing.next_stage import PAIRINGS
from games.ranking import MEASURES
from games.rules import VARIANTS
from games.seating import MOST_PLAYERS, MOST_ROUNDS
from league.choices import NextStage
from league.forms.base import radio_field
from league.forms.numbers import whole_number
from league.forms.usual_values import Group, ShowsUsualValues, text_of

RANKING_STEPS = 4
IN_PLAIN_SIGHT = ("cycles", "best_of", "moves", "in_pairs")


def stage_initial(
    format_key: str, rounds: int | None, rank_by: list[str], options: Options
) -> dict[str, Any]:
    initial = asdict(options) | {"format_key": format_key, "rounds": rounds}
    if tuple(rank_by) != FORMATS[format_key].rank_by:
        initial |= {f"rank_{step}": key for step, key in enumerate(rank_by)}
    return initial


class RankingForm(ShowsUsualValues):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        measures = {key: measure.noun.capitalize() for key, measure in MEASURES.items()}
        for step in range(max(RANKING_STEPS, 1 + sum(name.startswith("rank_") for name in self.initial))):
            choices = {"": _("nothing else") if step else _("What suits the file")} | measures
            self.fields[f"rank_{step}"] = forms.ChoiceField(
                label=_("then by") if step else _("Rank by"), required=False, choices=choices
            )

    @property
    def ranking(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("rank_")]

    def rank_by(self, format_key: str) -> list[str]:
        first, *then = (self.cleaned_data[field.name] for field in self.ranking)
        return [*([first] if first else FORMATS[format_key].rank_by), *filter(None, then)]


def _option_field(option: Field[Any]) -> forms.Field:
    label, choices = _(option.metadata["label"]), option.metadata["choices"]
    if isinstance(option.default, bool):
        return forms.BooleanField(label=label, required=False)
    if isinstance(option.default, str) and not choices:
        return forms.CharField(label=label, required=False, max_length=60)
    if not choices:
        return whole_number(label=label, min_value=1, max_value=LARGEST_OPTION)
    return forms.TypedChoiceField(
        label=label,
        choices={value or "": _(words) for value, words in choices.items()},
        coerce=str if isinstance(option.default, str) else int,
        required=False,
    )


class StageForm(RankingForm):
    rounds = whole_number(
        label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS, placeholder=pgettext_lazy("rounds", "all")
    )

    formats_in_rounds = " ".join(key for key, each in FORMATS.items() if each.has_a_length)
    formats_with_seats_in_rounds = " ".join(key for key, each in FORMATS.items() if each.in_step)
    formats_that_eliminate = " ".join(key for key, each in FORMATS.items() if each.eliminates)
    formats_of_players = " ".join(
        key for key, each in FORMATS.items() if each.entry_size(VARIANTS["four"]) == 1
    )
    formats_of_pairs = " ".join(
        key
        for key, each in FORMATS.items()
        if each.entry_size(VARIANTS["four"]) > 1 and not each.takes_squads
    )
    formats_that_mix = " ".join(key for key, each in ONE_SITTING.items() if each.partners_change)
    formats_of_partnerships = " ".join(key for key, each in FORMATS.items() if not each.partners_change)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A fixture league is made by a form of its own, and stays one."""
        super().__init__(*args, **kwargs)
        self.fields |= {each.name: _option_field(each) for each in fields(Options)}
        first = FORMATS.get(self.initial.get("format_key", ""))
        if first and first.is_dated:
            self.offer(list(DATED.values()) if self.initial.get("is_new") else [first])
        else:
            self.offer(list(ONE_SITTING.values()))
        self.follow("format_key", {key: self._usual(each) for key, each in FORMATS.items()})
        self.name_boxes("rounds", *(field.name for field in self.ranking))
        first_step: Any = self.fields["rank_0"]
        first_step.choices = [("", "–"), *first_step.choices[1:]]

    def offer(self, formats: Sequence[Format]) -> None:
        self.formats = list(formats)
        choices: dict[Any, Any] = {each.key: each.name for each in formats if each.is_usual}
        if rare := {each.key: each.name for each in formats if not each.is_usual}:
            choices[_("The club's own moves")] = rare
        self.fields["format_key"] = forms.ChoiceField(label=_("Format"), choices=choices)
        self.name_boxes("format_key")

    def _usual(self, chosen: Format) -> list[Group]:
        steps = [name for name in self.fields if name.startswith("rank_")]
        return [
            {"rounds": text_of(chosen.usual_length)},
            dict(zip_longest(steps, chosen.rank_by, fillvalue="")),
        ]

    @property
    def option_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each field, with the formats to which it applies."""
        return [
            (self[name], " ".join(key for key, each in FORMATS.items() if name in each.options))
            for name in asdict(Options())
        ]

    @property
    def plain_options(self) -> list[tuple[forms.BoundField, str]]:
        return [each for each in self.option_fields if each[0].name in IN_PLAIN_SIGHT]

    @property
    def rare_options(self) -> list[tuple[forms.BoundField, str]]:
        return [each for each in self.option_fields if each[0].name not in IN_PLAIN_SIGHT]

    def stage_choices(self) -> dict[str, Any]:
        typed = self.cleaned_data
        chosen = FORMATS[typed["format_key"]]
        is_untouched = typed["rounds"] == chosen.usual_length and not self.as_given.get("rounds")
        has_rounds = chosen.has_a_length and not is_untouched
        return {
            "format_key": chosen.key,
            "rounds": typed["rounds"] if has_rounds else None,
            "rank_by": self.rank_by(chosen.key),
            "options": Options(
                **{name: typed[name] for name in chosen.options if typed[name] not in (None, "")}
            ),
        }


class NextStageForm(StageForm):
    top = forms.IntegerField(
        label=_("How many go through"),
        required=False,
        min_value=2,
        max_value=MOST_PLAYERS,
        help_text=_("Leave it empty for everyone."),
    )
    pairing = radio_field(
        _("Players become partners"),
        {key: _(words) for key, words in PAIRINGS.items()},
        required=False,
        help_text=_("Count partnerships above, not players."),
    )

    def __init__(
        self, *args: Any, of_players: bool, formats: Sequence[Format], divisions: Sequence[str], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.offer(formats)
        self.divisions = range(len(divisions) if len(divisions) > 1 else 0)
        for division in self.divisions:
            label = _("{division}: from place").format(division=divisions[division])
            self.fields[f"from_{division}"] = whole_number(label=label, min_value=1, max_value=999)
            self.fields[f"to_{division}"] = whole_number(label=_("to place"), min_value=1, max_value=999)
        if not of_players:
            del self.fields["pairing"]

    @property
    def place_fields(self) -> list[forms.BoundField]:
        return [self[f"{end}_{division}"] for division in self.divisions for end in ("from", "to")]

    def clean(self) -> dict[str, Any]:
        typed, self.places = super().clean() or self.cleaned_data, list[list[int]]()
        for division in self.divisions:
            first, last = typed.get(f"from_{division}"), typed.get(f"to_{division}")
            if first and last and last < first:
                self.add_error(f"to_{division}", _("Give the better place first."))
            elif first or last:
                self.places.append([division, first or 1, last or first or 1])
        if self.divisions and not (self.places or typed.get("top") or self.errors):
            self.add_error("from_0", _("Give the places that go through from at least one division."))
        return typed

    def wanted(self) -> NextStage:
        return NextStage(
            top=None if self.places else self.cleaned_data["top"],
            places=self.places,
            pairing=self.cleaned_data.get("pairing") or NextStage.pairing,
            **self.stage_choices(),
        )


def next_stage_initial(wanted: NextStage) -> dict[str, Any]:
    rank_by = list(wanted.rank_by or FORMATS[wanted.format_key].rank_by)
    return stage_initial(wanted.format_key, wanted.rounds, rank_by, wanted.options) | {
        "top": wanted.top,
        "pairing": wanted.pairing,
        **{f"from_{division}": first for division, first, _last in wanted.places},
        **{f"to_{division}": last for division, _first, last in wanted.places},
    }
