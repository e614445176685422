"""Who has paid."""

from league.actions.log.changes import Actor, changing
from league.models import Entry, Verb


def set_paid(entry: Entry, paid: bool, *, by: Actor) -> None:
    with changing(entry.event, by, Verb.PAID if paid else Verb.UNPAID, even_if_finished=True) as change:
        entry.refresh_from_db(fields=["paid"])
        change.set(entry, paid=paid)
        change.about = {"entries": [entry.pk]}
