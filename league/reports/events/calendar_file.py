"""An event as an iCalendar file (RFC 5545)."""

import datetime
import uuid
from dataclasses import replace

from django.utils import timezone

from league.models import Event
from league.reports.events.invitations import particulars
from league.reports.leagues.calendars import feed_of

USUAL_LENGTH = datetime.timedelta(hours=3)


def calendar_file(event: Event, link: str) -> bytes:
    """Without a time it takes the whole day. The event's revision rises with an undo or a restore too."""
    start, length = event.date, datetime.timedelta(days=1)
    if event.starts_at is not None:
        start, length = datetime.datetime.combine(event.date, event.starts_at, event.club.zone), USUAL_LENGTH
    about = [event.description, replace(particulars(event), when="", place="").as_text]
    properties = {
        "uid": f"{_uid(event)}@upcard",
        "dtstamp": timezone.now(),
        "sequence": event.revision,
        "dtstart": start,
        "dtend": start + length,
        "summary": event.name,
        "status": "CONFIRMED",
        "location": event.place,
        "description": "\n\n".join(filter(None, about)),
        "url": link,
    }
    return feed_of(event.name, [properties], [event.date])


def _uid(event: Event) -> uuid.UUID:
    """From the moment of its making: a restore changes its id, and a deleted event's slug is used again."""
    first = event.log.order_by("at").first()
    return uuid.uuid5(
        uuid.NAMESPACE_URL, f"{event.club.slug}/{first.at.timestamp() if first else event.slug}"
    )
