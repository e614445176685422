"""A table takes back what it sent: a final score, or something that it never heard back about."""

from contextlib import suppress
from enum import Enum, auto

from games.refusal import Refusal
from league.actions.changing import changing, changing_game
from league.actions.log.changes import Change
from league.actions.play.scoring import remove_hand
from league.actions.play.sending import RECALLED, digest_of
from league.actions.steps.corrections import closed_to_the_table
from league.actions.steps.plans import keep_countdown
from league.actions.undo import show_what_goes, undo
from league.actors import NO_CONSENT, Actor, Consent, NeedsConfirming
from league.models import Game, HeldHand, LogEntry, Receipt, RecordedHand, Verb, Verdict
from league.reports.log.dependents import reach_of
from league.reports.play.at_table import own_final
from league.shown import NOTHING_SHOWN, Shown


class Undone(Enum):
    NOW = auto()
    HELD = auto()
    NOTHING = auto()


def recall(game: Game, key: str, *, by: Actor) -> Undone:
    """Take back whatever was sent under that key. If it is still on its way, it won't count when it comes."""
    with changing(game.event, by, Verb.RECALLED, even_if_finished=True) as change:
        receipt, undone = game.receipts.filter(sent_as=key).last() if key.isprintable() else None, Undone.NOW
        if receipt is None:
            Receipt.objects.get_or_create(game=game, key=digest_of(game, key, RECALLED))
            return Undone.NOTHING
        if receipt.tapped_at is None:
            undone = _recall_final(change, game, key, receipt)
        elif (
            held := HeldHand.waiting().filter(game=game, tapped_at=receipt.tapped_at, takes_back=False).last()
        ):
            change.game = game
            change.set(held, settled=True)
            keep_countdown(game.event)
        elif row := game.hands.filter(recorded_at=receipt.tapped_at).order_by("pk").first():
            undone = undo_or_hold(game, row, by=by)
        game.receipts.filter(pk=receipt.pk).update(sent_as="")
        return undone


def undo_or_hold(game: Game, row: RecordedHand, *, by: Actor) -> Undone:
    """For an undo from the outbox. One that the table may no longer make is held."""
    # A hand keeps its moment when it is renumbered or corrected, though not its row.
    live = list(game.hands.filter(set_aside=False, recorded_at=row.recorded_at))
    if not (same := [each for each in live if each.hand == row.hand]):
        return Undone.NOTHING if live else Undone.NOW
    if row not in same and len(live) > 1:  # Hands that were recorded all at once can't be told apart so.
        return Undone.NOTHING
    row = row if row in same else same[0]
    with suppress(Refusal):
        return Undone.NOW if remove_hand(game, row.pk, by=by) else Undone.NOTHING
    with changing_game(game, by, Verb.HELD_UNDO, even_if_finished=True) as change:
        if not game.hands.filter(pk=row.pk, set_aside=False).exists():
            return Undone.NOTHING
        held = {"game": game, "takes_back": True, "tapped_at": row.recorded_at}
        if not HeldHand.waiting().filter(**held).exists():
            change.add(HeldHand(record=row.record, seen_until=row.recorded_at, **held))
            change.relies_on(game.match.round)
            keep_countdown(game.event)
    return Undone.HELD


def _recall_final(change: Change, game: Game, key: str, receipt: Receipt) -> Undone:
    """Only while that score stands, or waits. One that the table may no longer undo is disputed."""
    for late in game.late_results.filter(settled=False, set_aside=False):
        if receipt.late and digest_of(game, key, late.record) == receipt.key:
            others = game.receipts.filter(late=True).exclude(pk=receipt.pk)
            if not any(digest_of(game, each.sent_as, late.record) == each.key for each in others):
                change.game = game
                change.set(late, settled=True)
            return Undone.NOW
    sent = [
        each.record["scores"]
        for each in game.finals.all()
        if digest_of(game, key, each.record) == receipt.key
    ]
    if not ((stored := game.final_score()) and stored.record["scores"] in sent):
        return Undone.NOTHING
    by = change.by
    with suppress(Refusal):
        undo_tables_final(game, by=by)
        return Undone.NOW
    with changing_game(game, by, Verb.DISPUTED, even_if_finished=True) as disputing:
        if game.finished:
            disputing.set(game, verdict=Verdict.DISPUTED)
    return Undone.HELD


def undo_tables_final(game: Game, *, by: Actor, shown: Shown = NOTHING_SHOWN) -> bool:
    """A table may take back a final score that it sent itself, while its round is on. Says whether it did."""
    with changing(game.event, by, Verb.UNDID):
        game.refresh_from_db(fields=["finished", "scores", "winner"])
        if shown.text("result") and shown.differs("result", game.result_key):
            return False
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
