"""Set an event's prizes."""

from games.ranking.prizes import Prizes
from league.actions.log.changes import Actor, changing
from league.models import Event, Verb


def set_prizes(event: Event, prizes: Prizes | None, *, by: Actor) -> None:
    """Prizes are often settled last, so a finished event allows it."""
    with changing(event, by, Verb.EDITED, even_if_finished=True) as change:
        change.set(event, prizes=prizes.to_json() if prizes else {})
