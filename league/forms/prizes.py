"""Set an event's prizes."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.ranking.prizes import (
    BY_LOT,
    BY_SCORE,
    BY_STANDINGS,
    EVERYONE,
    MOST_PLACES,
    PLACE,
    SIDE_PRIZES,
    Prize,
    Prizes,
)
from league.forms.base import Form
from league.forms.money.boxes import CentsField, as_typed, worth
from league.forms.numbers import whole_number
from league.models import Event
from league.names import LONGEST_NAME, name_key, tidy
from league.reports.standings.honours import title

SPARE_PLACES = 10
USUAL = Prizes(places=(50, 30, 20))


def _choice(kind: str, place: int) -> str:
    return str(place) if kind == PLACE else kind


def prizes_initial(event: Event) -> dict[str, Any]:
    """An event without prizes is offered the club's last. The usual prizes that it lacks get empty rows."""
    model = event if event.prizes else event.club.events.exclude(prizes={}).first() or event
    prizes = Prizes.from_json(model.prizes) if model.prizes else USUAL
    rows = [
        (
            _choice(each.kind, each.place),
            each.goods or (f"{each.percent}%" if each.percent else as_typed(each.cents)),
            each.category,
        )
        for each in prizes.as_listed
    ]
    next_place = min(MOST_PLACES, max(each.place for each in prizes.as_listed) + 1)
    spare = [each for each in (str(next_place), *SIDE_PRIZES) if each not in {row[0] for row in rows}]
    rows += [(each, "", "") for each in spare or ["1"]]
    has_amounts = event.price or event.door_price or event.money_lines.exists()
    return {
        "rows": len(rows),
        "most_places": min(MOST_PLACES, next_place + SPARE_PLACES),
        "currency": event.currency if has_amounts else event.currency_sign or model.currency,
        "categories": ", ".join(prizes.categories),
        **{name: getattr(prizes, name) or None for name in ("fee", "added", "least_games")},
        **{name: getattr(prizes, name) for name in ("ties", "one_each", "whole")},
        **{
            f"{name}_{number}": value
            for number, row in enumerate(rows, 1)
            for name, value in zip(("prize", "worth", "for"), row, strict=True)
        },
    }


class PrizesForm(Form):
    categories = forms.CharField(
        label=_("Categories"),
        required=False,
        max_length=LONGEST_NAME,
        help_text=_("Such as “Women, Men”. Each gets its own set of these prizes."),
    )
    fee = CentsField(_("Into the pot from each fee"))
    added = CentsField(_("Added by the club"))
    ties = forms.ChoiceField(
        label=_("In a tie"),
        choices=[
            (BY_STANDINGS, _("Tie-breaks decide, and then they split it")),
            (BY_SCORE, _("Equal scores split the prize")),
            (BY_LOT, _("Tie-breaks decide, and then a lot")),
        ],
    )
    least_games = whole_number(label=_("Games needed to win a prize"), min_value=0, max_value=999)
    one_each = forms.BooleanField(
        label=_("Only one prize a person"),
        required=False,
        help_text=_("They keep the larger amount. A thing ranks where it stands in the list above."),
    )
    whole = forms.BooleanField(label=_("Round each prize down to a whole amount"), required=False)
    prizes: Prizes

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kinds = [(PLACE, place) for place in range(1, self.initial["most_places"] + 1)]
        kinds[3:3] = [(kind, 0) for kind in SIDE_PRIZES]
        categories = [(each, each) for each in _names_in(self.initial["categories"])]
        for number in range(1, self.initial["rows"] + 1):
            boxes: dict[str, tuple[Any, forms.Field]] = {
                "prize": (
                    _("Prize {number}"),
                    forms.ChoiceField(choices=[(_choice(*each), title(*each)) for each in kinds]),
                ),
                "worth": (_("Worth of prize {number}"), forms.CharField()),
            }
            if categories:
                choices = [("", _("Each category")), (EVERYONE, _("Everyone together")), *categories]
                boxes["for"] = _("Who can win prize {number}"), forms.ChoiceField(choices=choices)
            for name, (words, field) in boxes.items():
                field.required, field.label = False, words.format(number=number)
                field.widget.attrs |= {"aria-label": field.label, "autocomplete": "off"}
                self.fields[f"{name}_{number}"] = field

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        names = (
            (f"{name}_{number}" for name in ("prize", "worth", "for"))
            for number in range(1, self.initial["rows"] + 1)
        )
        return [[self[name] for name in row if name in self.fields] for row in names]

    def clean(self) -> dict[str, Any]:
        super().clean()
        typed, listed = self.cleaned_data, []
        for number in range(1, self.initial["rows"] + 1):
            if (choice := typed.get(f"prize_{number}")) and typed.get(f"worth_{number}"):
                try:
                    value = worth(typed[f"worth_{number}"], self.initial["currency"], shares=True)
                except forms.ValidationError as error:
                    self.add_error(f"worth_{number}", error)
                    continue
                kind, place = (PLACE, int(choice)) if choice.isdecimal() else (choice, 0)
                listed.append(Prize(kind, place, category=typed.get(f"for_{number}", ""), **value))
        if not (self.errors or listed):
            self.add_error(None, _("Say what at least one prize is worth."))
        if not self.errors:
            with self.showing_refusals():
                self.prizes = Prizes(
                    listed=tuple(listed),
                    categories=_names_in(typed["categories"]),
                    fee=typed["fee"] or 0,
                    added=typed["added"] or 0,
                    least_games=typed["least_games"] or 0,
                    ties=typed["ties"],
                    one_each=typed["one_each"],
                    whole=typed["whole"],
                )
        return typed


def _names_in(typed: str) -> tuple[str, ...]:
    names = {name_key(each): tidy(each) for each in typed.split(",")}
    return tuple(each for each in names.values() if each not in ("", EVERYONE))
