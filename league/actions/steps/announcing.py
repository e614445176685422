"""Store a finished event's winners and fines. A prize changes hands only by a change that says so."""

from django.utils.translation import gettext as _

from games.ranking.prizes import Prizes
from league.actions.log.changes import Change
from league.models import Announced
from league.reports.events.fines import count_fines
from league.reports.standings.awards import as_award, with_new_figures, work_out_awards
from league.reports.standings.entry_totals import EventTotals, event_totals
from league.reports.standings.honours import prize_changes, prize_takers


def keep_announced(change: Change, totals: EventTotals | None) -> None:
    """`totals` are given where the results may have changed. A late fee may change which prize is best."""
    event, written = change.event, {key.rpartition(":")[2] for key in change.writes}
    if not event.finished:
        if "finished" in written:
            _ask_before_reopening(change)
        return
    row = Announced.objects.filter(event=event).first() or Announced(event=event)
    is_meant = not row.pk or bool(written & {"finished", "prizes", "category", "rank_by"})
    if is_meant or totals or ("paid" in written and event.prizes):
        _keep_awards(change, row, totals or event_totals(event), is_meant)
    if not row.pk or (event.fine and (totals or written & {"fine", "fined"})):
        _keep_fines(change, row)
    row.save()


def _ask_before_reopening(change: Change) -> None:
    row = Announced.objects.filter(event=change.event, recounted_awards__isnull=False).first()
    lines = prize_changes(row.awards, row.recounted_awards or []) if row else []
    after = [_("Once it is finished with the same places, they are as they were announced.")] * bool(lines)
    question = _("While it is open, its prizes are counted as they are today.")
    change.by.must_confirm(question, lines + after, _("Go on"), most=None)


def _keep_awards(change: Change, row: Announced, totals: EventTotals, is_meant: bool) -> None:
    """Those of an older release stay for as long as today's counting would give what it first gave."""
    awards, recounted = work_out_awards(totals), row.recounted_awards
    if (
        recounted is not None
        and [*map(as_award, awards)] == [*map(as_award, recounted)]
        and _still_fit(row, totals)
    ):
        if awards != recounted:
            row.awards, row.recounted_awards = with_new_figures(row.awards, totals), awards
        return
    if recounted is not None or not is_meant:
        question = _("This counts the prizes again, and some change hands.")
        change.by.must_confirm(question, prize_changes(row.awards, awards), _("Go on"))
    row.awards, row.recounted_awards = awards, None


def _still_fit(row: Announced, totals: EventTotals) -> bool:
    prizes = totals.event.prizes
    offered = {each.key for each in Prizes.from_json(prizes).offered} if prizes else set()
    entries = {each.entry.pk for each in totals.entries}
    return prize_takers(row.awards).keys() <= offered and all(
        entries.issuperset(each["entries"]) for each in row.awards
    )


def _keep_fines(change: Change, row: Announced) -> None:
    fines = count_fines(change.event)
    if fines == row.recounted_fines:
        return
    if row.recounted_fines is not None:
        was, now = (sum(each["count"] for each in own["owed"]) for own in (row.fines, fines))
        line = _("{what}: {now} would become {typed}.").format(what=_("Fines"), now=was, typed=now)
        change.by.must_confirm(_("This counts the fines again."), [line] * (was != now), _("Go on"))
    row.fines, row.recounted_fines = fines, None
