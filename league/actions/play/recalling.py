"""A table takes back what it sent: a final score, or something that it never heard back about."""

from league.actions.changing import changing
from league.actions.play.scoring import remove_hand
from league.actions.steps.corrections import closed_to_the_table
from league.actions.steps.plans import keep_countdown
from league.actions.undo import show_what_goes, undo
from league.actors import NO_CONSENT, Actor, Consent, NeedsConfirming
from league.models import Game, HeldHand, LogEntry, Verb
from league.reports.log.dependents import reach_of
from league.reports.play.at_table import own_final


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


def undo_tables_final(game: Game, *, by: Actor) -> bool:
    """A table may take back a final score that it sent itself, while its round is on. Says whether it did."""
    with changing(game.event, by, Verb.UNDID):
        game.refresh_from_db(fields=["finished"])
        if step := own_final(game):
            try:
                return undo(step, by=by.giving(_consent_to_own_verdicts(step, by)))
            except NeedsConfirming:
                raise closed_to_the_table() from None
        if game.final_score():
            raise closed_to_the_table()
    return False


def _consent_to_own_verdicts(step: LogEntry, by: Actor) -> Consent:
    """What the table itself said of a score goes with that score unasked."""
    dependents = reach_of(step).dependents
    if all(
        (each.role, each.table) == (step.role, step.table)
        for each in dependents
        if each.verb not in LogEntry.PLANNING
    ):
        try:
            show_what_goes(step, dependents, by.giving(NO_CONSENT))
        except NeedsConfirming as asking:
            return Consent(asking.token)
    return NO_CONSENT
