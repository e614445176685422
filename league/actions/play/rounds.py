"""Start rounds, and change how many there are."""

from games.formats.format import Progress
from games.refusal import Refusal
from league.actions.changing import changing
from league.actions.steps.runners import runner
from league.actors import UPCARD, Actor
from league.models import Event, Job, Round, Verb
from league.reports.play.hall import countdown_basis
from league.reports.play.planning import StageProgress
from league.shown import Shown


def start_round(event: Event, number: int, *, by: Actor) -> Round:
    """The round is named, so that asking twice starts it once. A knockout's first round starts all of it."""
    with changing(event, by, Verb.STARTED) as change:
        stage = event.stages.current()
        if started := stage.live_rounds().filter(number=number).first():
            return started
        stage_progress = StageProgress.of(stage)
        if number != stage_progress.next_number or stage_progress.all_started:
            raise Refusal(
                "not_next", "Round {number} isn't the next round. Look at the page again.", number=number
            )
        if stage_progress.obstacle:
            raise stage_progress.obstacle
        change.about = {"round": number}
        return runner(change, stage).start(stage_progress)


def advance(job: Job, progress: Progress) -> None:
    """The countdown has run out. It may have been cancelled or overtaken since it was taken up."""
    assert job.stage
    event = job.stage.event
    with changing(event, UPCARD, Verb.STARTED, even_if_finished=True):
        running = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING)
        if running.update(state=Job.State.DONE) and countdown_basis(event) == job.basis:
            start_round(event, StageProgress.of(event.stages.current()).next_number, by=UPCARD)


def add_round(event: Event, number: int, *, by: Actor) -> bool:
    """Make round `number` the last, if it is the one after the last now. Says whether it was."""
    with changing(event, by, Verb.ADDED_ROUND) as change:
        stage = event.stages.current()
        if not stage.format.in_step or number != StageProgress.of(stage).last_number + 1:
            return False
        change.set(stage, length=number - stage.rounds_before)
        change.about = {"round": number}
        if obstacle := StageProgress.of(stage).obstacle:
            raise obstacle
    return True


def stop_early(event: Event, *, by: Actor, shown: Shown) -> None:
    """Make the current round the stage's last."""
    with changing(event, by, Verb.STOPPED_EARLY) as change:
        stage = event.stages.current()
        current = stage.current_round()
        if current is None or not stage.format.in_step:
            raise Refusal("no_round", "There is no round to stop after. To end here, finish the event.")
        if shown.differs("round", current.number):
            raise Refusal(
                "round_changed",
                "Round {number} is on now. To stop after it, press the button again.",
                number=current.number,
            )
        change.set(stage, length=current.number - stage.rounds_before)
        change.relies_on(current)
        change.about = {"round": current.number}
