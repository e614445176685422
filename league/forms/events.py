"""Create or change an event."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.formats import FORMATS, Options
from games.recipes import Recipe
from games.rules import PRESETS, Rules
from games.seating import MOST_PLAYERS
from league.actions.events.repeats import next_name, planned_rounds
from league.actions.events.set_up import FIXED_ONCE_BEGUN
from league.choices import Settings
from league.forms.base import date_field
from league.forms.rules import RulesForm, rules_initial
from league.forms.settings import HasSettings
from league.forms.stages import StageForm, stage_initial
from league.models import Award, Club, Event, Stage
from league.models.settings import settings_of
from league.names import LONGEST_NAME

DAYS_A_SEASON_LINGERS = 120
CLUB_CUSTOMS = ("sit_out", "sit_out_points", "missed", "missed_points", "forfeit_win", "forfeit_loss")


def _customs(event: Event) -> dict[str, Any]:
    customs = {name: getattr(event, name) for name in CLUB_CUSTOMS}
    return customs | {
        f"{kind}_points": None for kind in ("sit_out", "missed") if customs[kind] != Award.FIXED
    }


def new_event_initial(club: Club, rules: Rules | None = None) -> dict[str, Any]:
    """The club's last choices are remembered, and its value for a euchre outlasts a night of two-hand."""
    past = list(club.events.order_by("-id")[:50])
    rules = rules or (past[0].rules if past else PRESETS["four"])
    initial = rules_initial(rules) | stage_initial("mixer", None, ["points"], Options())
    partnered = next((event.rules for event in past if event.rules.variant.has_upcard), None)
    if partnered and not rules.variant.has_upcard:
        initial["euchre_choice"] = rules_initial(replace(PRESETS["four"], euchre=partnered.euchre))[
            "euchre_choice"
        ]
    customs = _customs(past[0]) if past else {"sit_out": Award.AVERAGE.value, "missed": Award.NOTHING.value}
    if past:
        latest = max(past, key=lambda event: event.date)
        is_current = (club.today() - latest.date).days <= DAYS_A_SEASON_LINGERS
        initial |= {
            "season": latest.season_id if is_current else None,
            "fresh_partners": past[0].fresh_partners,
        }
    return initial | customs | {"name": gettext("Club night"), "date": club.today()}


def recipe_initial(club: Club, recipe: Recipe) -> dict[str, Any]:
    rules, chosen = recipe.rules, FORMATS[recipe.format_key]
    if rules.variant.has_upcard and not recipe.sets_the_euchre:
        past = (event.rules for event in club.events.order_by("-id")[:50])
        rules = replace(rules, euchre=next((each for each in past if each.variant.has_upcard), rules).euchre)
    initial = new_event_initial(club, rules) | {"name": gettext(recipe.event_name), "is_new": True}
    initial |= stage_initial(chosen.key, recipe.rounds, list(chosen.rank_by), recipe.options)
    return initial | ({"season": None} if chosen.is_dated else {})


def last_time_initial(last: Event) -> dict[str, Any]:
    usual = new_event_initial(last.club)
    fresh = {"name": next_name(last.name), "date": usual["date"], "season": usual["season"], "is_new": True}
    stage = last.stages.live()[0]
    return event_initial(last, stage) | {"rounds": planned_rounds(stage)} | fresh


def event_initial(event: Event, stage: Stage | None = None) -> dict[str, Any]:
    stage = stage or event.stages.current()
    own = {name: getattr(event, name) for name in ("name", "date", *settings_of(Event, "event"))}
    return (
        rules_initial(event.rules)
        | stage_initial(stage.format_key, stage.length, stage.rank_by, stage.options)
        | own
        | _customs(event)
        | {"season": event.season_id}
    )


class NamedForm(RulesForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    date = date_field()


class EventForm(NamedForm, StageForm, HasSettings):
    page = "event"
    laid_out = (*CLUB_CUSTOMS, "fresh_partners", "published")
    expected = forms.IntegerField(
        label=_("How many players do you expect?"), required=False, min_value=2, max_value=MOST_PLAYERS
    )

    def __init__(
        self,
        *args: Any,
        club: Club | None = None,
        has_games: bool = False,
        stage_has_begun: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.has_games = has_games
        sit_out: Any = self.fields["sit_out"]
        sit_out.widget = forms.Select(choices=sit_out.choices)
        if club and club.seasons.exists():
            self.fields["season"] = forms.ModelChoiceField(
                club.seasons.all(), label=_("Season"), required=False, empty_label=_("Not in a season")
            )
        if stage_has_begun:
            reason = gettext("Play has begun. To change that, undo this stage's first round in the log.")
            self.lock("format_key", *FIXED_ONCE_BEGUN, because=reason)
        if has_games:
            self.lock(
                "variant", because=gettext("Play has begun, so the game is fixed. Undo round 1 to change it.")
            )
            self.leave_out("expected", because=gettext("Play has begun, so it is no longer needed."))
            self.fields["rescore"] = forms.BooleanField(
                label=_("If the rules change, score the games already played again too"), required=False
            )

    @property
    def has_rare_errors(self) -> bool:
        rare = (
            "missed",
            "missed_points",
            "forfeit_win",
            "forfeit_loss",
            "expected",
            *(each.name for each in self.other_settings),
        )
        return any(name in self.errors for name in (*rare, *(each.name for each, _keys in self.rare_options)))

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        problems = {
            "sit_out": _("Say how many points a sit-out scores."),
            "missed": _("Say how many points a missed round scores."),
        }
        for kind, problem in problems.items():
            if typed.get(kind) == Award.FIXED and typed.get(f"{kind}_points", 0) is None:
                self.add_error(f"{kind}_points", problem)
        return typed

    def event_settings(self) -> Settings:
        typed = self.cleaned_data
        given = {name: typed[name] for name in settings_of(Event, "event")}
        return Settings(typed["name"], typed["date"], self.rules, **self.stage_choices()).having(**given)
