"""Start rounds, and change how many there are."""

from datetime import timedelta

from django.utils.translation import gettext as _

from games.formats.format import Progress
from games.refusal import Refusal
from league.actions.brackets import follow_bracket
from league.actions.changes import UPCARD, Actor, Change, changing, insist
from league.actions.following import keep_up
from league.actions.results import forfeit_for_leavers
from league.actions.seats import open_round, seat_round
from league.models import Event, Game, Job, Round
from league.reports.hall import countdown_basis, in_doubt
from league.reports.planning import Outlook


def start_round(event: Event, number: int, *, by: Actor, confirmed: bool | str = False) -> Round:
    """The round is named, so that asking twice starts it once. A knockout's first round starts all of it."""
    with changing(event, by, "started", confirmed) as change:
        stage = event.current_stage()
        if started := stage.live_rounds().filter(number=number).first():
            return started
        outlook = Outlook.of(stage)
        if number != outlook.next_number or outlook.all_started:
            raise Refusal(
                "not_next", "Round {number} isn't the next round. Look at the page again.", number=number
            )
        if outlook.obstacle:
            raise outlook.obstacle
        change.about = {"round": number}
        started = _start_bracket(change, outlook) if stage.is_bracket else _start_planned(change, outlook)
        keep_up(change, event)
        return started


def _start_bracket(change: Change, outlook: Outlook) -> Round:
    change.verb = "started bracket"
    started = open_round(change, outlook.stage, outlook.next_number)
    for entry in outlook.stage.field():
        change.relies_on(entry)
    follow_bracket(change, outlook.stage)
    return started


def _start_planned(change: Change, outlook: Outlook) -> Round:
    stage, number = outlook.stage, outlook.next_number
    if outlook.awaits_results:
        raise Refusal(
            "results_missing", "The next round is seated by the results. Enter the missing ones first."
        )
    if not outlook.upcoming:
        raise Refusal("not_planned", "The seating isn't settled yet. Look at the page again.")
    waiting = Game.of(stage.event).filter(finished=False, match__round__number=number - 1)
    unfinished = _("Table {number} hasn't finished. You can enter its score later.")
    unconfirmed = _("The result of table {number} is not confirmed.")
    insist(
        change.confirmed,
        _("Start round {number} before every result is in?").format(number=number),
        [unfinished.format(number=game.match.table) for game in waiting]
        + [unconfirmed.format(number=game.match.table) for game in in_doubt(stage)],
        _("Start round {number}").format(number=number),
    )
    started = seat_round(change, stage, number, outlook.upcoming[0])
    change.set(stage, length=outlook.set_length)
    if minutes := stage.event.round_minutes:
        change.set(started, ends_at=started.started_at + timedelta(minutes=minutes))
    forfeit_for_leavers(change, stage)
    return started


def advance(job: Job, progress: Progress) -> None:
    """The countdown has run out. It may have been cancelled or overtaken since it was taken up."""
    assert job.stage
    event = job.stage.event
    with changing(event, UPCARD, "started", even_if_finished=True):
        running = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING)
        if running.update(state=Job.State.DONE) and countdown_basis(event) == job.basis:
            start_round(event, Outlook.of(event.current_stage()).next_number, by=UPCARD)


def add_round(event: Event, number: int, *, by: Actor) -> bool:
    """Make round `number` the last, if it is the one after the last now. Says whether it was."""
    with changing(event, by, "added round") as change:
        stage = event.current_stage()
        if stage.is_bracket or stage.format.is_dated or number != Outlook.of(stage).last_number + 1:
            return False
        change.set(stage, length=number - stage.rounds_before)
        change.about = {"round": number}
        if obstacle := Outlook.of(stage).obstacle:
            raise obstacle
        keep_up(change, event)
    return True


def stop_early(event: Event, *, by: Actor, shown: int = 0) -> None:
    """Make the current round the stage's last. `shown` is the round that was on when the page was opened."""
    with changing(event, by, "stopped early") as change:
        stage = event.current_stage()
        current = stage.current_round()
        if current is None or stage.is_bracket or stage.format.is_dated:
            raise Refusal("no_round", "There is no round to stop after. To end here, finish the event.")
        if shown not in (0, current.number):
            raise Refusal(
                "round_changed",
                "Round {number} is on now. To stop after it, press the button again.",
                number=current.number,
            )
        change.set(stage, length=current.number - stage.rounds_before)
        change.relies_on(current)
        change.about = {"round": current.number}
        keep_up(change, event)
