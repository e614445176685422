"""Set an event's prizes, say who is in which category, and carry its money on to the next event."""

from collections.abc import Mapping

from games.ranking.prizes import Prizes
from league.actions.changing import changing
from league.actions.events.draws import copy_draws
from league.actions.events.fees import TERMS
from league.actors import Actor
from league.models import Event, Verb


def set_prizes(event: Event, prizes: Prizes | None, *, by: Actor, currency: str = "") -> None:
    """Prizes are often settled last, so a finished event allows it. `currency` is what they were typed in."""
    with changing(event, by, Verb.EDITED, even_if_finished=True) as change:
        if (sign := currency or event.currency) != (event.currency_sign or "$"):
            change.set(event, currency_sign=sign)
        change.set(event, prizes=prizes.to_json() if prizes else {})


def categorize(event: Event, wanted: Mapping[int, str], *, by: Actor) -> None:
    """`wanted` has, by entry, its category."""
    with changing(event, by, Verb.CATEGORIZED, even_if_finished=True) as change:
        change.set_all(
            (entry, {"category": wanted[entry.pk]}) for entry in event.entries.all() if entry.pk in wanted
        )
        change.about = {"entries": [row["id"] for row in change.rows]}


def copy_money(event: Event, again: Event, *, by: Actor) -> None:
    """Prizes, prices, fines and draws, with any jackpot rolled over."""
    Event.objects.filter(pk=again.pk).update(**{name: getattr(event, name) for name in ("prizes", *TERMS)})
    again.refresh_from_db()
    copy_draws(event, again, by=by)
