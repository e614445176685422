"""Store a finished event's winners and fines. They are counted again only when what decides them changes."""

from games.ranking.prizes import Prizes
from league.actions.log.changes import Change
from league.models import Announced
from league.models.shapes import StoredAward
from league.reports.events.fines import count_fines
from league.reports.standings.awards import work_out_awards
from league.reports.standings.entry_totals import EventTotals, event_totals


def keep_announced(change: Change, totals: EventTotals | None) -> None:
    """`totals` are given where the results may have changed. A late fee moves amounts, but no winner."""
    event, written = change.event, {key.rpartition(":")[2] for key in change.writes}
    if not event.finished:
        return
    row = Announced.objects.filter(event=event).first() or Announced(event=event)
    if not row.pk or written & {"finished", "prizes", "category", "rank_by"} or (totals and not event.prizes):
        awards = work_out_awards(totals or event_totals(event))
        if awards != row.recounted_awards or not _are_still_offered(row.awards, change):
            row.awards, row.recounted_awards = awards, None
    if not row.pk or written & {"finished", "fine", "fined"}:
        fines = count_fines(event)
        if fines != row.recounted_fines:
            row.fines, row.recounted_fines = fines, None
    row.save()


def _are_still_offered(awards: list[StoredAward], change: Change) -> bool:
    offered = (
        {each.key for each in Prizes.from_json(change.event.prizes).offered} if change.event.prizes else set()
    )
    return all(
        (each["kind"], place, each["category"]) in offered for each in awards for place in each["prizes"]
    )
