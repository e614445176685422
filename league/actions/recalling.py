"""Take back what a phone sent without hearing back, and has since undone on its own screen."""

from league.actions.changes import Actor, changing
from league.actions.countdown import keep_countdown
from league.actions.scoring import remove_hand
from league.actions.undo import undo_tables_final
from league.models import Game, HeldHand, Verb


def recall(game: Game, key: str, *, by: Actor) -> bool:
    """Says whether anything had come under that key."""
    with changing(game.event, by, Verb.RECALLED, even_if_finished=True) as change:
        receipt = game.receipts.filter(sent_as=key).last() if key.isprintable() else None
        if receipt is None:
            return False
        if receipt.tapped_at is None:
            undo_tables_final(game, by=by)
        elif held := HeldHand.waiting().filter(game=game, tapped_at=receipt.tapped_at).last():
            change.game = game
            change.set(held, settled=True)
            keep_countdown(game.event)
        elif row := game.hands.filter(set_aside=False, recorded_at=receipt.tapped_at).first():
            remove_hand(game, row.pk, by=by)
        game.receipts.filter(pk=receipt.pk).update(sent_as="")
        return True
