"""Keep paid fees with their players when an event changes between single players and partnerships."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from games.ranking.payouts import split
from league.actions.log.changes import Change, row_key
from league.models import Entry, Event, Verb


def fix_fees(change: Change, paid: Sequence[Entry], old_size: int, new_size: int) -> None:
    """Before the prices are `rescaled`: each fee keeps its amount, and what it puts in the pot."""
    for entry in paid:
        change.set(entry, paid_cents=entry.fee_paid, fee_share=entry.fee_share * old_size // new_size)


def divide_fee(change: Change, entry: Entry, *, is_expected: bool) -> None:
    """Put a partnership's fee by for its players, on entries that are not on the list."""
    fee, players = entry.fee_paid, entry.players
    if not players:
        return
    change.set(entry, paid=False, paid_cents=None)
    even = [Fraction(1)] * len(players)
    for player, cents, share in zip(players, split(fee, even), split(entry.fee_share, even), strict=True):
        own = player.entries.filter(event=entry.event).order_by("set_aside", "called_off").first()
        own = own or player.entries.create(event=entry.event, set_aside=True, called_off=not is_expected)
        if cents or not fee:
            change.set(
                own, paid=True, paid_cents=own.fee_paid + cents, fee_share=own.paid * own.fee_share + share
            )


def credit_fees(change: Change, entry: Entry, put_by: Sequence[Entry]) -> None:
    """Give a partnership the fees that are `put_by` for its players, if all have paid or they cover its fee.

    Less than that stays in its payer's name, so that nobody is marked as paid who still owes.
    """
    players = {player.pk for player in entry.players}
    own = [each for each in put_by if each.player_id in players and each.paid]
    cents = sum(each.fee_paid for each in own)
    if own and (len(own) == len(players) or 0 < entry.event.usual_fee <= entry.fee_paid + cents):
        share = sum(each.fee_share for each in (entry, *own) if each.paid)
        change.set(entry, paid=True, paid_cents=entry.fee_paid + cents, fee_share=share)
        change.set_all((each, {"paid": False, "paid_cents": None}) for each in own)


def put_by_for(entry: Entry) -> list[Entry]:
    """The paid entries of a partnership's players, from when they were entered one by one."""
    players = entry.players if entry.partnership_id else []
    return list(entry.event.entries.filter(player__in=players, set_aside=True, paid=True)) if players else []


def give_back_what_was_put_by(change: Change, entry: Entry) -> None:
    """When a partnership was marked as paid by a slip, what its players had paid is theirs again."""
    steps = entry.event.log.filter(verb=Verb.PAID, undone=False) if entry.partnership_id else ()
    step = next((each for each in steps if f"{row_key(entry)}:paid" in each.writes), None)
    for noted in step.changes if step else ():
        for own in entry.event.entries.filter(pk=noted["id"], partnership=None, paid=False):
            change.set(own, **noted["before"])


def rescaled(event: Event, old_size: int, new_size: int) -> dict[str, Any]:
    """The prices and the pot's part of a fee, so that each player pays what they did."""
    values: dict[str, Any] = {
        name: cents * new_size // old_size
        for name in ("price", "door_price")
        if (cents := getattr(event, name))
    }
    if fee := event.prizes.get("fee"):
        values["prizes"] = event.prizes | {"fee": fee * new_size // old_size}
    return values
