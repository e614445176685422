"""Finish an event, and open it again."""

from django.utils.translation import gettext as _

from league.actions.changing import changing
from league.actions.steps.results import store_result
from league.actors import Actor
from league.models import Event, Game, Verb
from league.reports.events.loose_ends import loose_ends, stands_at_the_finish


def finish(event: Event, *, by: Actor, again: bool = False) -> None:
    """Games in play end as they stand, as if time had been called. Loose ends aren't asked about `again`."""
    with changing(event, by, Verb.FINISHED, even_if_finished=True) as change:
        if event.finished:
            return
        lines = [] if again else [each.line(finishing=True) for each in loose_ends(event)]
        by.must_confirm(_("Finish the event now?"), lines, _("Finish the event"))
        standing = list(filter(stands_at_the_finish, Game.of(event).filter(finished=False)))
        for game in standing:
            change.set(game, time_called=True)
            store_result(change, game)
        change.about = {"ended": [game.pk for game in standing]}
        change.set(event, finished=True)


def reopen(event: Event, *, by: Actor) -> None:
    """Games that finishing cut short go on."""
    with changing(event, by, Verb.REOPENED, even_if_finished=True) as change:
        if not event.finished:
            return
        change.set(event, finished=False)
        for step in event.log.filter(verb=Verb.FINISHED, undone=False)[:1]:
            for game in Game.of(event).filter(pk__in=step.about["ended"]):
                change.set(game, time_called=False)
                store_result(change, game)
