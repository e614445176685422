"""Results sent from a page that may be out of date, sent twice, or racing another phone."""

import hashlib
import json
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_noop

from games.refusal import Refusal
from games.rules import Final, Hand, score
from games.rules.checks import check_full_detail
from games.rules.merging import TOO_SOON_FOR_ANOTHER, alike
from league.actions.changing import changing_game, refuse_if_finished
from league.actions.log.changes import Change
from league.actions.play.arrivals import Arrival, Sent, missed_a_hand, place_by_time, split_at
from league.actions.play.scoring import put_hand, refuse_if_closed
from league.actions.steps.results import write_final
from league.actors import Actor
from league.models import Game, LateResult, Receipt, RecordedHand, Verb
from league.reports.play.at_table import is_tables_own
from league.reports.play.held_hands import held_in

# A phone counts in whole seconds, and its request takes a while to come.
ON_ITS_WAY = timedelta(seconds=5)
# A table without a connection can't know that the event has finished, and plays its game out.
PLAYING_ON = timedelta(hours=1)
LONGEST_WAIT = timedelta(days=365)
# The content of a receipt for a key that was taken back before anything came under it.
RECALLED = "recalled"


class Clash(Refusal):
    """Another phone got there first. The sender sees both hands and chooses."""

    def __init__(self, theirs: RecordedHand, mine: Hand, *, alike: bool) -> None:
        super().__init__(
            "clash", gettext_noop("Another phone has already saved hand {number}."), number=theirs.number
        )
        self.theirs = theirs
        self.mine = mine
        self.alike = alike


def send_hand(
    game: Game,
    number: int,
    hand: Hand,
    *,
    key: str,
    by: Actor,
    phone: str,
    after: int,
    replacing: int,
    seen: int | None,
    ago: int | None,
    more: int,
) -> Sent:
    """Record `hand` as hand `number` of this game, exactly once however often it is sent.

    After a clash the sender names the other phone's row, which theirs comes `after` or is `replacing`.

    A table's phone may say which row was the last that it had `seen` (0 for none), how many seconds `ago`
    the hand was tapped, and how many `more` wait behind it. The hand is then placed by time and not by
    number, and where another phone went on too it is held for a person to merge.
    """
    tapped_at, is_timed = _tapped_at(ago), seen is not None and not (by.is_in_charge or after or replacing)
    with changing_game(game, by, Verb.RECORDED, even_if_finished=is_timed and ago is not None) as change:
        receipt = _receipt(game, key, [number, hand.to_json(), after, replacing])
        if receipt.pk:
            return _again(game, receipt, phone)
        _refuse_if_after_the_finish(game, ago)
        if game.event.full_detail and game.rules.checked and not by.is_in_charge:
            check_full_detail(hand, game.rules.variant)
        score(hand, game.rules)
        rows = game.live_hands()
        if is_timed:
            sent = Arrival(hand, phone, tapped_at, bool(ago or more), more, *split_at(game, rows, seen or 0))
            if ago is not None or missed_a_hand(sent):
                placed = place_by_time(change, game, number, rows, sent)
                receipt.sent_as, receipt.tapped_at = key[:64] if placed.at else "", placed.at
                return _signed(receipt, placed.sent)
        return _signed(
            receipt, _place_by_number(change, game, number, rows, hand, by, phone, after, replacing)
        )


def _again(game: Game, receipt: Receipt, phone: str) -> Sent:
    if not receipt.late:
        return Sent.ALREADY_THERE
    return Sent.HELD if any(row.phone == phone for row in held_in(game)) else Sent.LATE


def _tapped_at(ago: int | None) -> datetime:
    return timezone.now() - timedelta(seconds=min(max(ago or 0, 0), LONGEST_WAIT.total_seconds()))


def _refuse_if_after_the_finish(game: Game, ago: int | None) -> None:
    if not game.event.finished:
        return
    finish = game.event.log.filter(verb=Verb.FINISHED, undone=False).first()
    if finish is None or _tapped_at(ago) > finish.at + (PLAYING_ON if ago else ON_ITS_WAY):
        refuse_if_finished(game.event)


def _place_by_number(
    change: Change,
    game: Game,
    number: int,
    rows: list[RecordedHand],
    hand: Hand,
    by: Actor,
    phone: str,
    after: int,
    replacing: int,
) -> Sent:
    number = next((row.number + 1 for row in rows if row.pk == after), number)
    there = next((row for row in rows if row.number == number), None)
    if there and alike(there.hand, hand, game.rules):
        if phone and there.phone == phone and not replacing:
            # A phone that sends again keeps its key. With a new key, this may be its next hand, misnumbered.
            raise Clash(there, hand, alike=True)
        return Sent.ALREADY_THERE
    if game.finished and not (by.is_in_charge or (there and is_tables_own(game))):
        return _leave_for_organizer(change, game, number, hand.to_json())
    if there and there.pk != replacing:
        raise Clash(there, hand, alike=False)
    if there and not game.finished:
        refuse_if_closed(game, by)
    is_next = rows and not (there or after)
    if is_next and _just_sent_by_another(rows[-1], phone) and alike(rows[-1].hand, hand, game.rules):
        raise Clash(rows[-1], hand, alike=True)
    put_hand(change, game, number, hand, phone, rows)
    return Sent.SAVED


def send_final(game: Game, final: Final, *, key: str, by: Actor, ago: int | None) -> Sent:
    """A table's final score. One that differs from a result already in waits for the organizer.

    So does one that was tapped, `ago` seconds back, before the event was finished.
    """
    with changing_game(game, by, Verb.ENTERED_FINAL, even_if_finished=ago is not None) as change:
        receipt = _receipt(game, key, final.to_json())
        if receipt.pk:
            return Sent.LATE if receipt.late else Sent.ALREADY_THERE
        _refuse_if_after_the_finish(game, ago)
        if game.event.full_detail and game.rules.checked:
            raise Refusal("detail", "This event records every hand. Enter the hands, or ask the organizer.")
        state = final.settled(game.rules)
        if not (game.finished or game.event.finished):
            write_final(change, game, final)
            receipt.sent_as = key[:64]
            return _signed(receipt, Sent.SAVED)
        if game.finished and (list(state.scores), state.winner) == (game.scores, game.winner):
            return _signed(receipt, Sent.ALREADY_THERE)
        receipt.sent_as = key[:64]
        return _signed(receipt, _leave_for_organizer(change, game, None, final.to_json()))


def _receipt(game: Game, key: str, content: object) -> Receipt:
    """The Back button can send an old key with a new result, so a request is its key and its content."""
    digest = digest_of(game, key, content)
    known = Receipt.objects.filter(key__in=[digest, digest_of(game, key, RECALLED)])
    return known.first() or Receipt(game=game, key=digest)


def digest_of(game: Game, key: str, content: object) -> str:
    return hashlib.sha256(json.dumps([game.pk, key, content], sort_keys=True).encode()).hexdigest()


def _signed(receipt: Receipt, sent: Sent) -> Sent:
    receipt.late = sent in (Sent.LATE, Sent.HELD)
    receipt.save()
    return sent


def _just_sent_by_another(row: RecordedHand, phone: str) -> bool:
    return (
        bool(phone and row.phone)
        and row.phone != phone
        and timezone.now() - row.recorded_at < TOO_SOON_FOR_ANOTHER
    )


def _leave_for_organizer(change: Change, game: Game, number: int | None, record: dict[str, Any]) -> Sent:
    waiting = game.late_results.filter(number=number, settled=False, set_aside=False)
    if not any(late.record == record for late in waiting):
        change.verb = Verb.SENT_LATE
        change.add(LateResult(game=game, number=number, record=record))
        change.relies_on(game.match.round)
    return Sent.LATE
