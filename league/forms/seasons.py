"""Create or change a season."""

from fractions import Fraction
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.ranking.countings import COUNTINGS
from games.ranking.seasons import TIE_BREAKS, Scheme
from league.forms.base import Form, radio_field
from league.forms.number_lists import NumberListField
from league.models import Event, Season
from league.models.seasons import Ranks
from league.names import LONGEST_NAME

TIE_BREAK_STEPS = 3
USUAL_PLACE_POINTS = (10, 8, 6, 5, 4, 3, 2, 1)


class EventsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    season: Season

    def clean(self, value: Any) -> Any:
        """A number too long for the database is no event's."""
        return super().clean([each if len(str(each)) < 18 else 0 for each in value or ()])

    def label_from_instance(self, obj: Event) -> str:
        label = f"{date_format(obj.date)} · {obj.name}"
        if obj.season and obj.season != self.season:
            return gettext("{event} (now in {season})").format(event=label, season=obj.season.name)
        return label


class SeasonForm(Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    ranks = radio_field(_("The table lists"), Ranks.choices, required=False)
    counts_by = radio_field(
        _("Rank by"), lambda: {key: each.noun.capitalize() for key, each in COUNTINGS.items()}
    )
    place_points = NumberListField(
        label=_("Points for first place, second and so on"), example="10, 8, 6, 5", most=9999, required=False
    )
    best = forms.IntegerField(
        label=_("Count only the best nights"),
        required=False,
        min_value=1,
        max_value=999,
        help_text=_("How many? Leave it empty to count them all."),
    )
    least_nights = forms.IntegerField(
        label=_("Nights needed to qualify"),
        required=False,
        min_value=0,
        max_value=999,
        help_text=_("Those with fewer are listed after the others."),
    )
    turning_up = forms.DecimalField(
        label=_("Points for turning up"),
        required=False,
        min_value=0,
        max_digits=5,
        decimal_places=2,
        help_text=_("For every night played, a dropped one too."),
    )
    events = EventsField(None, label=_("Its events"), required=False, widget=forms.CheckboxSelectMultiple)
    scheme: Scheme

    def __init__(self, typed: Any, season: Season) -> None:
        initial = {
            "name": season.name,
            "ranks": season.ranks,
            "counts_by": season.counts_by,
            "place_points": season.place_points or USUAL_PLACE_POINTS,
            "best": season.best,
            "least_nights": season.least_nights or None,
            "turning_up": f"{float(season.turning_up):g}" if season.turning_up else None,
            "events": list(season.events.values_list("pk", flat=True)) if season.pk else [],
        }
        super().__init__(
            typed, initial=initial | {f"tie_{step}": key for step, key in enumerate(season.tie_breaks)}
        )
        events = self.fields["events"]
        assert isinstance(events, EventsField)
        events.season, events.queryset = season, season.club.events.select_related("season")
        choices = {"": "–"} | {key: each.noun.capitalize() for key, each in TIE_BREAKS.items()}
        for step in range(max(TIE_BREAK_STEPS, len(season.tie_breaks))):
            self.fields[f"tie_{step}"] = forms.ChoiceField(
                label=_("then by") if step else _("Break ties by"), required=False, choices=choices
            )

    @property
    def tie_breaks(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("tie_")]

    def clean(self) -> dict[str, Any]:
        super().clean()
        typed = self.cleaned_data
        if not self.errors:
            with self.showing_refusals():
                self.scheme = Scheme(
                    typed["counts_by"],
                    typed["place_points"] if typed["counts_by"] == "places" else (),
                    typed["best"],
                    typed["least_nights"] or 0,
                    Fraction(typed["turning_up"] or 0),
                    tuple(dict.fromkeys(filter(None, (typed[each.name] for each in self.tie_breaks)))),
                )
        return typed
