"""Write the results on a match card."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Final, Scores
from games.rules.scoring import dashed
from league.actions.leagues.card_edits import score_boxes
from league.actions.log.changes import Change
from league.actions.steps.bare_scores import write_bare_score
from league.actions.steps.results import store_result, stored_finals, write_finals
from league.actions.steps.runners import runner
from league.models import Game
from league.reports.leagues.disputes import version
from league.reports.leagues.fixtures import FixtureLine
from league.reports.leagues.match_cards import BARE, CardRights, MatchCard, Results


def write_results(change: Change, card: MatchCard, results: Results) -> None:
    line, games = card.line, {number: final for number, final in results.items() if number != BARE}
    if line.bare and (games or (BARE in results and not results[BARE])):
        lost = _("The match score of {score} gives way to the games.").format(score=dashed(line.bare))
        change.by.must_confirm(_("Save the card?"), [lost] * (BARE not in results), _("Save the card"))
        write_bare_score(change, card, None)
    _write_games(change, card, games | _no_longer_needed(change, card, games))
    if bare := results.get(BARE):
        card = MatchCard(line.with_games_read_again())
        _ask_about_bare_score(change, card, bare.scores)
        write_bare_score(change, card, bare.scores)
    _open_next_games(change, line)


def _no_longer_needed(change: Change, card: MatchCard, typed: Results) -> dict[int, None]:
    """The later games of a knockout match that these results decide without them."""
    needed = len(version(card, typed).games) if card.line.stage.format.eliminates else len(card.rows)
    rows = [row for row in card.rows[needed:] if row.final and row.number not in typed]
    if not CardRights(card, change.by).closed_games.isdisjoint(row.number for row in rows):
        raise _rests_on_it()
    words = _("{game}: {score} is set aside.")
    lines = [words.format(game=row.title, score=card.in_words(row.final)) for row in rows]
    change.by.must_confirm(_("The match is then decided sooner."), lines, _("Save the card"))
    return dict.fromkeys(row.number for row in rows)


def _rests_on_it() -> Refusal:
    return Refusal("closed", "A later result rests on this one. Ask the organizer to correct it.")


def _write_games(change: Change, card: MatchCard, typed: Results) -> None:
    """A later game of a series is opened by the results before it, so those are written first."""
    line, typed = card.line, dict(sorted(typed.items()))
    while True:
        games = {
            number: game for number, game in card.games.items() if number in typed and not game.set_aside
        }
        _write_open_games(change, {game: typed.pop(number) for number, game in sorted(games.items())})
        if not any(typed.values()):
            return
        _open_next_games(change, line)
        card, number = MatchCard(line.with_games_read_again()), min(each for each in typed if typed[each])
        if number not in card.games:
            raise Refusal(
                "extra_game",
                "Game {number} isn't needed yet, or at all. Check the games before it.",
                field=score_boxes(number)[0],
                number=number,
            )


def _write_open_games(change: Change, typed: Mapping[Game, Final | None]) -> None:
    """A corrected score keeps the loners and euchres that were counted beside it."""
    stored, finals = stored_finals(typed), {}
    for game, final in typed.items():
        if final:
            counts = Final.from_json(stored[game.pk].record) if game.pk in stored else final
            finals[game] = (
                final if final.absent else replace(final, loners=counts.loners, euchres=counts.euchres)
            )
            try:
                finals[game].settled(game.rules)
            except Refusal as refusal:
                refusal.field = score_boxes(game.number)[0]
                raise
        elif game.pk in stored:
            change.set(stored[game.pk], set_aside=True)
            store_result(change, game)
    write_finals(change, finals)
    change.set_all((game, {"verdict": ""}) for game in typed)


def _ask_about_bare_score(change: Change, card: MatchCard, score: Scores) -> None:
    line, length = card.line, card.line.fixture.match.length
    lines = [
        _("{game}: {score} is set aside.").format(game=card.title_of(game.number), score=dashed(game.scores))
        for game in line.games
        if game.begun
    ]
    if sum(score) < length and not line.stage.terms.on_points:
        lines.append(_("That makes {number} games of {length}.").format(number=sum(score), length=length))
    question = _("Save only the match score, {score}?").format(score=dashed(score))
    change.by.must_confirm(question, lines, _("Save the card"))


def _open_next_games(change: Change, line: FixtureLine) -> None:
    """A captain can't agree to void other matches."""
    runner(change, line.stage).follow_results(None if change.by.is_in_charge else _rests_on_it())
