"""A league's matches, each with its date and its result so far."""

import datetime
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, cast

from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.formats import DATED
from games.ranking import MEASURES
from games.ranking.matches import Figure, MatchResult
from games.rules.scoring import dashed
from games.rules.wording import listed
from league.models import Club, Entry, Event, Fixture, Game, Place, Stage
from league.reports.standings.match_results import result_of

FIXTURES_A_PAGE, FIXTURES_COMING = 150, 10
FAR_OFF = datetime.timedelta(weeks=2)


@dataclass(frozen=True)
class FixtureLine:
    """A group of four has two `others`, and no result but its games."""

    fixture: Fixture
    home: Entry
    away: Entry
    games: list[Game]
    others: tuple[Entry, ...] = ()

    def with_games_read_again(self) -> "FixtureLine":
        return replace(self, games=list(self.fixture.match.games.filter(set_aside=False).order_by("number")))

    @property
    def entries(self) -> list[Entry]:
        return [self.home, self.away, *self.others]

    @property
    def title(self) -> str:
        if self.others:
            return listed([entry.name for entry in self.entries])
        return _("{home} v {away}").format(home=self.home.name, away=self.away.name)

    @property
    def stage(self) -> Stage:
        return self.fixture.match.round.stage

    @cached_property
    def tie(self) -> str:
        """In a knockout, the name of its round."""
        slot = self.fixture.match.slot
        return slot and self.stage.slot_titles()[slot]

    @property
    def event(self) -> Event:
        return self.home.event

    @property
    def round(self) -> int:
        return self.fixture.match.round.number

    @property
    def pair(self) -> tuple[int, ...]:
        return tuple(entry.pk for entry in self.entries)

    @property
    def bare(self) -> tuple[int, ...] | None:
        """The match's score, where only that is known."""
        score = self.fixture.match.score
        return tuple(score) if score else None

    @property
    def begun(self) -> bool:
        return bool(self.bare) or any(game.begun for game in self.games)

    @property
    def played(self) -> bool:
        """It has a result other than the forfeits that follow from a withdrawal."""
        return bool(self.bare) or any(game.begun and not game.withdrawn for game in self.games)

    @property
    def games_in(self) -> int:
        return sum(game.finished for game in self.games)

    @property
    def is_in(self) -> bool:
        return self.games_in == len(self.games)

    @property
    def is_forfeit(self) -> bool:
        return bool(self.games) and all(game.absent for game in self.games)

    @property
    def is_far_off(self) -> bool:
        """It has no result, and its day is weeks away."""
        date = self.fixture.date
        return bool(date and not self.played and date > self.event.club.today() + FAR_OFF)

    @property
    def is_postponed(self) -> bool:
        return self.fixture.moved_from not in (None, self.fixture.date)

    @cached_property
    def outcome(self) -> MatchResult:
        return result_of(self.fixture.match, self.games, self.stage)

    @property
    def score(self) -> list[Figure]:
        """By side, in what the match is won on."""
        return list(self.outcome.score)

    @property
    def is_capped(self) -> bool:
        """Its total points are fewer than its games' scores add up to."""
        in_games = sum(sum(game.scores) for game in self.games if game.finished)
        return self.stage.terms.on_points and not self.outcome.bare and in_games > sum(self.score)

    @property
    def shown_scores(self) -> list[str]:
        """A forfeit that scores nothing shows as won and lost."""
        outcome = self.outcome
        if any(outcome.absent) and not any(outcome.score):
            letters = pgettext("won, in one letter", "W"), pgettext("lost, in one letter", "L")
            return [letters[away] for away in outcome.absent]
        return [MEASURES["wins"].shown(each) for each in outcome.score]

    @property
    def score_in_words(self) -> str:
        return "–".join(self.shown_scores)

    @property
    def sides(self) -> list[tuple[Entry, str, bool]]:
        """Each entry, its score, and whether it has won the match."""
        if self.others:
            return [(entry, "", False) for entry in self.entries]
        return [(self.entries[side], self.shown_scores[side], side == self.outcome.winner) for side in (0, 1)]

    @property
    def result(self) -> str:
        """In words. Empty until every game is in."""
        if self.others or not self.outcome.halves:
            return ""
        side = self.outcome.winner
        score = "–".join(self.shown_scores[:: -1 if side else 1])
        if side is None:
            return (
                _("Drawn, {score}.").format(score=score)
                if self.outcome.is_drawn
                else _("Forfeited by both sides.")
            )
        words = _("Won by {name}, by forfeit.") if any(self.outcome.absent) else _("Won by {name}, {score}.")
        return words.format(name=self.entries[side].name, score=score)

    @property
    def scores(self) -> list[tuple[Game, str]]:
        return [(game, dashed(game.scores)) for game in self.games if game.begun]


def league_stage(event: Event) -> Stage | None:
    """The latest that is played on dates, also once play-offs in one sitting have begun."""
    return event.stages.live().filter(format_key__in=DATED).last()


def fixture_lines(fixtures: QuerySet[Fixture]) -> list[FixtureLine]:
    """In six queries, however many there are."""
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
    stages = Stage.objects.select_related("event").in_bulk({row.match.round.stage_id for row in rows})
    lines = []
    for row in rows:
        row.match.round.stage = stages[row.match.round.stage_id]
        home, away, *others = (entries[pk] for pk in sides[row.match_id])
        lines.append(FixtureLine(row, home, away, games[row.match_id], tuple(others)))
    return lines


def league_lines(stage: Stage) -> list[FixtureLine]:
    """With those of the event's other stages."""
    return fixture_lines(Fixture.of(stage.event))


def page_of_fixtures(stage: Stage, number: str | None, entry: int | None = None) -> dict[str, Any]:
    """For the list of fixtures. Without a `number`, it is the page with the next matches to play."""
    fixtures = Fixture.of(stage.event).order_by(
        F("date").asc(nulls_last=True), "time", "match__round__number", "match__table"
    )
    fixtures = fixtures.filter(match__places__entry=entry) if entry else fixtures
    to_play = fixtures.filter(Exists(games_to_play()))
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


def games_to_play() -> QuerySet[Game]:
    return Game.objects.filter(match=OuterRef("match"), set_aside=False, finished=False)


def late_cards(event: Event) -> list[FixtureLine]:
    """Matches whose day has passed, and that lack a result."""
    overdue = Fixture.of(event).filter(Exists(games_to_play()), date__lt=event.club.today())
    return fixture_lines(overdue.order_by("date", "id")[:FIXTURES_A_PAGE])


def earlier_leg(line: FixtureLine) -> FixtureLine | None:
    """A match between the same two that is due before this one, and has no result."""
    fixtures = Fixture.of(line.event).filter(Exists(games_to_play()), date__lt=line.fixture.date)
    for entry in line.entries:
        fixtures = fixtures.filter(match__places__entry=entry)
    first = fixtures.order_by("date").first()
    return fixture_line(first) if first else None


def half_signed(event: Event) -> list[FixtureLine]:
    return fixture_lines(Fixture.of(event).exclude(signed_home=F("signed_away")).order_by("date", "id"))


def by_date(lines: list[FixtureLine]) -> list[tuple[datetime.date | None, list[FixtureLine]]]:
    """Those without a date come last."""
    ordered = sorted(lines, key=lambda line: (line.fixture.date or datetime.date.max, line.fixture.time))
    return [(date, list(found)) for date, found in groupby(ordered, key=lambda line: line.fixture.date)]


def next_day(lines: list[FixtureLine]) -> datetime.date | None:
    """The first with a match that has no result yet."""
    return min((line.fixture.date for line in lines if line.fixture.date and not line.is_in), default=None)


def fixture_line(fixture: Fixture) -> FixtureLine:
    return fixture_lines(Fixture.objects.filter(pk=fixture.pk).select_related("match__round"))[0]


def coming_fixtures(club: Club, today: datetime.date) -> list[FixtureLine]:
    """The next matches of the club's published leagues, soonest first."""
    coming = Fixture.live().filter(
        Exists(games_to_play()),
        date__gte=today,
        match__round__stage__event__in=club.events.public(even_if_hidden=True).filter(finished=False),
    )
    return fixture_lines(coming.order_by("date", "time", "id")[:FIXTURES_COMING])
