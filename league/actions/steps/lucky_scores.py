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

Amendment = tuple[Draw, dict[str, object]]
"""A draw, and its new values. Each is stored as a change to that draw's own event."""


def recount_draws(change: Change, totals: EventTotals) -> list[Amendment]:
    """The number that was drawn stays. It asks before any prize changes hands."""
    event, lines, found = change.event, list[str](), list[Amendment]()
    for before in event.draws.filter(kind__in=Draw.BY_SCORE, set_aside=False, number__isnull=False):
        after = copy(before)
        after.winners = lucky_winners(before, lucky_totals(totals))
        if set(after.winners) == set(before.winners):
            continue
        found.append((before, {"winners": after.winners}))
        old, new = (listed(each.names or [_("nobody")]) for each in lines_for(event, [before, after]))
        lines.append(_("{draw}: it goes to {new} instead of {old}.").format(draw=before, old=old, new=new))
        for later in rollovers(after, even_if_drawn=True) if after.rolls_over != before.rolls_over else ():
            found.append((later, {"carried": later.carried}))
            words = _("The jackpot of {event}, on {date}, becomes {amount}.")
            amount = short_money(later.prize, later.event.currency)
            lines.append(words.format(event=later.event.name, date=later.event.date, amount=amount))
    change.by.must_confirm(_("This counts the prizes again, and some change hands."), lines, _("Go on"))
    return found


def rollovers(jackpot: Draw, *, even_if_drawn: bool = False) -> Iterator[Draw]:
    """The jackpots of the events that follow this one, with what they should bring forward. None is saved."""
    following = Draw.objects.filter(
        event__club=jackpot.event.club_id,
        event__log__about__repeats=jackpot.event.slug,
        kind=Draw.Kind.JACKPOT,
        set_aside=False,
    )
    for draw in following.distinct():
        if draw.carried != jackpot.rolls_over and (even_if_drawn or not draw.drawn_at):
            draw.carried = jackpot.rolls_over
            yield draw
            yield from rollovers(draw, even_if_drawn=even_if_drawn)
