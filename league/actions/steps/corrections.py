"""Ask before a result changes on which a later round was seated, or a later stage was seeded."""

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.log.changes import Change, ResultBefore
from league.actors import Actor
from league.models import Game
from league.reports.play.later_seats import SeatingBasis, outdated, seating_basis


def closed_to_the_table() -> Refusal:
    return Refusal("closed", "That game is closed. Ask the organizer to correct it.")


def result_before(game: Game, by: Actor) -> ResultBefore:
    """A game that was reopened, by an undo or a correction, may have later seating resting on it too."""
    may_ask = (game.finished or by.is_in_charge) and not by.consent.to_anything
    seating = seating_basis(game.event, game.match.round.number) if may_ask else SeatingBasis()
    return ResultBefore(game.finished, game.winner, game.scores, seating)


def ask_about_correction(by: Actor, game: Game, before: ResultBefore) -> None:
    if not (before.seating.rounds or before.seating.seeds):
        return
    new_winner = before.finished and before.winner != game.winner
    now = seating_basis(game.event, game.match.round.number)
    lines = outdated(
        before.seating, now, new_winner=new_winner, was_open=game.finished and not before.finished
    )
    if lines and not by.is_in_charge:
        raise closed_to_the_table()
    question = _("This changes who won.") if new_winner else _("Later seating rests on this.")
    by.must_confirm(question, lines, _("Save the correction"))


def ask_about_later_seats(change: Change, before: SeatingBasis) -> None:
    """For a change to several results. `before` is what `seating_basis` gave as it began."""
    if before.rounds or before.seeds:
        lines = outdated(before, seating_basis(change.event))
        change.by.must_confirm(_("Later seating rests on this."), lines, _("Go on"))
