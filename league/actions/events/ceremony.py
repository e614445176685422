"""Reveal the winners on the projector."""

from games.refusal import Refusal
from league.actions.changing import changing
from league.actions.play.hall import set_up_hall
from league.actors import Actor
from league.models import Event, Verb
from league.models.events import Ceremony
from league.reports.play.ceremony import is_revealing, running_order


def reveal(event: Event, count: int, *, by: Actor) -> None:
    """Show that many prizes. It is a count and not a step, so that a double tap gives nothing away."""
    with changing(event, by, Verb.PROJECTED, even_if_finished=True) as change:
        if not (prizes := len(running_order(event))):
            raise Refusal("no_winners", "There are no winners to reveal yet.")
        if not is_revealing(event):
            change.set(event, ceremony="")  # So that a reveal which gave way to a round is logged afresh.
        change.set(event, ceremony=Ceremony.WINNERS.value, revealed=min(count, prizes))


def end_ceremony(event: Event, *, by: Actor, show_standings: bool) -> None:
    with changing(event, by, Verb.PROJECTED, even_if_finished=True) as change:
        change.set(event, ceremony="")
    if show_standings:
        set_up_hall(event, {"hide_standings": False}, by=by)
