"""What each way of running a stage does to start it, and when a result comes in."""

from datetime import timedelta
from functools import singledispatch

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.log.changes import Change
from league.actions.steps.brackets import follow_bracket
from league.actions.steps.results import forfeit_for_leavers
from league.actions.steps.seats import open_round, seat_round
from league.actors import NO_CONSENT, NeedsConfirming
from league.models import Game, Round, Stage, Verb
from league.models.ways import InABracket, InRounds, Way
from league.reports.play.hall import in_doubt
from league.reports.play.planning import StageProgress


def follow_results(change: Change, stage: Stage, instead_of_asking: Refusal | None = None) -> None:
    """Open the games that results lead to. Where that voids played ones, ask, or else raise that refusal."""
    if stage.way.opens_games_on_results and stage.current_round() and not stage.event.finished:
        try:
            follow_bracket(change.giving(NO_CONSENT) if instead_of_asking else change, stage)
        except NeedsConfirming as asking:
            raise instead_of_asking or asking from None


@singledispatch
def start(way: Way, change: Change, stage_progress: StageProgress) -> Round:
    raise Refusal("not_planned", "The seating isn't settled yet. Look at the page again.")


@start.register
def _start_bracket(way: InABracket, change: Change, stage_progress: StageProgress) -> Round:
    change.verb = Verb.STARTED_BRACKET
    started = open_round(change, stage_progress.stage, stage_progress.next_number)
    for entry in stage_progress.stage.field():
        change.relies_on(entry)
    follow_bracket(change, stage_progress.stage)
    return started


@start.register
def _start_planned(way: InRounds, change: Change, stage_progress: StageProgress) -> Round:
    stage, number = stage_progress.stage, stage_progress.next_number
    if stage_progress.awaits_results:
        raise Refusal(
            "results_missing", "The next round is seated by the results. Enter the missing ones first."
        )
    if not stage_progress.upcoming:
        raise Refusal("not_planned", "The seating isn't settled yet. Look at the page again.")
    waiting = Game.of(stage.event).filter(finished=False, match__round__number=number - 1)
    unfinished = _("Table {number} hasn't finished. You can enter its score later.")
    unconfirmed = _("The result of table {number} is not confirmed.")
    change.by.must_confirm(
        _("Start round {number} before every result is in?").format(number=number),
        [unfinished.format(number=game.match.table) for game in waiting]
        + [unconfirmed.format(number=game.match.table) for game in in_doubt(stage)],
        _("Start round {number}").format(number=number),
    )
    started = seat_round(change, stage, number, stage_progress.upcoming[0])
    change.set(
        stage,
        length=stage_progress.set_length,
        cards_printed=stage.cards_printed or bool(stage.numbered_plan),
    )
    if minutes := stage.event.round_minutes:
        change.set(started, ends_at=started.started_at + timedelta(minutes=minutes))
    forfeit_for_leavers(change, stage)
    return started
