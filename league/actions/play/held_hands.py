"""Settle the hands that were held because two phones went on, or because their game had closed."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing_game
from league.actions.log.changes import Change, row_key
from league.actions.play.scoring import refuse_if_closed, while_reopened
from league.actions.steps.plans import keep_countdown
from league.actions.steps.results import Stamp, write_hands
from league.actors import Actor
from league.models import Game, Verb
from league.reports.play.held_hands import MergedList, Outcome, held_in, referred_score
from league.shown import Shown


def merge_hands(game: Game, shown: Shown, counted: Collection[str], *, by: Actor, winner: int | None) -> bool:
    """Of the merged list that was `shown`, the `counted` lines become the game's hands.

    A final score stands, and the held hands are left out. A table can't change who won a finished game:
    its hands then stay held, for the organizer. Says whether this settled any.
    """
    return bool(held_in(game)) and while_reopened(
        game.event, by, lambda: _merge(game, shown, counted, winner, by)
    )


def _merge(game: Game, shown: Shown, counted: Collection[str], winner: int | None, by: Actor) -> bool:
    with changing_game(game, by, Verb.MERGED) as change:
        merged = MergedList.of(game)
        if not merged.held or (referred_score(game) and not by.is_in_charge):
            return False
        refuse_if_closed(game, by)
        has_final = game.final_score()
        if shown.differs("hands", merged.basis) or (has_final and counted):
            raise Refusal("list_changed", "The hands have changed meanwhile. Check this list again.")
        if not has_final:
            outcome = merged.outcome(counted, winner)
            if outcome.changes_the_winner and not by.is_in_charge:
                _refer(change, outcome)
                return False
            if shown.differs("total", outcome.key):
                _ask_about(outcome, by)
            stamps = [Stamp(tap.phone, tap.at) for tap in merged.taps(counted)]
            write_hands(change, game, outcome.kept, changed=0, stored=merged.rows, stamps=stamps)
        for row in merged.held:
            change.set(row, settled=True)
        keep_countdown(game.event)
        return True


def _refer(change: Change, outcome: Outcome) -> None:
    change.verb, change.about = Verb.REFERRED, {"scores": list(outcome.end.scores)}
    change.writes.add(f"{row_key(outcome.game)}:referred")


def _ask_about(outcome: Outcome, by: Actor) -> None:
    lines = [_("The ticked hands make: {score}").format(score=outcome.in_words)]
    if outcome.kept != outcome.hands:
        lines.append(
            _("The game is over at hand {number}, so the later ones won't count.").format(
                number=len(outcome.kept)
            )
        )
    if outcome.changes_the_winner:
        lines.append(_("This changes who won."))
    by.must_confirm(_("Count the ticked hands?"), lines, _("Count them"))
