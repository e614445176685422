"""Finish an event, and open it again."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.game import sole_leader
from league.actions.changing import changing
from league.actions.steps.results import store_result
from league.actions.steps.runners import runner
from league.actors import Actor
from league.models import Event, Game, Verb
from league.reports.play.games import scoreline
from league.reports.play.planning import StageProgress
from league.reports.who.questions import unanswered


def finish(event: Event, *, by: Actor) -> None:
    """Games in play end as they stand, as if time had been called."""
    with changing(event, by, Verb.FINISHED, even_if_finished=True) as change:
        if event.finished:
            return
        stage_progress, unfinished = (
            StageProgress.of(event.stages.current()),
            list(Game.of(event).filter(finished=False)),
        )
        standing = [
            game
            for game in unfinished
            if game.begun and (game.rules.allows_draws or sole_leader(game.scores))
        ]
        consequences = [
            _("{game} is still playing. Its score will stand: {score}.").format(
                game=game, score=scoreline(game)
            )
            if game in standing
            else _("{game} has no result, and won't count.").format(game=game)
            for game in unfinished
        ]
        if (
            not stage_progress.all_started
            and (unplayed := stage_progress.last_number - stage_progress.next_number + 1) > 0
        ):
            words = ngettext(
                "{number} planned round won't be played.",
                "{number} planned rounds won't be played.",
                unplayed,
            )
            consequences.append(words.format(number=unplayed))
        consequences += runner(change, stage_progress.stage).loose_ends() + unanswered(event)
        if event.next_stage or (
            stage_progress.stage.number > 1 and not (stage_progress.played or consequences)
        ):
            consequences.append(_("The next stage won't be played."))
        by.must_confirm(_("Finish the event now?"), consequences, _("Finish the event"))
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
