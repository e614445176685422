"""The short while before a round starts by itself."""

from league.actions.changing import changing
from league.actors import Actor
from league.models import Event, Job, Verb


def cancel_countdown(event: Event, *, by: Actor) -> bool:
    """Says whether there was one."""
    with changing(event, by, Verb.UNLOGGED):
        running = Job.objects.filter(stage__event=event, kind=Job.Kind.ADVANCE, state__in=Job.UNFINISHED)
        return bool(running.update(state=Job.State.CANCELLED))
