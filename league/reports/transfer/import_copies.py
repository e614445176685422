"""Find the event that an export is a copy of, under whatever name."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from league.models import Club, Entry, Event
from league.names import name_key
from league.reports.standings.ranking import standings

LOTS_COMPARED = 500


def original_of_export(club: Club, export: Mapping[str, Any], date: datetime.date | None) -> Event | None:
    """Its entries' lots tell an event, whoever has been renamed and whatever has been scored since.

    With a `date` of the organizer's, only an event on that date counts.
    """
    table = export["stored"]["entry"]
    lots = [int(row[table["columns"].index("lot")]) for row in table["rows"][:LOTS_COMPARED]]
    events = club.events.filter(date=date) if date else club.events.all()
    sharing = defaultdict[int, int](int)
    for pk in Entry.objects.filter(event__in=events, lot__in=lots).values_list("event", flat=True):
        sharing[pk] += 1
    if same := [pk for pk, shared in sharing.items() if 2 * shared > len(lots)]:
        return events.get(pk=min(same))
    points = {name_key(row["name"]): row["points"] for row in export["standings"]}
    for event in club.events.filter(date=date or export["date"]) if any(points.values()) else ():
        if points == {name_key(row["name"]): row["points"] for row in standings(event).to_json()["rows"]}:
            return event
    return None
