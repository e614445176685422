"""Enter and correct results."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Final, Hand
from games.rules.merging import in_turn
from league.actions.changing import changing, changing_game
from league.actions.log.changes import Change
from league.actions.play.finishing import finish, reopen
from league.actions.steps.corrections import closed_to_the_table
from league.actions.steps.results import (
    Stamp,
    settle_held_score,
    stamps_of,
    store_result,
    write_final,
    write_hands,
)
from league.actions.steps.runners import runner
from league.actors import Actor
from league.models import Event, Game, HeldHand, LateResult, RecordedHand, Verb
from league.reports.play.at_table import is_tables_own
from league.reports.play.games import scoreline
from league.shown import Shown


def put_hand(
    change: Change,
    game: Game,
    number: int,
    hand: Hand,
    phone: str = "",
    stored: list[RecordedHand] | None = None,
    tapped_at: datetime | None = None,
) -> None:
    """Add the next hand, or replace one."""
    stored = game.live_hands() if stored is None else stored
    hands = [row.hand for row in stored]
    if not 1 <= number <= len(hands) + 1:
        raise Refusal(
            "hand_number",
            "The game has changed: the next hand is now hand {next}. "
            "Check the hands so far, then save again.",
            next=len(hands) + 1,
        )
    change.verb = Verb.CORRECTED if number <= len(hands) else Verb.RECORDED
    change.about = {"hand": number}
    hands[number - 1 : number] = [hand]
    stamps = [*stamps_of(stored), Stamp(phone, tapped_at or timezone.now())]
    stamps[number - 1] = Stamp(phone, stamps[number - 1].at)
    write_hands(change, game, hands, changed=number, stored=stored, stamps=stamps)


def _hands_moved() -> Refusal:
    return Refusal("hands_moved", "The hands have changed since this page was opened. Check them again.")


def correct_hand(game: Game, number: int, hand: Hand, *, by: Actor, row_id: int) -> bool:
    """Replace hand `number`, whose row the page knew as `row_id`. Says whether anything changed."""
    with changing_game(game, by, Verb.CORRECTED) as change:
        rows = game.live_hands()
        there = next((row for row in rows if row.number == number), None)
        if row_id and not (there and (there.pk == row_id or there.hand == hand)):
            raise _hands_moved()
        put_hand(change, game, number, hand, stored=rows)
        return bool(change.writes)


def insert_hand(game: Game, before: int, hand: Hand, *, by: Actor) -> None:
    """Put in a hand that was missed, `before` the one with that row id.

    That row is replaced by one with the next number, so asking twice adds one hand.
    """
    with changing_game(game, by, Verb.INSERTED) as change:
        rows = game.live_hands()
        at = next((at for at, row in enumerate(rows) if row.pk == before), None)
        if at is None:
            raise _hands_moved()
        typed, stamps = [row.hand for row in rows], stamps_of(rows)
        typed.insert(at, hand)
        hands = [*typed[: at + 1], *in_turn(typed, game.rules)[at + 1 :]]
        words = _("Hand {number} has a dealer who would be out of turn. Its dealer will be left unrecorded.")
        by.must_confirm(
            _("Put this in as hand {number}?").format(number=at + 1),
            [words.format(number=place) for place, each in enumerate(hands) if each != typed[place]],
            _("Put it in"),
        )
        later = stamps[at].at
        earlier = stamps[at - 1].at if at else later - timedelta(minutes=4)
        stamps.insert(at, Stamp("", earlier + (later - earlier) / 2))
        change.about = {"hand": at + 1}
        write_hands(change, game, hands, changed=at + 1, stored=rows, removed=at + 1, stamps=stamps)


def record_hands(game: Game, hands: Sequence[Hand], *, by: Actor) -> None:
    """Several hands at once, as one step in the log."""
    with changing_game(game, by, Verb.RECORDED_HANDS) as change:
        every = [*(row.hand for row in game.live_hands()), *hands]
        write_hands(change, game, every, changed=len(every))


def remove_hand(game: Game, hand_id: int, *, by: Actor) -> bool:
    """The hand is named by its row, so that asking twice removes one. A table may remove only its last.

    Says whether the hand was still there.
    """
    with changing_game(game, by, Verb.REMOVED) as change:
        rows = game.live_hands()
        row = next((row for row in rows if row.pk == hand_id), None)
        if row is None:
            return False
        refuse_if_closed(game, by)
        if row != rows[-1] and not by.is_in_charge:
            raise Refusal("not_last", "Another hand has been saved since. Check the hands so far.")
        change.about = {"hand": row.number}
        for held in HeldHand.waiting().filter(game=game, takes_back=True, tapped_at=row.recorded_at):
            change.set(held, settled=True)
        write_hands(change, game, [each.hand for each in rows if each != row], changed=0, removed=row.number)
        return True


def refuse_if_closed(game: Game, by: Actor) -> None:
    """Only those in charge may change a game that is no longer its table's own."""
    if not (by.is_in_charge or is_tables_own(game)):
        raise closed_to_the_table()


def enter_final(game: Game, final: Final, *, by: Actor) -> None:
    """With a reason, a score that the rules can't produce is accepted anyway."""
    with changing_game(game, by, Verb.OVERRULED if final.reason else Verb.ENTERED_FINAL) as change:
        settle_held_score(change, game)
        write_final(change, game, final)


def forfeit(
    game: Game, absent: Collection[int], *, by: Actor, only_this_game: bool = False, shown: Shown
) -> None:
    """The `absent` sides lose by the club's score: in a knockout, every game left in the match."""
    with changing_game(game, by, Verb.FORFEITED) as change:
        variant = game.rules.variant
        if not absent or not set(absent) <= set(variant.side_numbers):
            raise Refusal("absent", "Tick the side that forfeits.")
        if game.final_score() and shown.differs("result", game.result_key):
            arrived = _("{game} has had a final score since you opened it: {score}.")
            by.must_confirm(
                _("Replace the score with a forfeit?"),
                [arrived.format(game=game, score=scoreline(game))],
                _("Record the forfeit"),
            )
        final = Final.forfeit(set(absent), variant.sides, game.event.forfeit_score)
        write_final(change, game, final)
        while not only_this_game and runner(change, game.stage).follow_results():
            following = Game.of(game.event).filter(match=game.match, finished=False).first()
            if following is None:
                break
            write_final(change, following, final)


def call_time(game: Game, *, by: Actor) -> bool:
    """The score stands. Says whether the game was still on."""
    with changing_game(game, by, Verb.CALLED_TIME) as change:
        if not game.begun:
            raise Refusal(
                "no_hands", "No hand is recorded yet. Enter a final score, marked as ended by time."
            )
        if not game.finished:
            change.set(game, time_called=True)
            store_result(change, game)
        return bool(change.writes)


def choose_first_dealer(game: Game, seat: int, *, by: Actor) -> None:
    """This only says whose deal it is. It is not written into any hand."""
    with changing_game(game, by, Verb.CHOSE_DEALER) as change:
        if seat not in game.rules.variant.seat_numbers:
            raise Refusal("seat", "Pick who dealt first.")
        refuse_if_closed(game, by)
        change.set(game, first_dealer=seat)
        change.relies_on(game.match.round)


def while_reopened(event: Event, by: Actor, settle: Callable[[], bool]) -> bool:
    """To `settle` what came too late, an organizer opens a finished event and finishes it again at once."""
    with changing(event, by, Verb.UNLOGGED, even_if_finished=by.is_in_charge):
        if not event.finished:
            return settle()
        reopen(event, by=by)
        was_waiting = settle()
        finish(event, by=by, again=True)
        return was_waiting


def settle_late_result(late: LateResult, *, accept: bool, by: Actor) -> None:
    if not late.settled:
        while_reopened(late.game.event, by, lambda: _settle(late, accept, by))


def _settle(late: LateResult, accept: bool, by: Actor) -> bool:
    with changing_game(late.game, by, Verb.DISMISSED_LATE) as change:
        late.refresh_from_db(fields=["settled", "set_aside"])
        if late.settled or late.set_aside:
            return False
        if accept and late.number:
            put_hand(change, late.game, late.number, Hand.from_json(late.record))
        elif accept:
            write_final(change, late.game, Final.from_json(late.record))
        if accept:
            change.verb = Verb.ACCEPTED_LATE
        change.set(late, settled=True)
        return True
