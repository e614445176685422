"""Taking someone out of an event."""

from django.utils.translation import gettext as _

from league.actions.changing import changing
from league.actions.steps.results import forfeit_for_leavers
from league.actions.steps.runners import runner
from league.actors import Actor
from league.models import Entry, Game, Verb
from league.modes import mode_of


def withdraw(entry: Entry, *, by: Actor) -> None:
    """An entry that has been seated keeps its results. One that hasn't is taken off the list."""
    event = entry.event
    with changing(event, by, Verb.WITHDREW) as change:
        entry.refresh_from_db(fields=["left", "set_aside"])
        stage = event.stages.current()
        begun = stage.current_round() is not None
        if mode_of(stage).has_placed(entry) or entry.adjustments.filter(set_aside=False).exists():
            change.set(entry, left=True)
        else:
            change.set(entry, set_aside=True)
        if not begun:
            change.set(stage, seeding=[pk for pk in stage.seeding if pk != entry.pk])
        change.about = {"entries": [entry.pk]}
        open_games = list(Game.in_stage(stage).filter(finished=False, seats__entry=entry).distinct())
        words = _("{match}: both sides have left, so both lose.")
        lines = [words.format(match=each) for each in runner(change, stage).see_off(entry)]
        if forfeit_for_leavers(change, stage):
            lost = dict.fromkeys(map(mode_of(stage).forfeited_with, open_games))
            lines += [_("{game} has no result yet. They forfeit it.").format(game=each) for each in lost]
        by.must_confirm(_("Take out {name}?").format(name=entry.name), lines, _("Take them out"))
