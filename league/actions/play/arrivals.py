"""Place a hand by when it was tapped, or hold it where another phone went on too."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum

from games.rules import Hand
from games.rules.merging import TICK, TOO_SOON_FOR_ANOTHER, alike
from league.actions.log.changes import Change
from league.actions.play.scoring import put_hand
from league.actions.steps.plans import keep_countdown
from league.models import Game, HeldHand, RecordedHand, Verb
from league.reports.play.held_hands import held_in


class Sent(Enum):
    SAVED = "saved"
    ALREADY_THERE = "already there"
    LATE = "late"
    HELD = "held"


@dataclass(frozen=True)
class Placed:
    """`at` is the time under which the hand was stored or held."""

    sent: Sent
    at: datetime | None = None


@dataclass(frozen=True)
class Arrival:
    """A hand whose page showed the game's hands up to `seen`. The rest of them are `unseen`."""

    hand: Hand
    phone: str
    tapped_at: datetime
    waited: bool
    more: int
    seen: RecordedHand | None
    unseen: list[RecordedHand]


def split_at(
    game: Game, rows: list[RecordedHand], seen: int
) -> tuple[RecordedHand | None, list[RecordedHand]]:
    """That row, and the hands after it. It may have been corrected, renumbered or undone since."""
    if last := next((row for row in rows if row.pk == seen), None):
        return last, rows[last.number :]
    last = game.hands.filter(pk=seen).first() if seen else None
    return last, [row for row in rows if last is None or row.recorded_at > last.recorded_at]


def missed_a_hand(sent: Arrival) -> bool:
    """A page without scripts can ask about the hand just played, but not about a longer gap."""
    return any(
        row.phone != sent.phone
        and (row != sent.unseen[-1] or sent.tapped_at - row.recorded_at >= TOO_SOON_FOR_ANOTHER)
        for row in sent.unseen
        if row.phone and sent.phone
    )


def place_by_time(change: Change, game: Game, number: int, rows: list[RecordedHand], sent: Arrival) -> Placed:
    # A phone that keeps no mark knows its own hands only by their numbers.
    theirs = [
        row for row in sent.unseen if row.phone != sent.phone or not (sent.phone or row.number < number)
    ]
    last = rows[-1] if rows else None
    may_be_last_again = (
        last
        and (last in theirs or (last.phone and last.phone != sent.phone))
        and abs(sent.tapped_at - last.recorded_at) < TOO_SOON_FOR_ANOTHER
        and alike(last.hand, sent.hand, game.rules)
    )
    if not (theirs or may_be_last_again or game.finished or game.event.finished):
        in_order = max(sent.tapped_at, last.recorded_at + TICK) if last else sent.tapped_at
        put_hand(change, game, len(rows) + 1, sent.hand, sent.phone, rows, in_order)
        return Placed(Sent.SAVED, in_order)
    if may_be_last_again and theirs == sent.unseen == [last] and _echoes(game, theirs[0], sent):
        return Placed(Sent.ALREADY_THERE)
    return _hold(change, game, sent)


def _echoes(game: Game, row: RecordedHand, sent: Arrival) -> bool:
    """It is all that this phone has, and was tapped just after the other phone's.

    One tapped before it may be a hand of its own, which the other phone went on from.
    """
    is_later = not sent.waited or sent.tapped_at - timedelta(seconds=1) >= row.recorded_at
    return is_later and not sent.more and not any(each.phone == sent.phone for each in held_in(game))


def _hold(change: Change, game: Game, sent: Arrival) -> Placed:
    """A phone's hands stay in its own order, however unevenly they travelled."""
    seen_until = sent.seen.recorded_at if sent.seen else None
    before = [
        seen_until,
        *(row.recorded_at for row in sent.unseen if row.phone == sent.phone),
        *(row.tapped_at for row in held_in(game) if row.phone == sent.phone),
    ]
    change.verb = Verb.SENT_LATE if game.finished or game.event.finished else Verb.HELD
    held = change.add(
        HeldHand(
            game=game,
            record=sent.hand.to_json(),
            phone=sent.phone,
            tapped_at=max([sent.tapped_at, *(moment + TICK for moment in before if moment)]),
            seen_until=seen_until,
            waited=sent.waited,
        )
    )
    change.relies_on(game.match.round)
    keep_countdown(game.event)
    return Placed(Sent.HELD, held.tapped_at)
