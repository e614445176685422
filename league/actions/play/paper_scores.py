"""Results typed in from paper, by someone whose eyes are not on the screen."""

from django.utils.translation import gettext as _

from games.rules import Final
from games.rules.scoring import dashed
from league.actions.changing import changing_game
from league.actions.steps.results import settle_held_score, write_final
from league.actors import FULL_CONSENT, Actor
from league.models import Game, HeldScore, Verb, Verdict
from league.models.base import LIVE
from league.reports.play.games import LAST_HAND, names_at, recorded_feats, scoreline, side_lines


def enter_from_paper(game: Game, final: Final, *, by: Actor) -> None:
    """Nothing that is recorded gives way unasked. Paper that only agrees with it changes nothing."""
    with changing_game(game, by, Verb.OVERRULED if final.reason else Verb.ENTERED_FINAL) as change:
        settle_held_score(change, game)
        winner, named = final.settled(game.rules).winner, game.with_names()
        recorded = recorded_feats(named)
        typed = {
            (feat, seat): count
            for feat, counts in (("loners", final.loners), ("euchres", final.euchres))
            for seat, count in enumerate(counts, 1)
            if count is not None
        }
        agrees = game.finished and (list(final.scores), winner) == (game.scores, game.winner)
        if agrees and typed == recorded:
            return
        losses = [] if agrees else _of_the_result(named, winner)
        losses += _of_the_counts(named, recorded, typed) + _of_the_hands(named)
        if agrees and game.absent:
            losses.append(_("It will no longer count as a forfeit."))
        question = _("Save {score} from the paper?").format(score=dashed(final.scores))
        by.must_confirm(question, losses, _("Save the final score"))
        # The hands were part of that question, so they are not asked about again.
        write_final(change.giving(FULL_CONSENT), game, final)


def hold_from_paper(game: Game, typed: dict[str, str], *, slipped: bool, by: Actor) -> None:
    """A row that can't be saved waits as it was typed, in the place of any earlier one."""
    with changing_game(game, by, Verb.HELD_SCORE, even_if_finished=True) as change:
        if not game.held_scores.filter(LIVE, typed=typed, slipped=slipped).exists():
            settle_held_score(change, game)
            change.add(HeldScore(game=game, typed=typed, slipped=slipped))
            change.relies_on(game.match.round)


def leave_out_held_score(game: Game, *, by: Actor) -> None:
    with changing_game(game, by, Verb.DROPPED_SCORE, even_if_finished=True) as change:
        settle_held_score(change, game)


def _of_the_result(game: Game, winner: int | None) -> list[str]:
    if not game.finished:
        return []
    losses = [_("This game already has a result: {scores}.").format(scores=scoreline(game))]
    if game.verdict == Verdict.DISPUTED:
        losses.append(_("The table disputes it, and saving settles the dispute."))
    if winner and winner != game.winner:
        losses.append(_("The win would go to {name}.").format(name=side_lines(game)[winner - 1].name))
    return losses


def _of_the_counts(
    game: Game, recorded: dict[tuple[str, int], int], typed: dict[tuple[str, int], int]
) -> list[str]:
    words = {
        "loners": _("{name}: loners would go from {old} to {new}."),
        "euchres": _("{name}: euchres would go from {old} to {new}."),
    }
    names = names_at(game, LAST_HAND)
    return [
        words[feat].format(name=names[seat - 1], old=count, new=typed.get((feat, seat), _("not counted")))
        for (feat, seat), count in recorded.items()
        if typed.get((feat, seat)) != count
    ]


def _of_the_hands(game: Game) -> list[str]:
    if not game.hand_count:
        return []
    words = _("The hands recorded so far ({number}, making {score}) will be set aside, not erased.")
    losses = [words.format(number=game.hand_count, score=dashed(game.scores))]
    stayed = game.seats_at(LAST_HAND)
    return losses + [
        _("{name} gave up their seat, so their loners and euchres go with the hands.").format(name=seat)
        for seat, loners, euchres in zip(game.live_seats(), game.loners, game.euchres, strict=False)
        if seat not in stayed and (loners or euchres)
    ]
