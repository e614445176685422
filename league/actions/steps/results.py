"""Write a game's result. These steps are shared by every action that scores."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.ranking.feats import euchres_by, loners_by
from games.refusal import Refusal
from games.rules import Final, GameState, Hand, ended_by_time, follow, play
from games.rules.game import ask_who_won, refuse_a_draw
from games.rules.scoring import dashed
from games.rules.wording import listed
from league.actions.log.changes import Change, row_key
from league.models import FinalScore, Game, RecordedHand, Stage
from league.models.base import LIVE


class Stamp(NamedTuple):
    """On which phone a hand was tapped, and when."""

    phone: str
    at: datetime


def stamps_of(rows: Sequence[RecordedHand]) -> list[Stamp]:
    return [Stamp(row.phone, row.recorded_at) for row in rows]


def store_result(change: Change, game: Game, just_written: list[Hand] | None = None) -> None:
    """Work out the game's score and counts again from its live hands or final score."""
    if just_written is None and (stored := game.final_score()):
        change.set(game, **_of_a_final(game, Final.from_json(stored.record)))
    else:
        hands = [row.hand for row in game.live_hands()] if just_written is None else just_written
        change.set(game, **_of_hands(game, hands))
    claim_result(change, game)


def _of_a_final(game: Game, final: Final) -> dict[str, object]:
    """The game's worked-out fields. A seat's counts go to whoever sat there last."""
    state, seats = final.settled(game.rules), game.live_seats() if final.loners or final.euchres else []
    last = {seat.number: seat for seat in seats}
    loners, euchres = (
        [by_seat[seat.number - 1] if last[seat.number] == seat else None for seat in seats if by_seat]
        for by_seat in (final.loners, final.euchres)
    )
    counts = {"hand_count": 0, "known_calls": 0, "loners": loners, "euchres": euchres}
    return _of_the_state(state) | counts | {"absent": list(final.absent), "withdrawn": final.withdrawn}


def _of_hands(game: Game, hands: Sequence[Hand]) -> dict[str, object]:
    """The game's worked-out fields. Each hand's feats go to whoever sat in the seat for it."""
    rules, state = game.rules, follow(hands, game.rules)
    time_called = game.time_called and bool(hands) and not state.finished
    state = ended_by_time(state) if time_called else state
    refuse_a_draw(state, rules)
    calls = {number: hand for number, hand in enumerate(hands, 1) if hand.maker and not hand.tally}
    seats, loners, euchres = game.live_seats() if calls else [], [], []
    for seat in seats:
        later = (
            each.from_hand for each in seats if each.number == seat.number and each.from_hand > seat.from_hand
        )
        until = min(later, default=len(hands) + 1)
        theirs = [hand for number, hand in calls.items() if seat.from_hand <= number < until]
        loners.append(loners_by(seat.number, theirs, rules.variant))
        euchres.append(euchres_by(seat.number, theirs, rules.variant))
    counts = {"hand_count": len(hands), "known_calls": len(calls), "loners": loners, "euchres": euchres}
    return _of_the_state(state) | counts | {"time_called": time_called, "absent": [], "withdrawn": False}


def _of_the_state(state: GameState) -> dict[str, object]:
    return {"scores": list(state.scores), "finished": state.finished, "winner": state.winner}


def claim_result(change: Change, game: Game) -> None:
    """Every change to a result builds on the one before, whichever fields it happens to alter."""
    change.writes.add(f"{row_key(game)}:result")
    change.relies_on(game, "set_aside")
    change.relies_on(game.match.round)
    change.relies_on(game.event, "stored_rules")


def write_hands(
    change: Change,
    game: Game,
    hands: Sequence[Hand],
    *,
    changed: int,
    stored: list[RecordedHand] | None = None,
    removed: int = 0,
    stamps: Sequence[Stamp] | None = None,
) -> None:
    """Make these the game's hands, where number `changed` is the one that was typed.

    `stored` are its live hands, if this change has read them already. The row of hand `removed` goes,
    even where the hand that moves up is just like it. Without `stamps`, hands keep theirs and new ones are
    tapped now.
    """
    if not stored and game.finished and game.final_score():
        raise Refusal("has_final", "This game has a final score instead of hands. Correct that, or undo it.")
    kept, state = _playable(game, hands, changed)
    if dropped := list(range(len(kept) + 1, len(hands) + 1)):
        consequence = ngettext(
            "Hand {numbers} will be set aside, not erased. Undo brings everything back.",
            "Hands {numbers} will be set aside, not erased. Undo brings everything back.",
            len(dropped),
        )
        change.by.must_confirm(
            _("This means that the game ended {score} at hand {number} of {total}.").format(
                score=dashed(state.scores), number=len(kept), total=len(hands)
            ),
            [consequence.format(numbers=listed(dropped))],
            _("Save the correction"),
        )
    stored = game.live_hands() if stored is None else stored
    stamps = stamps_of([row for row in stored if row.number != removed]) if stamps is None else stamps
    stamps = [*stamps, *[Stamp("", timezone.now())] * (len(kept) - len(stamps))]
    unchanged = {
        row.number
        for row, hand, stamp in zip(stored, kept, stamps, strict=False)
        if (row.hand, row.recorded_at) == (hand, stamp.at)
    } - {removed}
    if len(unchanged) == len(stored) == len(kept):
        return
    change.set_all((row, {"set_aside": True}) for row in stored if row.number not in unchanged)
    change.add_all(
        [
            RecordedHand(game=game, number=number, record=hand.to_json(), phone=mark, recorded_at=at)
            for number, (hand, (mark, at)) in enumerate(zip(kept, stamps, strict=False), 1)
            if number not in unchanged
        ]
    )
    store_result(change, game, kept)


def worked_out(game: Game, result: Final | Sequence[Hand]) -> dict[str, object]:
    """The fields of a new game that has this result."""
    if isinstance(result, Final):
        return {"time_called": result.by_time, **_of_a_final(game, result)}
    return _of_hands(game, result)


def _playable(game: Game, hands: Sequence[Hand], changed: int) -> tuple[list[Hand], GameState]:
    """The hands up to the end of the game."""
    rules, kept = game.rules, list[Hand]()
    state = GameState.opening(rules)
    said_to_win = hands[changed - 1].winner if 0 < changed <= len(hands) else None
    for number, hand in enumerate(hands, 1):
        if state.finished and number > changed:
            break
        try:
            after = play(state, hand, rules)
        except Refusal as refusal:
            if number == changed:
                raise
            raise Refusal(
                "later_hand", "Hand {number} would no longer fit: {cause}", number=number, cause=refusal
            ) from None
        if after.undecided:
            hand = replace(hand, winner=said_to_win)
            if (after := play(state, hand, rules)).undecided:
                raise ask_who_won()
        state = after
        kept.append(hand)
    return kept, state


def write_final(change: Change, game: Game, final: Final) -> None:
    write_finals(change, {game: final})


def stored_finals(games: Iterable[Game]) -> dict[int, FinalScore]:
    """By game id, for those that have one."""
    return {
        row.game_id: row
        for row in FinalScore.objects.filter(LIVE, game__in=[each.pk for each in games if each.finished])
    }


def write_finals(change: Change, finals: Mapping[Game, Final]) -> None:
    """Give each game that final score, in the same few queries however many there are."""
    stored, new, replaced = stored_finals(finals), {}, list[FinalScore | RecordedHand]()
    for game, final in finals.items():
        final.settled(game.rules)
        if game.pk in stored and Final.from_json(stored[game.pk].record) == final:
            continue
        if game.hand_count:
            _ask_before_replacing_hands(change, game, final)
            replaced += game.live_hands()
        replaced += filter(None, [stored.get(game.pk)])
        new[game] = final
        claim_result(change, game)
    change.set_all((row, {"set_aside": True}) for row in replaced)
    change.add_all([FinalScore(game=game, record=final.to_json()) for game, final in new.items()])
    change.set_all((game, worked_out(game, final)) for game, final in new.items())


def _ask_before_replacing_hands(change: Change, game: Game, final: Final) -> None:
    question = (
        _("{game}: replace the hands with a forfeit of {score}?")
        if final.absent
        else _("{game}: replace the hands with a final score of {score}?")
    )
    consequence = _("The hands recorded so far ({number}, making {score}) will be set aside, not erased.")
    change.by.must_confirm(
        question.format(game=game, score=dashed(final.scores)),
        [consequence.format(number=game.hand_count, score=dashed(game.scores))],
        _("Save the final score"),
    )


def forfeit_for_leavers(change: Change, stage: Stage) -> bool:
    """Nobody is left waiting for a side that has gone home. Says whether there was any such game.

    Where partners change, one player is not a side: a substitute can take the seat.
    """
    if stage.format.partners_change or stage.event.rules.variant.sides > 2:
        return False
    games = list(Game.in_stage(stage).filter(finished=False, seats__entry__left=True).distinct())
    absent = {game: [seat.number for seat in game.seats_at(1)[:2] if seat.entry.left] for game in games}
    score = stage.event.forfeit_score
    write_finals(change, {game: Final.forfeit(absent[game], 2, score, withdrawn=True) for game in games})
    return bool(games)


def settle_held_score(change: Change, game: Game) -> None:
    """What an organizer enters for a game answers the row of paper that waited for it."""
    for held in game.held_scores.filter(set_aside=False):
        change.set(held, set_aside=True)
