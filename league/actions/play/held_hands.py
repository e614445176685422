"""Settle the hands that were held because two phones went on, or because their game had closed."""

from collections.abc import Collection
from dataclasses import replace

from games.refusal import Refusal
from league.actions.log.changes import Actor
from league.actions.play.countdown import keep_countdown
from league.actions.play.follow_up import changing_game
from league.actions.play.results import Stamp, write_hands
from league.actions.play.scoring import refuse_unless_tables_own, reopened
from league.models import Game, Verb
from league.reports.play.held_hands import MergedList, held_in


def merge_hands(
    game: Game,
    basis: str,
    counted: Collection[str],
    *,
    by: Actor,
    winner: int | None,
    confirmed: bool | str = False,
) -> bool:
    """Of the merged list that `basis` names, the `counted` lines become the game's hands.

    A final score stands, and the held hands are left out. Says whether any were still waiting.
    """
    if not held_in(game):
        return False
    with reopened(game.event, by), changing_game(game, by, Verb.MERGED, confirmed) as change:
        shown = MergedList.of(game)
        if not shown.held:
            return False
        if by.table:
            refuse_unless_tables_own(game)
        has_final = game.final_score()
        if shown.basis != basis or (has_final and counted):
            raise Refusal("list_changed", "The hands have changed meanwhile. Check this list again.")
        for row in shown.held:
            change.set(row, settled=True)
        keep_countdown(game.event)
        if has_final:
            return True
        hands, states = shown.hands(counted), shown.states(counted)
        if states and states[-1].undecided:
            hands[len(states) - 1] = replace(hands[len(states) - 1], winner=winner)
        if states and states[-1].finished and set(counted) == shown.proposed:
            # The list showed where the game ends, so that needs no second question.
            del hands[len(states) :]
        stamps = [Stamp(tap.phone, tap.at) for tap in shown.taps(counted)]
        write_hands(change, game, hands, changed=0, stored=shown.rows, stamps=stamps)
        return True
