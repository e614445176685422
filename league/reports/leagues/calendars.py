"""A league's fixtures as an iCalendar feed (RFC 5545)."""

import datetime
from collections.abc import Mapping, Sequence

from league.models import Club
from league.reports.leagues.fixtures import FixtureLine

MINUTES_A_GAME = 30
MOST_SEQUENCE = 2**31 - 1


def calendar(name: str, club: Club, lines: list[FixtureLine]) -> bytes:
    """Times carry the club's zone, so 19:30 stays 19:30 when the clocks change."""
    days, entries = [], []
    for line in lines:
        fixture = line.fixture
        if (day := fixture.date or fixture.moved_from) is None:
            continue
        days.append(day)
        start = datetime.datetime.combine(day, fixture.clock_time, club.zone)
        properties = {
            "uid": f"{fixture.uid}@upcard",
            "dtstamp": fixture.revised_at,
            "sequence": min(fixture.sequence + line.is_in, MOST_SEQUENCE),
            "dtstart": start,
            "dtend": start + datetime.timedelta(minutes=MINUTES_A_GAME * _games_in_a_row(line)),
            "summary": line.title,
            "status": "CANCELLED" if fixture.date is None or line.is_forfeit else "CONFIRMED",
            "location": fixture.venue,
            "description": line.result,
        }
        entries.append(properties)
    return feed_of(name, entries, days)


def feed_of(name: str, entries: Sequence[Mapping[str, object]], days: Sequence[datetime.date]) -> bytes:
    """Each entry is its properties, of which the empty are left out. The zones cover the `days`."""
    import icalendar

    feed = icalendar.Calendar(version="2.0", prodid="-//Upcard//Fixtures//EN")
    for label in ("name", "x-wr-calname"):
        feed.add(label, icalendar.vText(name))
    for properties in entries:
        entry = icalendar.Event()
        for label, value in properties.items():
            if value != "":
                entry.add(label, value)
        feed.add_component(entry)
    if days:
        year = datetime.timedelta(days=366)
        feed.add_missing_timezones(min(days) - year, max(days) + year)
        feed.subcomponents.sort(key=lambda part: part.name != "VTIMEZONE")
    return bytes(feed.to_ical())


def _games_in_a_row(line: FixtureLine) -> int:
    """A team's pairs play side by side."""
    return max(1, line.fixture.match.length // line.stage.terms.pairs)
