"""What a club's public page shows: what is on, the season and who has won."""

from collections.abc import Sequence

from django.db.models import QuerySet

from league.models import Club, Event
from league.reports.standings.honours import Honour, champions_of


def open_events(club: Club) -> QuerySet[Event]:
    """Those to come or under way, the soonest first."""
    return club.events.public(even_if_hidden=True).filter(finished=False).order_by("date", "id")


def past_events(club: Club) -> QuerySet[Event]:
    return club.events.public(even_if_hidden=True).filter(finished=True)


def winners(events: Sequence[Event]) -> dict[int, list[Honour]]:
    """By event id. An event whose standings are hidden has none."""
    return champions_of([event for event in events if not event.hide_standings])
