"""The stored lines that seasons are made from."""

from django.db import transaction

from league.models import Event, NightLine
from league.reports.standings.entry_totals import EventTotals, event_totals
from league.reports.standings.night_lines import night_lines


@transaction.atomic
def rebuild_night_lines(event: Event) -> EventTotals | None:
    """Make the stored lines agree with the results, and give those. An event that isn't finished has none."""
    event = Event.objects.select_for_update(no_key=True).get(pk=event.pk)
    event.night_lines.all().delete()
    totals = event_totals(event) if event.finished else None
    NightLine.objects.bulk_create(night_lines(totals) if totals else ())
    return totals
