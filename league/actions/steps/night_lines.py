"""The stored lines that seasons are made from."""

from django.db import transaction

from league.models import Event, NightLine
from league.reports.standings.night_lines import night_lines


@transaction.atomic
def rebuild_night_lines(event: Event) -> None:
    """Make the stored lines agree with the results. An event that isn't finished has none."""
    event = Event.objects.select_for_update(no_key=True).get(pk=event.pk)
    event.night_lines.all().delete()
    if event.finished:
        NightLine.objects.bulk_create(night_lines(event))
