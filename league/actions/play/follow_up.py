"""What follows from a change: a new plan, or the next games of a bracket."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.log.changes import (
    Actor,
    Change,
    NeedsConfirming,
    changing,
    require_confirmation,
    seating_changed,
)
from league.actions.play.countdown import keep_countdown
from league.actions.play.planning import ask_for_plan
from league.actions.play.seats import set_out_tables
from league.actions.play.ways import follow_results
from league.models import Event, Game, Stage, Verb, Verdict
from league.reports.caching.lookups import GAMES_WITH_STAGES
from league.reports.play.later_seats import Grounds, grounds, outdated


@receiver(seating_changed)
def follow_up(change: Change, event: Event, **signal: Any) -> None:
    """`changing()` ends with this wherever the verb can affect the seating."""
    stage = event.current_stage()
    if stage.has_numbers:
        _hand_out_numbers(change, stage)
        set_out_tables(event, 1)
    follow_results(change, stage)
    ask_for_plan(event)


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


def closed_to_the_table() -> Refusal:
    return Refusal("closed", "That game is closed. Ask the organizer to correct it.")


@contextmanager
def asking_about_later_seats(event: Event, confirmed: bool | str) -> Iterator[None]:
    """Put this round a change that may alter results on which a round was seated or a stage was seeded."""
    before = grounds(event)
    yield
    if before.rounds or before.seeds:
        require_confirmation(
            confirmed, _("Later seating rests on this."), outdated(before, grounds(event)), _("Go on")
        )


def _ask_about_correction(
    game: Game, before: Grounds, was_over: bool, old_winner: int | None, by: Actor, confirmed: bool | str
) -> None:
    new_winner, now = was_over and old_winner != game.winner, grounds(game.event, game.match.round.number)
    lines = outdated(before, now, new_winner=new_winner, was_open=game.finished and not was_over)
    if lines and by.table:
        raise closed_to_the_table()
    question = _("This changes who won.") if new_winner else _("Later seating rests on this.")
    require_confirmation(confirmed, question, lines, _("Save the correction"))


@contextmanager
def changing_game(game: Game, by: Actor, verb: Verb, confirmed: bool | str = False) -> Iterator[Change]:
    event = game.event
    with changing(event, by, verb, confirmed) as change:
        try:
            game.refresh_from_db(from_queryset=GAMES_WITH_STAGES)
            is_void = game.set_aside or game.match.round.set_aside
        except Game.DoesNotExist:
            is_void = True
        if is_void:
            raise Refusal("void", "The organizer has taken that game back, so it no longer counts.")
        game.stage.event = event
        change.game = game
        finished, winner, scores = game.finished, game.winner, game.scores
        # A game that was reopened, by an undo or a correction, may have a later stage resting on it too.
        may_ask = (finished or not by.table) and confirmed is not True
        before = grounds(event, game.match.round.number) if may_ask else Grounds()
        yield change
        if change.writes and (before.rounds or before.seeds):
            _ask_about_correction(game, before, finished, winner, by, confirmed)
        if not (finished or game.finished):
            return
        chosen = game.stage.format
        if (finished, winner, scores) == (game.finished, game.winner, game.scores):
            # Loners can change the order, and a forfeit the bye, of a round that is seated on results.
            if change.writes and chosen.follows_results:
                ask_for_plan(game.event)
            return
        change.set(
            game,
            verdict=Verdict.AWAITED.value
            if game.finished and by.table and game.event.confirm_results
            else "",
        )
        keep_countdown(game.event)
        if game.stage.way.opens_games_on_results or chosen.follows_results:
            # A table can't agree to void other tables' games.
            change.confirmed = not by.table and confirmed
            try:
                follow_up(change, game.event)
            except NeedsConfirming as asking:
                raise closed_to_the_table() if by.table else asking from None
