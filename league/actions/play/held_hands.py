"""Settle the hands that were held because two phones went on, or because their game had closed."""

from collections.abc import Collection
from dataclasses import replace

from games.refusal import Refusal
from league.actions.changing import changing_game
from league.actions.play.scoring import refuse_if_closed, while_reopened
from league.actions.steps.plans import keep_countdown
from league.actions.steps.results import Stamp, write_hands
from league.actors import Actor
from league.models import Game, Verb
from league.reports.play.held_hands import MergedList, held_in
from league.shown import Shown


def merge_hands(game: Game, shown: Shown, counted: Collection[str], *, by: Actor, winner: int | None) -> bool:
    """Of the merged list that was `shown`, the `counted` lines become the game's hands.

    A final score stands, and the held hands are left out. Says whether any were still waiting.
    """
    return bool(held_in(game)) and while_reopened(
        game.event, by, lambda: _merge(game, shown, counted, winner, by)
    )


def _merge(game: Game, shown: Shown, counted: Collection[str], winner: int | None, by: Actor) -> bool:
    with changing_game(game, by, Verb.MERGED) as change:
        merged = MergedList.of(game)
        if not merged.held:
            return False
        refuse_if_closed(game, by)
        has_final = game.final_score()
        if shown.differs("hands", merged.basis) or (has_final and counted):
            raise Refusal("list_changed", "The hands have changed meanwhile. Check this list again.")
        for row in merged.held:
            change.set(row, settled=True)
        keep_countdown(game.event)
        if has_final:
            return True
        hands, states = merged.hands(counted), merged.states(counted)
        if states and states[-1].undecided:
            hands[len(states) - 1] = replace(hands[len(states) - 1], winner=winner)
        if states and states[-1].finished and set(counted) == merged.proposed:
            # The list showed where the game ends, so that needs no second question.
            del hands[len(states) :]
        stamps = [Stamp(tap.phone, tap.at) for tap in merged.taps(counted)]
        write_hands(change, game, hands, changed=0, stored=merged.rows, stamps=stamps)
        return True
