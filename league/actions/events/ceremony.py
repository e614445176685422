"""Reveal the winners on the projector, and publish the standings."""

from games.refusal import Refusal
from league.actions.changing import changing
from league.actions.events.set_up import publish
from league.actions.play.hall import set_up_hall
from league.actions.steps.showing import ask_before_showing
from league.actors import FULL_CONSENT, Actor
from league.models import Event, Verb
from league.models.events import Ceremony
from league.reports.play.ceremony import is_revealing, running_order


def reveal(event: Event, count: int, *, by: Actor) -> None:
    """Show that many prizes. It is a count and not a step, so that a double tap gives nothing away."""
    with changing(event, by, Verb.PROJECTED, even_if_finished=True) as change:
        if not (prizes := len(running_order(event))):
            raise Refusal("no_winners", "There are no winners to reveal yet.")
        if not is_revealing(event):
            ask_before_showing(change)
            change.set(event, ceremony="")  # So that a reveal which gave way to a round is logged afresh.
        change.set(event, ceremony=Ceremony.WINNERS.value, revealed=min(count, prizes))


def end_ceremony(event: Event, *, by: Actor, show_standings: bool) -> None:
    """The loose ends were shown when the reveal began, and the winners are out by now."""
    with changing(event, by, Verb.UNLOGGED, even_if_finished=True):
        by = by.giving(FULL_CONSENT) if is_revealing(event) else by
        with changing(event, by, Verb.PROJECTED, even_if_finished=True) as change:
            change.set(event, ceremony="")
        if show_standings:
            set_up_hall(event, {"hide_standings": False}, by=by)


def publish_standings(event: Event, published: bool, *, by: Actor) -> None:
    """As `publish`, but it asks about loose ends first. Hidden standings are asked about when revealed."""
    with changing(event, by, Verb.UNLOGGED, even_if_finished=True) as change:
        if published and not (event.published or event.hide_standings):
            ask_before_showing(change, live=True)
        publish(event, published, by=by)
