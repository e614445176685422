"""Find the fixtures that a league still needs, their usual dates and venues, and any clashes."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.pairing.fixtures import fixture_list, late_fixtures
from games.pairing.home_and_away import Pair, both_at_home, three_running
from games.rules.wording import listed
from league.models import Event, Fixture, Game, Match, Place, Stage
from league.modes import mode_of
from league.names import name_key
from league.reports.leagues.fixtures import games_to_play
from league.reports.play.rounds import entry_names


class ListedMatch(NamedTuple):
    """`round` is numbered within the stage. The `pair` of a group is its four."""

    round: int
    pair: Pair


class Booking(NamedTuple):
    """It has no `date` while it is postponed."""

    date: datetime.date | None
    time: str
    venue: str


def _live_places(stage: Stage) -> QuerySet[Place]:
    return Place.objects.filter(round__stage=stage, round__set_aside=False, set_aside=False)


def listed_matches(stage: Stage) -> dict[int, ListedMatch]:
    """By match id. It makes no rows, and so is quick for the longest league."""
    places = _live_places(stage).exclude(match=None).order_by("round__number", "match__table", "position")
    found: dict[int, ListedMatch] = {}
    for match, number, entry in places.values_list("match_id", "round__number", "entry_id"):
        others = found[match].pair if match in found else ()
        found[match] = ListedMatch(number - stage.rounds_before, (*others, entry))
    return found


def drawn_entries(stage: Stage) -> set[int]:
    return set(_live_places(stage).order_by().values_list("entry_id", flat=True).distinct())


def begun_matches(stage: Stage) -> QuerySet[Match]:
    """With a result other than the forfeits that follow from a withdrawal."""
    begun = Game.objects.filter(
        Q(finished=True) | Q(hand_count__gt=0), match=OuterRef("pk"), set_aside=False, withdrawn=False
    )
    return Match.in_stage(stage).filter(Q(score__isnull=False) | Exists(begun))


def own_venues(event: Event) -> dict[int, str]:
    """By entry, for those that have one."""
    rows = event.entries.values_list("id", "team__venue", "partnership__home")
    return {entry: chosen or home for entry, chosen, home in rows if chosen or home}


def shared_venues(stage: Stage) -> list[list[int]]:
    """The entries of each. The league's own hall holds them all at once."""
    at_home, here = defaultdict(list), {entry.pk for entry in stage.field()}
    hall = name_key(stage.schedule.venue)
    for entry, venue in sorted(own_venues(stage.event).items()):
        if entry in here and name_key(venue) != hall:
            at_home[name_key(venue)].append(entry)
    return [entries for entries in at_home.values() if len(entries) > 1]


def usual_bookings(stage: Stage) -> dict[int, Booking]:
    """By match id: when and where the schedule has it."""
    matches, schedule, venues = listed_matches(stage), stage.schedule, own_venues(stage.event)
    dates = schedule.dates(stage.event.date, max((each.round for each in matches.values()), default=0))
    return {
        pk: Booking(dates[each.round - 1], schedule.time, venues.get(each.pair[0], schedule.venue))
        for pk, each in matches.items()
    }


def rounds_past(stage: Stage) -> int:
    today, drawn = stage.event.club.today(), stage.live_rounds().count()
    return sum(date < today for date in stage.schedule.dates(stage.event.date, drawn))


def missing_fixtures(stage: Stage, *, only_to_count: bool = False) -> list[tuple[int, Pair]]:
    """Each with the index of its round. A late entry's matches go into rounds that are still to come.

    It is drawn against those who have left too, so that it gets the forfeits that its rivals got.
    """
    if not stage.format.has_league_table:
        return []
    field, drawn = stage.field(), drawn_entries(stage)
    divisions = mode_of(stage).groups(entry.pk for entry in field if entry.pk in drawn or not entry.left)
    cycles, shared = stage.options.cycles, [] if only_to_count else shared_venues(stage)
    rounds: list[list[Pair]] = [[] for _round in stage.live_rounds()]
    if not rounds:
        return [
            (index, pair)
            for index, pairs in enumerate(fixture_list(divisions, cycles, shared))
            for pair in pairs
        ]
    matches, moved_in = listed_matches(stage), defaultdict(list)
    for match in matches.values():
        rounds[match.round - 1].append(match.pair)
    dates = stage.schedule.dates(stage.event.date, len(rounds) + len(field) * cycles)
    for pk, date in (
        Fixture.in_stage(stage).exclude(moved_from=None).filter(date__in=dates).values_list("match", "date")
    ):
        assert date
        moved_in[dates.index(date)].append(matches[pk].pair)
    left = {entry.pk for entry in field if entry.left}
    owed = late_fixtures(
        divisions, cycles, rounds, rounds_past(stage), shared=shared, moved_in=moved_in, left=left
    )
    if stage.schedule.own_days:  # A league's own list is whole as it is, for all who are in it.
        return [each for each in owed if not drawn.issuperset(each[1])]
    return owed


def settled_weeks(stage: Stage) -> int:
    """In a league of groups, the rounds that are past or have begun, which no new draw touches."""
    begun = begun_matches(stage).values_list("round__number", flat=True)
    return max(rounds_past(stage), max(begun, default=stage.rounds_before) - stage.rounds_before)


def groups_are_outdated(stage: Stage) -> bool:
    """The weeks to come are not those of the players and the schedule as they are now."""
    if not stage.format.partners_change:
        return False
    divisions = mode_of(stage).groups(entry.pk for entry in stage.field() if not entry.left)
    wanted, settled = {entry for each in divisions if len(each) >= 4 for entry in each}, settled_weeks(stage)
    places = _live_places(stage).filter(round__number__gt=stage.rounds_before + settled)
    weeks = range(stage.rounds_before + settled + 1, stage.rounds_before + stage.schedule.nights + 1)
    return set(places.values_list("round__number", "entry")) != {
        (week, entry) for week in weeks for entry in wanted
    }


def idle_divisions(stage: Stage) -> list[str]:
    names, least = entry_names(stage.event), 4 if stage.format.partners_change else 2
    divisions = mode_of(stage).groups(entry.pk for entry in stage.field() if not entry.left)
    words = _("{division} has too few for a match: only {names}.")
    return [
        words.format(division=stage.group_title(at), names=listed([names[entry] for entry in each]))
        for at, each in enumerate(divisions)
        if 0 < len(each) < least and len(divisions) > 1
    ]


def cannot_hold(
    rounds: Sequence[Sequence[Pair]], shared: Sequence[Sequence[int]], names: dict[int, str]
) -> list[str]:
    words = _("{names} share a venue, and are both at home in these rounds: {rounds}.")
    lines = [
        words.format(names=listed([names[entry] for entry in both]), rounds=listed(numbers))
        for both, numbers in both_at_home(rounds, shared).items()
    ]
    if runs := three_running(rounds):
        words = _("At home, or away, three times running: {names}.")
        lines.append(words.format(names=listed([names[entry] for entry in runs])))
    return lines


def clashes(stage: Stage) -> list[str]:
    """Among the matches still to play: a team, or a shared venue, that has two on one day."""
    fixtures = (
        Fixture.in_stage(stage).filter(Exists(games_to_play())).exclude(date=None).order_by("date", "id")
    )
    matches, names, hall = listed_matches(stage), entry_names(stage.event), name_key(stage.schedule.venue)
    homes = {name_key(venue): venue for venue in own_venues(stage.event).values() if name_key(venue) != hall}
    booked = Counter[tuple[datetime.date, int | str]]()
    for pk, date, venue in fixtures.values_list("match", "date", "venue"):
        assert date
        booked.update((date, entry) for entry in matches[pk].pair)
        booked[date, name_key(venue)] += name_key(venue) in homes
    return [
        _("{name} has {number} matches on {date}.").format(
            name=names[who] if isinstance(who, int) else homes[who], number=count, date=date_format(date)
        )
        for (date, who), count in booked.items()
        if count > 1
    ]
