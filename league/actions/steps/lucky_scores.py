"""Count the winners of a hidden score or a jackpot again, and find the later jackpots that must follow."""

from collections.abc import Iterator
from copy import copy

from django.utils.translation import gettext as _

from games.rules.wording import listed
from league.actions.log.changes import Change
from league.amounts import short_money
from league.models import Draw
from league.reports.standings.draws import lines_for, lucky_totals, lucky_winners
from league.reports.standings.entry_totals import EventTotals

Rollover = tuple[Draw, int]
"""A later event's jackpot, and the cents that are now brought forward into it."""


def recount_draws(change: Change, totals: EventTotals) -> list[Rollover]:
    """The number that was drawn stays. The caller stores the rollovers, each as a change to its own event."""
    event, lines, later = change.event, list[str](), list[Rollover]()
    for draw in event.draws.filter(kind__in=Draw.BY_SCORE, set_aside=False, number__isnull=False):
        before, draw.winners = copy(draw), lucky_winners(draw, lucky_totals(totals))
        if set(draw.winners) == set(before.winners):
            continue
        draw.save(update_fields=["winners"])
        old, new = (listed(each.names or [_("nobody")]) for each in lines_for(event, [before, draw]))
        lines.append(_("{draw}: it goes to {new} instead of {old}.").format(draw=draw, old=old, new=new))
        if draw.rolls_over != before.rolls_over:
            later += rollovers(draw, even_if_drawn=True)
    words = _("The jackpot of {event}, on {date}, becomes {amount}.")
    for draw, carried in later:
        amount = short_money(carried + draw.cents, draw.event.currency)
        lines.append(words.format(event=draw.event.name, date=draw.event.date, amount=amount))
    change.by.must_confirm(_("This counts the prizes again, and some change hands."), lines, _("Go on"))
    return later


def rollovers(jackpot: Draw, *, even_if_drawn: bool = False) -> Iterator[Rollover]:
    """Into the events that repeat this one, and on into those that repeat them."""
    following = Draw.objects.filter(
        event__club=jackpot.event.club_id,
        event__log__about__repeats=jackpot.event.slug,
        kind=Draw.Kind.JACKPOT,
        set_aside=False,
    )
    for draw in following.distinct():
        if draw.carried != jackpot.rolls_over and (even_if_drawn or not draw.drawn_at):
            yield draw, jackpot.rolls_over
            after = copy(draw)
            after.carried = jackpot.rolls_over
            yield from rollovers(after, even_if_drawn=even_if_drawn)
