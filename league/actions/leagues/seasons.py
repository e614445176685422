"""Seasons, their events, and the stored lines that their tables are made from."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from decimal import Decimal

from django.db.models import Q
from django.utils.translation import gettext as _

from games.formats.format import Progress
from games.ranking.seasons import Scheme
from games.refusal import Refusal
from league.actions.changing import changing, changing_club, lock_events
from league.actions.log.pacing import in_turns
from league.actions.steps.night_lines import rebuild_night_lines
from league.actors import Actor
from league.models import Club, Entry, Event, Job, Season, Seat, Verb
from league.models.imports import keep_when_import_is_undone
from league.names import checked_name, name_key


def season_called(club: Club, name: str) -> Season:
    """The club's season of that name, or a new one that sums points."""
    name = checked_name(name, "season")
    with changing_club(club):
        return club.seasons.get_or_create(key=name_key(name), defaults={"name": name})[0]


def save_season(
    season: Season, name: str, scheme: Scheme, events: Collection[Event], *, ranks: str = ""
) -> None:
    """Create or change a season. It then has just these events, which leave any other that they were in."""
    club, name = season.club, checked_name(name)
    with changing_club(club):
        if club.seasons.filter(key=name_key(name)).exclude(pk=season.pk).exists():
            raise Refusal(
                "name_taken",
                "The club already has a season called {name}. Pick another name.",
                field="name",
                name=name,
            )
        was = Season.objects.filter(pk=season.pk).first()
        season.ranks = ranks or season.ranks
        if was and (was.name, was.scheme, was.ranks, set(was.events.all())) != (
            name,
            scheme,
            season.ranks,
            set(events),
        ):
            keep_when_import_is_undone(season, "seasons")
        season.name, season.key, season.counts_by = name, name_key(name), scheme.counts_by
        season.place_points, season.tie_breaks = list(scheme.place_points), list(scheme.tie_breaks)
        season.best, season.least_nights = scheme.best, scheme.least_nights
        season.turning_up = Decimal(scheme.turning_up.numerator) / scheme.turning_up.denominator
        season.save()
        ids = [event.pk for event in events]
        lock_events(club)
        season.events.exclude(pk__in=ids).update(season=None)
        club.events.filter(pk__in=ids).update(season=season)
        for event in events:
            event.season = season


def put_in_season(event: Event, season: Season | None, *, by: Actor) -> None:
    """This is a change to the club, not to the event, so the event's log can't undo it."""
    with changing_club(event.club), changing(event, by, Verb.UNLOGGED, even_if_finished=True):
        if season and not event.club.seasons.filter(pk=season.pk).exists():
            raise Refusal("no_season", "This club has no such season. Pick another.", field="season")
        if event.season == season:
            return
        event.season = season
        event.save(update_fields=["season"])


def delete_season(season: Season, *, by: Actor) -> None:
    with changing_club(season.club):
        by.must_confirm(
            _("Delete {name}?").format(name=season.name),
            [_("Its table goes. Its events and their results are kept.")],
            _("Delete it"),
        )
        Season.objects.filter(pk=season.pk).delete()


def remake_players_lines(job: Job, progress: Progress) -> None:
    """After a merge or its undo: every finished event of the players that the job's basis lists."""
    club, ids = job.club, [int(each) for each in job.basis.split()]
    assert club
    entries = Entry.objects.filter(Q(player__in=ids) | Q(partnership__members__in=ids))
    seats = Seat.objects.filter(player__in=ids)
    theirs = Q(pk__in=entries.values("event")) | Q(pk__in=seats.values("entry__event"))
    events = list(club.events.filter(theirs, finished=True).order_by("pk"))

    def remade() -> Iterator[float]:
        for done, event in enumerate(events, 1):
            with suppress(Event.DoesNotExist):
                rebuild_night_lines(event)
            yield done / len(events)

    in_turns(remade(), lambda: changing_club(club), progress)
