"""Find the event that an export or a league's file is a copy of, under whatever name."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from league.models import Club, Entry, Event, Place
from league.models.base import LIVE
from league.names import name_key
from league.reports.standings.ranking import standings
from league.reports.transfer.import_preview import Preview
from league.reports.transfer.stored_nights import LEAGUES
from league.who.pairs import pair_key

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


def original_of_league(club: Club, found: Preview) -> Event | None:
    """One of that date, most of whose matches the file has, with no other score."""
    scores = defaultdict[tuple[str, ...], list[object]](list)
    for row in found.matches:
        scores[tuple(map(pair_key, row.sides))].append(list(row.score) if row.score else None)
    leagues = club.events.filter(date=found.dates[0], stages__format_key__in=LEAGUES, stages__set_aside=False)
    for event in leagues.distinct():
        keys = {entry.pk: pair_key(str(entry.club_entrant)) for entry in event.live_entries()}
        places = Place.objects.filter(LIVE, round__stage__event=event, round__set_aside=False)
        sides, stored = defaultdict[int, tuple[str, ...]](tuple), dict[int, object]()
        for match, entry, score in places.exclude(match=None).values_list("match", "entry", "match__score"):
            sides[match], stored[match] = (*sides[match], keys.get(entry, "")), score
        agreed = sum(
            teams in scores and (stored[match] is None or stored[match] in scores[teams])
            for match, teams in sides.items()
        )
        if 2 * agreed > len(sides):
            return event
    return None
