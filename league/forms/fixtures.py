"""A league's dates, divisions and terms, and moving one match."""

import datetime
from dataclasses import asdict, replace
from itertools import islice
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.formats import DATED
from games.formats.schedule import Schedule
from games.pairing.groups import group_letter
from games.ranking.matches import MOST_LEAGUE_POINTS, MOST_PAIRS
from league.forms.base import Form, date_field, time_box
from league.forms.numbers import whole_number
from league.models import Stage
from league.models.fixtures import Team
from league.modes import mode_of
from league.names import LONGEST_NAME, LONGEST_VENUE, tidy

SPARE_DATES = 8


def _time_field() -> forms.TimeField:
    return forms.TimeField(label=_("Time"), widget=time_box())


def _either(label: Any, yes: Any, no: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices={"True": yes, "False": no},
        coerce="True".__eq__,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )


def _league_points(label: Any) -> forms.Field:
    return whole_number(label=label, min_value=-MOST_LEAGUE_POINTS, max_value=MOST_LEAGUE_POINTS)


class ScheduleForm(Form):
    first = date_field(_("First date"))
    time = _time_field()
    weeks = forms.TypedChoiceField(
        label=_("It meets"),
        coerce=int,
        choices={1: _("Every week"), 2: _("Every 2 weeks"), 3: _("Every 3 weeks"), 4: _("Every 4 weeks")},
    )
    games = forms.IntegerField(label=_("Games in a match"), min_value=1, max_value=25)
    venue = forms.CharField(label=_("Where"), required=False, max_length=LONGEST_VENUE)
    divisions = forms.IntegerField(label=_("Divisions"), min_value=1, max_value=26)
    nights = forms.IntegerField(label=_("Times that it meets"), min_value=1, max_value=26)
    pairs = forms.IntegerField(label=_("Pairs a side"), min_value=1, max_value=MOST_PAIRS)
    all_meet = _either(_("Each pair plays"), _("Every opposing pair"), _("Its opposite number"))
    on_points = _either(_("A match is won on"), _("Total points"), _("Games won"))
    win = _league_points(_("For a win"))
    draw = _league_points(_("For a draw"))
    loss = _league_points(_("For a loss"))
    game = _league_points(_("For each game won"))
    forfeit = _league_points(_("For forfeiting a match"))
    forfeit_for = whole_number(label=_("A forfeited match: the winner scores"), min_value=0, max_value=9999)
    forfeit_against = whole_number(label=_("and the loser"), min_value=0, max_value=9999)
    skips = forms.TypedMultipleChoiceField(
        label=_("Dates to skip"),
        required=False,
        coerce=datetime.date.fromisoformat,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, typed: Any, stage: Stage, drawn: set[int]) -> None:
        """`drawn` are the entries that have their matches, and so keep their division."""
        schedule, first = stage.schedule, stage.schedule.first or stage.event.date
        super().__init__(typed, initial=schedule.to_json() | asdict(schedule.terms) | {"first": first})
        self.before, self.entries = schedule, [entry for entry in stage.field() if not entry.left]
        is_drawn = str(_("The fixtures are drawn. To change that, undo the draw in the log."))
        if drawn:
            self.lock("games", "divisions", "pairs", "all_meet", because=is_drawn)
        if stage.format.takes_squads:
            self.fields["games"].label = _("Games when two pairs meet")
        for name in _beside_the_point(stage):
            del self.fields[name]
        largest = max(map(len, mode_of(stage).groups(entry.pk for entry in self.entries)))
        rounds = max(
            stage.live_rounds().count(),
            largest * stage.options.cycles,
            schedule.nights * ("nights" in self.fields),
        )
        days = {
            *islice(schedule.days(first), rounds + len(schedule.skips) + SPARE_DATES),
            *schedule.skips,
            *schedule.dates(first, rounds),
        }
        skips = self.fields["skips"]
        assert isinstance(skips, forms.ChoiceField)
        skips.choices = [(day.isoformat(), date_format(day, "j M")) for day in sorted(days)]
        teams = {team.entry_id: team for team in Team.objects.filter(entry__event=stage.event)}
        letters = {at: schedule.division_name(at) for at in range(schedule.divisions)}
        for at, name in letters.items() if schedule.divisions > 1 else ():
            self.fields[f"named_{at}"] = forms.CharField(
                label=_("Name of division {letter}").format(letter=group_letter(at)),
                required=False,
                max_length=LONGEST_NAME,
                initial="" if name == group_letter(at) else name,
            )
        for entry in self.entries:
            team = teams.get(entry.pk, Team())
            self.fields[f"venue_{entry.pk}"] = forms.CharField(
                label=_("{name}: home venue").format(name=entry.name),
                required=False,
                max_length=LONGEST_VENUE,
                initial=team.venue,
                widget=forms.TextInput({"placeholder": getattr(entry.partnership, "home", "") or False}),
            )
            if schedule.divisions > 1:
                self.fields[f"division_{entry.pk}"] = forms.TypedChoiceField(
                    label=_("{name}: division").format(name=entry.name),
                    coerce=int,
                    choices=letters,
                    required=False,
                    initial=min(team.division, schedule.divisions - 1),
                )
                if entry.pk in drawn:
                    self.lock(f"division_{entry.pk}", because=is_drawn)

    @property
    def division_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("division_")]

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("named_")]

    @property
    def venue_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("venue_")]

    @property
    def schedule(self) -> Schedule:
        typed = self.cleaned_data
        given = {name: value for name, value in typed.items() if value is not None}
        terms = {name: given[name] for name in asdict(self.before.terms) if name in given}
        terms |= {"forfeit_for": typed["forfeit_for"]} if "forfeit_for" in typed else {}
        names = [tidy(typed[box.name]) for box in self.name_fields]
        return replace(
            self.before,
            time=f"{typed['time']:%H:%M}",
            venue=tidy(typed["venue"]),
            skips=tuple(typed["skips"]),
            terms=replace(self.before.terms, **terms),
            division_names=tuple(names) if any(names) else (),
            first=self.before.first and typed["first"],
            **{name: given[name] for name in ("weeks", "games", "divisions", "nights") if name in given},
        )

    @property
    def teams(self) -> dict[int, tuple[int, str]]:
        """A new number of divisions shares the entries out afresh, the top seeds in the first."""
        typed, divisions = self.cleaned_data, self.schedule.divisions
        return {
            entry.pk: (
                (typed.get(f"division_{entry.pk}") or 0)
                if divisions == self.before.divisions
                else at * divisions // len(self.entries),
                typed[f"venue_{entry.pk}"],
            )
            for at, entry in enumerate(self.entries)
        }


def _beside_the_point(stage: Stage) -> set[str]:
    return {name for each in DATED.values() for name in each.schedule_settings} - {
        *stage.format.schedule_settings
    }


class MoveForm(Form):
    date = date_field(
        required=False, help_text=_("Leave it empty to postpone the match until a date is agreed.")
    )
    time = _time_field()
    venue = forms.CharField(label=_("Where"), required=False, max_length=LONGEST_VENUE)
