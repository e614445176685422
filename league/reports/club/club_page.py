"""What a club's public page shows: what is on, the season and who has won."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from league.models import Club, Event, NightLine
from league.names import alphabetical


def open_events(club: Club) -> QuerySet[Event]:
    """Those to come or under way, the soonest first."""
    return club.events.public(even_if_hidden=True).filter(finished=False).order_by("date", "id")


def past_events(club: Club) -> QuerySet[Event]:
    return club.events.public(even_if_hidden=True).filter(finished=True)


def winners(events: Sequence[Event]) -> dict[int, list[str]]:
    """By event id. An event whose standings are hidden has none."""
    shown = Event.objects.public().filter(pk__in=[event.pk for event in events])
    lines = NightLine.objects.filter(event__in=shown, place=1).select_related("player", "partnership")
    names = defaultdict[int, dict[tuple[int | None, int | None], str]](dict)
    for line in lines.prefetch_related("partnership__members"):
        entrant = (line.partnership_id, None) if line.partnership_id else (None, line.player_id)
        names[line.event_id][entrant] = str(line.partnership or line.player)
    return {event: sorted(won.values(), key=alphabetical) for event, won in names.items()}
