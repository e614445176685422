"""When and where a knockout's matches are, whoever comes to play them."""

import datetime
from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.models import Fixture, Stage
from league.models.shapes import StoredBooking
from league.reports.leagues.fixture_lists import Booking, own_venues
from league.reports.standings.brackets import bracket
from league.reports.standings.drawing import match_numbers


@dataclass(frozen=True)
class MatchToCome:
    """Its sides aren't both known. `usual` is what the schedule gives it."""

    slot: str
    round: int
    title: str
    booking: Booking
    usual: Booking

    @property
    def clock_time(self) -> datetime.time:
        return datetime.time.fromisoformat(self.booking.time)


def own_booking(booking: Booking, usual: Booking) -> StoredBooking:
    """What differs from the usual."""
    own = StoredBooking()
    if booking.date != usual.date:
        own["date"] = booking.date.isoformat() if booking.date else None
    if booking.time != usual.time:
        own["time"] = booking.time
    if booking.venue != usual.venue:
        own["venue"] = booking.venue
    return own


def booked(stage: Stage, slot: str, usual: Booking) -> Booking:
    own = stage.bookings.get(slot, {})
    date = own["date"] and datetime.date.fromisoformat(own["date"]) if "date" in own else usual.date
    return Booking(date, own.get("time", usual.time), own.get("venue", usual.venue))


def booking_of(fixture: Fixture) -> Booking:
    return Booking(fixture.date, fixture.time, fixture.venue)


def matches_to_come(stage: Stage) -> list[MatchToCome]:
    """Where any team has a venue of its own, these have none until one is booked."""
    seeded = [entry.pk for entry in stage.field()] if stage.format.eliminates else []
    if len(seeded) < 2:
        return []
    now, schedule = bracket(stage, seeded), stage.schedule
    numbers, venue = match_numbers(now.ties), "" if own_venues(stage.event) else schedule.venue
    found = []
    for slot in (tie.slot for tie in now.ties if tie.slot.key in numbers and not tie.is_match):
        usual = Booking(schedule.dates(stage.event.date, slot.round)[-1], schedule.time, venue)
        title = _("{round} (match {number})").format(round=slot.title, number=numbers[slot.key])
        found.append(
            MatchToCome(
                slot.key, stage.rounds_before + slot.round, title, booked(stage, slot.key, usual), usual
            )
        )
    return sorted(found, key=lambda each: numbers[each.slot])
