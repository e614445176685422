"""What follows from a new result or a new roster: the next games of a bracket, a new plan, a countdown."""

from itertools import count

from games.refusal import Refusal
from league.actions.log.changes import Change, ResultBefore
from league.actions.steps.corrections import ask_about_correction, closed_to_the_table
from league.actions.steps.plans import ask_for_plan, keep_countdown
from league.actions.steps.runners import runner
from league.actions.steps.seats import set_out_tables
from league.models import Game, Stage, Verdict


def follow_result(change: Change, game: Game, before: ResultBefore) -> None:
    event, by, chosen = change.event, change.by, game.stage.format
    ask_about_correction(by, game, before)
    if not (before.finished or game.finished):
        return
    if (before.finished, before.winner, before.scores) != (game.finished, game.winner, game.scores):
        is_awaited = game.finished and event.confirm_results and not by.is_in_charge
        change.set(game, verdict=Verdict.AWAITED.value if is_awaited else "")
        keep_countdown(event)
        if chosen.seats_by_results:
            follow_seating(change, None if by.is_in_charge else closed_to_the_table())
    elif chosen.follows_results:
        # Loners can change the order, and a forfeit the bye, of a round that is seated on results.
        ask_for_plan(event)


def follow_seating(change: Change, instead_of_asking: Refusal | None = None) -> None:
    stage = change.event.stages.current()
    if stage.has_numbers:
        _hand_out_numbers(change, stage)
        set_out_tables(change.event, 1)
    runner(change, stage).follow_results(instead_of_asking)
    ask_for_plan(change.event)


def _hand_out_numbers(change: Change, stage: Stage) -> None:
    """Each gets the lowest that is free, in the order of coming."""
    entries = stage.field(list(stage.event.entries.filter(set_aside=False)))
    came = set(change.about.get("entries", ()))
    holders = {entry.number: entry for entry in sorted(entries, key=lambda entry: entry.pk not in came)}
    free = (number for number in count(1) if number not in holders)
    change.set_all(
        [
            (each, {"number": next(free)})
            for each in entries
            if not each.number or holders[each.number] != each
        ]
    )
