"""What each way of running a stage does to start it, and when a result comes in."""

from datetime import timedelta
from functools import singledispatch

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.brackets import follow_bracket
from league.actions.changes import Change, insist
from league.actions.results import forfeit_for_leavers
from league.actions.seats import open_round, seat_round
from league.models import Game, Round, Stage, Verb
from league.models.ways import InABracket, InRounds, Way
from league.reports.hall import in_doubt
from league.reports.planning import Outlook


def follow_results(change: Change, stage: Stage) -> None:
    if stage.way.opens_games_on_results and stage.current_round() and not stage.event.finished:
        follow_bracket(change, stage)


@singledispatch
def start(way: Way, change: Change, outlook: Outlook) -> Round:
    raise Refusal("not_planned", "The seating isn't settled yet. Look at the page again.")


@start.register
def _start_bracket(way: InABracket, change: Change, outlook: Outlook) -> Round:
    change.verb = Verb.STARTED_BRACKET
    started = open_round(change, outlook.stage, outlook.next_number)
    for entry in outlook.stage.field():
        change.relies_on(entry)
    follow_bracket(change, outlook.stage)
    return started


@start.register
def _start_planned(way: InRounds, change: Change, outlook: Outlook) -> Round:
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
