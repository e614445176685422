"""A league's matches, each with its date and its result so far."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple, cast

from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.formats.league import League
from games.pairing.fixtures import Pair, fixture_list, late_fixtures
from games.ranking import MEASURES, Played, Side
from games.ranking.records import match_halves
from games.rules.scoring import dashed
from league.models import Club, Entry, Event, Fixture, Game, Place, Stage

FIXTURES_A_PAGE = 150


@dataclass(frozen=True)
class FixtureLine:
    fixture: Fixture
    home: Entry
    away: Entry
    games: list[Game]

    @property
    def title(self) -> str:
        return _("{home} v {away}").format(home=self.home.name, away=self.away.name)

    @property
    def event(self) -> Event:
        return self.home.event

    @property
    def round(self) -> int:
        return self.fixture.match.round.number

    @property
    def pair(self) -> tuple[int, int]:
        return self.home.pk, self.away.pk

    @property
    def begun(self) -> bool:
        return any(game.begun for game in self.games)

    @property
    def played(self) -> bool:
        """It has a result other than the forfeits that follow from a withdrawal."""
        return any(game.begun and not game.withdrawn for game in self.games)

    @property
    def games_in(self) -> int:
        return sum(game.finished for game in self.games)

    @property
    def is_in(self) -> bool:
        return self.games_in == len(self.games)

    @property
    def is_forfeit(self) -> bool:
        return all(game.absent for game in self.games)

    @property
    def is_postponed(self) -> bool:
        return self.fixture.moved_from not in (None, self.fixture.date)

    @property
    def halves(self) -> list[int]:
        """By side: 2 for each game won, and 1 for each drawn."""
        over = [
            Played(
                tuple(Side((), points, side in game.absent) for side, points in enumerate(game.scores, 1)),
                game.winner,
            )
            for game in self.games
            if game.finished
        ]
        return [sum(game.halves(game.sides[side]) for game in over) for side in (0, 1)]

    @property
    def sides(self) -> list[tuple[Entry, str, bool]]:
        """Each entry, its games won, and whether it has won the match."""
        halves = self.halves
        return [
            (entry, MEASURES["wins"].shown(Fraction(won, 2)), self.is_in and result == 2)
            for entry, won, result in zip((self.home, self.away), halves, match_halves(halves), strict=True)
        ]

    @property
    def result(self) -> str:
        """In words. Empty until every game is in."""
        if not self.is_in:
            return ""
        winner = next((entry for entry, _won, has_won in self.sides if has_won), None)
        score = "–".join(sorted((won for _entry, won, _has_won in self.sides), key=float, reverse=True))
        if winner:
            words = _("Won by {name}, by forfeit.") if self.is_forfeit else _("Won by {name}, {score}.")
            return words.format(name=winner.name, score=score)
        return _("Drawn, {score}.").format(score=score) if any(self.halves) else _("Forfeited by both sides.")

    @property
    def scores(self) -> list[tuple[Game, str]]:
        return [(game, dashed(game.scores)) for game in self.games if game.begun]


def league_stage(event: Event) -> Stage | None:
    """Also once its play-offs have begun."""
    return event.live_stages().filter(format_key=League.key).first()


def in_league(event: Event) -> bool:
    """It is a fixture league, and its play-offs have not begun."""
    return not event.current_stage().way.in_one_sitting


def fixture_lines(fixtures: QuerySet[Fixture]) -> list[FixtureLine]:
    """In five queries, however many there are."""
    rows = list(fixtures)
    matches = [row.match_id for row in rows]
    games, sides = defaultdict(list), defaultdict(list)
    for game in Game.objects.filter(match__in=matches, set_aside=False).order_by("number"):
        games[game.match_id].append(game)
    for match, entry in Place.objects.filter(match__in=matches).values_list("match_id", "entry_id"):
        sides[match].append(entry)
    entries = (
        Entry.objects.select_related("player", "partnership", "event", "team")
        .prefetch_related("partnership__members")
        .in_bulk({entry for pair in sides.values() for entry in pair})
    )
    return [
        FixtureLine(
            row, entries[sides[row.match_id][0]], entries[sides[row.match_id][1]], games[row.match_id]
        )
        for row in rows
    ]


def league_lines(stage: Stage) -> list[FixtureLine]:
    return fixture_lines(Fixture.in_stage(stage))


class ListedMatch(NamedTuple):
    """`round` is numbered within the stage."""

    round: int
    pair: Pair


def _live_places(stage: Stage) -> QuerySet[Place]:
    return Place.objects.filter(round__stage=stage, round__set_aside=False, match__set_aside=False)


def listed_matches(stage: Stage) -> dict[int, ListedMatch]:
    """By match id. It makes no rows, and so is quick for the longest league."""
    places = _live_places(stage).order_by("round__number", "match__table", "position")
    rows = list(places.values_list("match_id", "round__number", "entry_id"))
    return {
        match: ListedMatch(number - stage.rounds_before, (home, away))
        for (match, number, home), (_match, _number, away) in zip(rows[::2], rows[1::2], strict=True)
    }


def drawn_entries(stage: Stage) -> set[int]:
    return set(_live_places(stage).order_by().values_list("entry_id", flat=True).distinct())


def page_of_fixtures(stage: Stage, number: str | None, entry: int | None = None) -> dict[str, Any]:
    """For the list of fixtures. Without a `number`, it is the page with the next matches to play."""
    fixtures = Fixture.in_stage(stage).order_by(
        F("date").asc(nulls_last=True), "time", "match__round__number", "match__table"
    )
    fixtures = fixtures.filter(match__places__entry=entry) if entry else fixtures
    to_play = fixtures.filter(Exists(_games_to_play()))
    day = to_play.values_list("date", flat=True).first()
    before = fixtures.filter(date__lt=day).count() if day else 0
    page = Paginator(fixtures, FIXTURES_A_PAGE).get_page(number or before // FIXTURES_A_PAGE + 1)
    days = by_date(fixture_lines(cast(QuerySet[Fixture], page.object_list)))
    return {
        "page": page,
        "days": days,
        "next_day": day if day in dict(days) else None,
        "all_in": not to_play.exists(),
    }


def _games_to_play() -> QuerySet[Game]:
    return Game.objects.filter(match=OuterRef("match"), set_aside=False, finished=False)


def missing_fixtures(stage: Stage) -> list[tuple[int, Pair]]:
    """Each with the index of its round. A late entry's matches go into rounds that are still to come."""
    here = [entry.pk for entry in stage.field() if not entry.left]
    divisions, cycles = stage.groups(here), stage.options.cycles
    listed: list[list[Pair]] = [[] for _round in stage.live_rounds()]
    if not listed:
        return [
            (index, pair) for index, pairs in enumerate(fixture_list(divisions, cycles)) for pair in pairs
        ]
    for match in listed_matches(stage).values():
        listed[match.round - 1].append(match.pair)
    today, dates = stage.event.club.today(), stage.schedule.dates(stage.event.date, len(listed))
    return late_fixtures(divisions, cycles, listed, sum(date < today for date in dates))


def by_date(lines: list[FixtureLine]) -> list[tuple[datetime.date | None, list[FixtureLine]]]:
    """Those without a date come last."""
    ordered = sorted(lines, key=lambda line: (line.fixture.date or datetime.date.max, line.fixture.time))
    return [(date, list(found)) for date, found in groupby(ordered, key=lambda line: line.fixture.date)]


def next_day(lines: list[FixtureLine]) -> datetime.date | None:
    """The first with a match that has no result yet."""
    return min((line.fixture.date for line in lines if line.fixture.date and not line.is_in), default=None)


def fixture_line(fixture: Fixture) -> FixtureLine:
    return fixture_lines(Fixture.objects.filter(pk=fixture.pk).select_related("match__round"))[0]


def coming_fixtures(club: Club, today: datetime.date, most: int = 10) -> list[FixtureLine]:
    """The next matches of the club's published leagues, soonest first."""
    coming = Fixture.live().filter(
        Exists(_games_to_play()),
        date__gte=today,
        match__round__stage__event__in=club.events.public(even_if_hidden=True).filter(finished=False),
    )
    return fixture_lines(coming.order_by("date", "time", "id")[:most])
