"""A league's dates, divisions and terms, and the fixtures that follow them."""

import datetime
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.formats.schedule import Schedule
from games.refusal import Refusal
from games.rules.wording import counted
from league.actions.changing import changing
from league.actions.leagues.fixture_lists import FixtureList, dated_stage
from league.actions.log.changes import Change
from league.actions.steps.results import claim_result
from league.actors import Actor
from league.models import Event, Fixture, Game, Match, Place, Stage, Team, Verb
from league.names import name_key, tidy
from league.reports.leagues.fixture_lists import (
    Booking,
    begun_matches,
    clashes,
    drawn_entries,
    listed_matches,
    usual_bookings,
)
from league.reports.standings.ranking import standings


def set_schedule(
    event: Event, first: datetime.date, schedule: Schedule, teams: Mapping[int, tuple[int, str]], *, by: Actor
) -> None:
    """`teams` gives entries their division and home venue."""
    with changing(event, by, Verb.SCHEDULED) as change:
        stage, bookings = dated_stage(event), bookings_of(event)
        drawn, before = drawn_entries(stage), stage.schedule
        if drawn and _shape(schedule) != _shape(before):
            raise Refusal(
                "drawn", "The fixtures are drawn, so the games and divisions are fixed. Undo the draw."
            )
        if (
            schedule.terms.on_points != before.terms.on_points
            and begun_matches(stage).exists()
            and stage.format.eliminates
        ):
            raise Refusal("played", "Matches have been played, so what wins one is fixed.")
        schedule.terms.check_forfeit_score(schedule.match_length)
        names = [name_key(schedule.division_name(at)) for at in range(schedule.divisions)]
        if len(set(names)) < len(names):
            raise Refusal("divisions", "Two divisions have the same name. Change one.")
        was = _league_rows(event) if schedule.terms != before.terms else {}
        change.set(event, date=first if stage.number == 1 else event.date)
        own_first = {"first": first.isoformat()} if stage.number > 1 else {}
        change.set(stage, stored_schedule=schedule.to_json() | own_first)
        for entry in stage.field():
            team = Team.objects.get_or_create(entry=entry)[0]
            division, venue = teams.get(entry.pk, (team.division, team.venue))
            keeps_division = entry.pk in drawn or stage.number > 1
            change.set(team, venue=tidy(venue), division=team.division if keeps_division else division)
        wordings = (
            _("{name} goes from {old} match points to {new}."),
            _("{name} goes from place {old} to {new}."),
        )
        lines = [
            words.format(name=name, old=old, new=new)
            for name, now in (_league_rows(event) if was else {}).items()
            for words, old, new in zip(wordings, was[name], now, strict=True)
            if old != new
        ]
        by.must_confirm(_("Make this change?"), lines, _("Make the change"))
        move_fixtures(change, bookings)


def _shape(schedule: Schedule) -> object:
    return schedule.terms.order_of_play(schedule.games), schedule.divisions


def _league_rows(event: Event) -> dict[str, tuple[int | float, int]]:
    """Each side's match points and place."""
    return {row.name: (row.match_figures.get("match_points", 0), row.rank) for row in standings(event).rows}


def ask_about_new_clashes(change: Change, before: Collection[str]) -> None:
    new = [each for each in clashes(change.event.stages.current()) if each not in before]
    change.by.must_confirm(_("This books two matches on one day."), new, _("Save it anyway"))


class Bookings(NamedTuple):
    """A league's usual bookings by match, how often all meet, and its clashes."""

    usual: dict[int, Booking]
    cycles: int
    clashes: set[str]


def bookings_of(event: Event) -> Bookings | None:
    """Take this before a change, for `move_fixtures`. None where no fixtures are drawn."""
    stage = event.stages.current()
    if not Fixture.in_stage(stage).exists():
        return None
    return Bookings(usual_bookings(stage), stage.options.cycles, set(clashes(stage)))


def move_fixtures(change: Change, before: Bookings | None) -> None:
    """Make the matches to come follow a change of dates, venues or how often all meet.

    A date, time or venue that a match was given by itself stays.
    """
    if before is None:
        return
    stage = change.event.stages.current()
    now, moves = usual_bookings(stage), []
    to_come = Fixture.in_stage(stage).exclude(match__in=begun_matches(stage)).select_related(None)
    for fixture in to_come.order_by().only("match_id", "date", "time", "venue", "moved_from"):
        old, new = before.usual[fixture.match_id], now[fixture.match_id]
        values: dict[str, object] = {
            name: getattr(new, name)
            for name in ("time", "venue")
            if getattr(fixture, name) == getattr(old, name)
        }
        if fixture.moved_from in (None, fixture.date):
            values |= {"date": new.date, "moved_from": None}
        moves.append((fixture, values))
    _ask_about_the_past(change, change.event, moves)
    change.set_all(moves)
    if stage.options.cycles != before.cycles and stage.schedule.own_days:
        raise Refusal(
            "own_list",
            "Your own fixture list says who meets how often. Undo it to change that.",
            field="cycles",
        )
    if stage.options.cycles > before.cycles:
        FixtureList(stage).open_at_once(change)
    elif stage.options.cycles < before.cycles:
        _drop_return_matches(change, stage)
    ask_about_new_clashes(change, before.clashes)


def _ask_about_the_past(change: Change, event: Event, moves: list[tuple[Fixture, dict[str, object]]]) -> None:
    today = event.club.today()
    days = {
        (fixture.date, new)
        for fixture, values in moves
        if fixture.date and isinstance(new := values.get("date"), datetime.date)
    }
    lines = [
        _("The matches of {old} move to {new}.").format(old=date_format(old), new=date_format(new))
        for old, new in sorted(days)
        if old != new and min(old, new) < today
    ]
    change.by.must_confirm(_("This moves matches to or from days that are past."), lines, _("Save it anyway"))


def _drop_return_matches(change: Change, stage: Stage) -> None:
    met, returns = Counter[frozenset[int]](), []
    for pk, match in listed_matches(stage).items():
        returns += [pk] * (met[frozenset(match.pair)] > 0)
        met[frozenset(match.pair)] += 1
    if begun_matches(stage).filter(pk__in=returns).exists():
        raise Refusal("played", "Return matches have been played, so everyone meets twice.", field="cycles")
    games = list(Game.of(stage.event).filter(match__in=returns))
    for rows in (games, Place.objects.filter(match__in=returns), Match.objects.filter(pk__in=returns)):
        change.set_all((row, {"set_aside": True}) for row in rows)
    for game in games:
        claim_result(change, game)
    last = max((match.round for match in listed_matches(stage).values()), default=0) + stage.rounds_before
    change.set_all((each, {"set_aside": True}) for each in stage.live_rounds().filter(number__gt=last))
    words = _("The return matches come off the list: {matches}.").format(
        matches=counted(len(returns), "match")
    )
    change.by.must_confirm(_("Make this change?"), [words] * bool(returns), _("Make the change"))
