"""Prices, and who has paid."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing, changing_club
from league.actions.events.roster import entrant_of
from league.actions.steps.paid_fees import give_back_what_was_put_by, put_by_for
from league.actors import Actor
from league.amounts import short_money
from league.models import Entry, Event, SignUp, Verb
from league.models.events import WHOLE_FEE
from league.reports.who.rooms import Room

TERMS = ("price", "door_price", "currency_sign", "fine", "fined", "cause")


def set_prices(event: Event, terms: Mapping[str, object], *, by: Actor) -> None:
    """Any of the `TERMS`. A fee that is paid already keeps its amount."""
    with changing(event, by, Verb.PRICED, even_if_finished=True) as change:
        change.set(event, **{name: terms[name] for name in TERMS if name in terms})


def set_paid(entry: Entry, paid: bool, *, by: Actor, at_the_door: bool = False) -> None:
    """Marking someone as not paid mends a slip. To give money back, `refund` them."""
    event = entry.event
    with changing(event, by, Verb.PAID if paid else Verb.UNPAID, even_if_finished=True) as change:
        entry.refresh_from_db(fields=["paid", "paid_cents"])
        prices = (event.door_price, event.price) if at_the_door else (event.price, event.door_price)
        cents = next((each for each in prices if each is not None), 0)
        parts = event.stages.live()[0].entry_size if entry.player_id and entry.set_aside else 1
        if parts > 1:  # One player of a pair to be.
            cents = (cents or event.usual_fee) // parts
        if paid and not entry.paid and (put_by := put_by_for(entry)):
            had = sum(each.fee_paid for each in put_by)
            words = _("{name} has paid {amount} already, which counts towards it.")
            lines = [
                words.format(name=each.name, amount=short_money(each.fee_paid, event.currency))
                for each in put_by
            ]
            owed = short_money(max(0, (cents or event.usual_fee) - had), event.currency)
            by.must_confirm(_("Take only {amount}?").format(amount=owed), lines, _("Go on"))
            change.set_all((each, {"paid": False, "paid_cents": None}) for each in put_by)
            cents = max(cents or event.usual_fee, had)
        if entry.paid and not paid:
            give_back_what_was_put_by(change, entry)
        if paid != entry.paid:
            change.set(entry, paid=paid, paid_cents=cents if paid else None, fee_share=WHOLE_FEE // parts)
        change.about = {"entries": [entry.pk]}


def pay_ahead(signed: SignUp, *, by: Actor) -> None:
    """They aren't here yet, so the fee goes on an entry that is set aside until they check in."""
    event = signed.event
    with changing_club(event.club):
        with changing(event, by, Verb.UNLOGGED):
            signed.refresh_from_db(fields=["set_aside", "entry"])
            if signed.set_aside:
                raise Refusal("cancelled", "{name} has cancelled. No fee was marked.", name=signed.name)
            if signed.entry is None:
                who = Room(event.stages.current()).signed_up(signed).as_typed
                assert who
                entries = entrant_of(event.club, who).entries
                kept = entries.filter(event=event).order_by("set_aside", "called_off").first()
                signed.entry = kept or entries.create(event=event, set_aside=True)
                signed.save(update_fields=["entry"])
        set_paid(signed.entry, True, by=by)


def refund(entry: Entry, *, by: Actor) -> None:
    event = entry.event
    with changing(event, by, Verb.REFUNDED, even_if_finished=True) as change:
        entry.refresh_from_db(fields=["paid", "paid_cents", "refunded"])
        if not (cents := entry.fee_paid):
            raise Refusal("not_paid", "{name} has no fee to give back.", name=entry.name)
        lines = [_("The treasurer's sheet shows the refund, and they no longer count as paid.")]
        if event.prizes.get("fee"):
            lines.append(_("Their part comes out of the pot, so the shares get smaller."))
        question = _("Give {amount} back to {name}?").format(
            amount=short_money(cents, event.currency), name=entry.name
        )
        by.must_confirm(question, lines, _("Refund the fee"))
        change.set(entry, paid=False, paid_cents=None, refunded=entry.refunded + cents)
        change.about = {"entries": [entry.pk]}
