"""A fixture league: its dates and divisions, the draw, and what happens to a match."""

import datetime
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from games.formats.league import Schedule
from games.refusal import Refusal
from games.rules import Final
from league.actions.log.changes import Actor, Change, changing, row_key
from league.actions.log.pacing import in_turns
from league.actions.play.results import write_final
from league.actions.play.seats import fill_all_seats, games_of_each_entry, rely_on_the_set_up
from league.models import Event, Game, Match, Place, Round, Stage, Verb
from league.models.base import new_token
from league.models.fixtures import Fixture, Team
from league.names import tidy
from league.reports.leagues.fixtures import (
    FixtureLine,
    drawn_entries,
    fixture_lines,
    listed_matches,
    missing_fixtures,
)
from league.reports.play.planning import StageProgress

MOST_GAMES = 10_000


def _league(event: Event) -> Stage:
    stage = event.current_stage()
    if stage.way.in_one_sitting:
        raise Refusal("no_league", "The league is over, for its play-offs are set up. Undo that first.")
    return stage


def set_schedule(
    event: Event, first: datetime.date, schedule: Schedule, teams: Mapping[int, tuple[int, str]], *, by: Actor
) -> None:
    """`teams` gives entries their division and home venue.

    Matches to come follow the new dates, but for those that were moved by themselves.
    """
    with changing(event, by, Verb.SCHEDULED) as change:
        stage = _league(event)
        drawn, before = drawn_entries(stage), stage.schedule
        if drawn and (schedule.games, schedule.divisions) != (before.games, before.divisions):
            raise Refusal(
                "drawn", "The fixtures are drawn, so the games and divisions are fixed. Undo the draw."
            )
        change.set(event, date=first)
        change.set(stage, stored_schedule=schedule.to_json())
        for entry in stage.field():
            team = Team.objects.get_or_create(entry=entry)[0]
            division, venue = teams.get(entry.pk, (team.division, team.venue))
            change.set(team, venue=tidy(venue), division=team.division if entry.pk in drawn else division)
        dates, venues = schedule.dates(first, stage.live_rounds().count()), _venues(stage)
        begun = Game.in_stage(stage).filter(Q(finished=True) | Q(hand_count__gt=0))
        to_come = Fixture.in_stage(stage).filter(moved_from=None).exclude(match__in=begun.values("match"))
        listed = listed_matches(stage)
        change.set_all(
            (
                fixture,
                {"date": dates[match.round - 1], "time": schedule.time, "venue": venues[match.pair[0]]},
            )
            for fixture in to_come.select_related(None).order_by().only("match_id", "date", "time", "venue")
            for match in [listed[fixture.match_id]]
        )


def _venues(stage: Stage) -> dict[int, str]:
    usual = stage.schedule.venue
    return {entry: own or usual for entry, own in stage.event.entries.values_list("id", "team__venue")}


def draw_fixtures(event: Event, *, by: Actor) -> None:
    """Open every match that is missing. Asked again, it fits in late entries and moves nothing.

    New rounds are filled in turns, while they are still set aside, and then all come to life in one step.
    """
    with changing(event, by, Verb.DREW_FIXTURES):
        draw = _Draw(event)
    in_turns(draw.fill_new_rounds(), lambda: changing(event, by, Verb.DREW_FIXTURES))
    with changing(event, by, Verb.DREW_FIXTURES) as change:
        if is_still_wanted := draw.grounds == _Draw.grounds_of(_league(event)):
            draw.open(change)
    if not is_still_wanted:
        in_turns((each.delete() for each in draw.new_rounds), transaction.atomic)
        draw_fixtures(event, by=by)


class _Draw:
    def __init__(self, event: Event) -> None:
        self.stage = stage = _league(event)
        if obstacle := StageProgress.of(stage).obstacle:
            raise obstacle
        wanted, self.grounds = missing_fixtures(stage), self.grounds_of(stage)
        if len(wanted) * stage.schedule.games > MOST_GAMES:
            raise Refusal(
                "too_long", "That is more than {most:,} games. Use more divisions.", most=MOST_GAMES
            )
        self.old_rounds, self.new_rounds = list(stage.live_rounds()), list[Round]()
        if not (wanted or self.old_rounds):
            raise Refusal("divisions", "No division has two entries. Add entries, or use fewer divisions.")
        self.entries, self.pairs = {entry.pk: entry for entry in stage.field()}, defaultdict(list)
        for index, pair in wanted:
            self.pairs[index].append(pair)
        self.dates = stage.schedule.dates(event.date, max(self.pairs, default=0) + 1)
        self.venues, self.played = _venues(stage), games_of_each_entry(event)

    @staticmethod
    def grounds_of(stage: Stage) -> object:
        """All that the draw rests on."""
        field = [(entry.pk, entry.left, entry.players) for entry in stage.field()]
        settings = (
            stage.pk,
            stage.stored_schedule,
            stage.stored_options,
            stage.event.date,
            stage.event.rules,
        )
        divisions = stage.groups(pk for pk, _left, _players in field)
        return field, settings, divisions, _venues(stage), Fixture.in_stage(stage).count()

    def fill_new_rounds(self) -> Iterator[None]:
        for index in range(len(self.old_rounds), max(self.pairs, default=-1) + 1):
            number = self.stage.rounds_before + index + 1
            self.new_rounds.append(Round.objects.create(stage=self.stage, number=number, set_aside=True))
            self._open_matches(Change(Verb.DREW_FIXTURES), self.new_rounds[-1], index, 0)
            yield

    def open(self, change: Change) -> None:
        for index, played in enumerate(self.old_rounds):
            if self.pairs[index]:
                change.relies_on(played)
                self._open_matches(change, played, index, played.matches.filter(set_aside=False).count())
        if self.new_rounds:
            rely_on_the_set_up(change, self.stage)
        change.set_all((each, {"set_aside": False}) for each in self.new_rounds)
        for entry in {entry for pairs in self.pairs.values() for pair in pairs for entry in pair}:
            change.relies_on(self.entries[entry])
        change.relies_on(self.stage, "stored_schedule")

    def _open_matches(self, change: Change, played: Round, index: int, taken: int) -> None:
        rules, schedule, pairs = self.stage.event.rules, self.stage.schedule, self.pairs[index]
        matches = [
            Match(round=played, table=taken + at, length=schedule.games) for at in range(1, len(pairs) + 1)
        ]
        change.add_all(matches)
        places, games, fixtures = [], [], []
        for match, pair in zip(matches, pairs, strict=True):
            places += [
                Place(round=played, entry_id=entry, match=match, position=position)
                for position, entry in enumerate(pair, 1)
            ]
            for at in range(schedule.games):
                game = Game(
                    match=match, number=at + 1, scores=[0, 0], first_dealer=rules.variant.left_of(1, at)
                )
                games.append((game, [self.entries[entry] for entry in pair], rules))
            fixtures.append(
                Fixture(match=match, date=self.dates[index], time=schedule.time, venue=self.venues[pair[0]])
            )
        change.add_all(places)
        change.add_all([game for game, _sides, _rules in games])
        fill_all_seats(games, self.played)
        Fixture.objects.bulk_create(fixtures)


@contextmanager
def _changing_match(
    fixture: Fixture, by: Actor, verb: str, confirmed: bool | str = False
) -> Iterator[tuple[Change, FixtureLine]]:
    with changing(fixture.match.round.stage.event, by, verb, confirmed) as change:
        lines = fixture_lines(Fixture.live().filter(pk=fixture.pk))
        if not lines:
            raise Refusal("void", "The organizer has taken that game back, so it no longer counts.")
        change.about = {"entries": list(lines[0].pair)}
        change.relies_on(fixture.match, "set_aside")
        change.relies_on(fixture.match.round)
        yield change, lines[0]


def move_match(fixture: Fixture, date: datetime.date | None, time: str, venue: str, *, by: Actor) -> None:
    """Without a date, it is postponed until one is agreed."""
    with _changing_match(fixture, by, Verb.MOVED_MATCH) as (change, line):
        was = line.fixture
        if (date, time, tidy(venue)) != (was.date, was.time, was.venue):
            change.set(was, moved_from=was.moved_from or was.date, date=date, time=time, venue=tidy(venue))


def forfeit_match(
    fixture: Fixture, absent: Collection[int], *, by: Actor, confirmed: bool | str = False
) -> None:
    """The `absent` sides lose every game that has no result yet."""
    with _changing_match(fixture, by, Verb.FORFEITED_MATCH, confirmed) as (change, line):
        if not absent or not set(absent) <= {1, 2}:
            raise Refusal("absent", "Tick the side that forfeits.")
        if line.is_in:
            raise Refusal("played", "Every game of this match has a result. Correct them one by one.")
        for game in Game.of(line.event).filter(match=fixture.match, finished=False):
            write_final(change, game, Final.forfeit(set(absent), 2, line.event.forfeit_score))


def replace_match_link(fixture: Fixture, *, by: Actor) -> None:
    """The old link is not logged, so it can't come back."""
    with _changing_match(fixture, by, Verb.REPLACED_MATCH_LINK) as (change, _line):
        Fixture.objects.filter(pk=fixture.pk).update(token=new_token())
        change.writes.add(f"{row_key(fixture)}:token")
