"""Take up the finished events of formats 1 and 2, which stored no winners."""

from django.db import transaction

from league.actions.club.laptop import settle_who_runs_the_laptop
from league.actions.steps.night_lines import rebuild_night_lines
from league.models import Announced, Event
from league.reports.events.fines import count_fines
from league.reports.standings.awards import work_out_awards
from league.reports.transfer.older_announcements import announced_awards, announced_fines
from league.runtime.database import prepare_database


def prepare_data() -> None:
    """Create or upgrade the database, and then do what a migration can't, since it takes today's counting."""
    prepare_database()
    settle_who_runs_the_laptop()
    for event in Event.objects.filter(finished=True, announced=None):
        take_up_finished(event)


@transaction.atomic
def take_up_finished(event: Event) -> None:
    """Make its lines for the seasons and, where it came without them, its winners and fines."""
    totals = rebuild_night_lines(event)
    if not totals or Announced.objects.filter(event=event).exists():
        return
    awards, fines = work_out_awards(totals), count_fines(event)
    old_awards, old_fines = announced_awards(totals, awards), announced_fines(event, fines)
    Announced.objects.create(
        event=event,
        awards=old_awards,
        fines=old_fines,
        recounted_awards=None if awards == old_awards else awards,
        recounted_fines=None if fines == old_fines else fines,
    )
