"""Save a whole match at once, and agree to it."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules import Final, Scores
from games.rules.scoring import dashed
from league.actions.changing import changing_club
from league.actions.club.players import add_players
from league.actions.leagues.fixtures import changing_match
from league.actions.log.changes import Change, row_key
from league.actions.steps.bare_scores import write_bare_score
from league.actions.steps.corrections import ask_about_later_seats
from league.actions.steps.results import store_result, stored_finals, write_finals
from league.actions.steps.runners import runner
from league.actors import Actor
from league.models import ActorRole, Fixture, Game, Partnership, Player, Verb
from league.names import name_key
from league.reports.club.roster import players_by_key
from league.reports.leagues.fixtures import FixtureLine
from league.reports.leagues.match_cards import (
    CardRights,
    MatchCard,
    Position,
    awaited_side,
    is_agreed,
    result_digest,
)
from league.reports.play.later_seats import seating_basis

Value = TypeVar("Value")
SIGNATURES = ("signed_home", "signed_away")


@dataclass(frozen=True)
class Edit(Generic[Value]):
    """What the page showed, and what was typed over it."""

    shown: Value
    typed: Value


@dataclass(frozen=True)
class CardEdits:
    """Only what was changed, so that two at one card don't undo each other. `games` are by number."""

    names: Mapping[Position, Edit[str]] = field(default_factory=dict)
    games: Mapping[int, Edit[Scores | None]] = field(default_factory=dict)
    bare: Edit[Scores | None] | None = None


def _closed() -> Refusal:
    return Refusal("closed", "This card is settled. Ask the organizer to correct it.")


def save_match_card(fixture: Fixture, edits: CardEdits, *, by: Actor) -> None:
    """A captain who changes the result signs it, and the other must confirm. An organizer settles it."""
    event = fixture.match.round.stage.event
    with (
        changing_club(event.club) if edits.names else nullcontext(),
        changing_match(fixture, by, Verb.SAVED_MATCH_CARD) as (change, line),
    ):
        card = MatchCard(line)
        edits = _without_what_is_stored(card, edits)
        changes_result = bool(edits.games or edits.bare)
        if not (changes_result or edits.names):
            return
        rights, seating = CardRights(card, by), seating_basis(event)
        if (
            rights.is_over
            or (rights.is_settled and changes_result)
            or rights.closed_games & edits.games.keys()
        ):
            raise _closed()
        if by.role == ActorRole.MATCH_LINK and changes_result and awaited_side(line):
            raise Refusal(
                "signed", "A captain has signed this card. The captains or the organizer can correct it."
            )
        _ask_about_others_changes(card, edits, by)
        _name_players(change, card, edits.names, by)
        if edits.bare and not edits.bare.typed:
            write_bare_score(change, card, None)
        elif edits.games and line.fixture.match.score is not None:
            lost = _("The match score of {score} gives way to the games.").format(
                score=dashed(line.fixture.match.score)
            )
            by.must_confirm(_("Save the card?"), [lost], _("Save the card"))
            write_bare_score(change, card, None)
        _write_games(change, card, {number: edit.typed for number, edit in edits.games.items()})
        if edits.bare and edits.bare.typed:
            card = MatchCard(line.with_games_read_again())
            if any(edit.typed for edit in edits.games.values()) and card.line.is_in:
                _check_the_total(card.line, edits.bare.typed)
            else:
                _check_bare_score(card, edits.bare.typed, by)
                write_bare_score(change, card, edits.bare.typed)
        _open_next_games(change, line)
        if changes_result:
            _sign(change, line.with_games_read_again(), by)
        ask_about_later_seats(change, seating)


def _without_what_is_stored(card: MatchCard, edits: CardEdits) -> CardEdits:
    """Drop the edits that are stored already, so that a card sent twice counts once."""
    names, scores = _names(card), {row.number: row.scores for row in card.rows}
    return CardEdits(
        {
            at: edit
            for at, edit in edits.names.items()
            if at in names and name_key(edit.typed) != name_key(names[at])
        },
        {number: edit for number, edit in edits.games.items() if edit.typed != scores.get(number)},
        edits.bare if edits.bare and edits.bare.typed != card.line.bare else None,
    )


def _names(card: MatchCard) -> dict[Position, str]:
    return {at: player.name if player else "" for at, player in card.line_ups.items()}


def _ask_about_others_changes(card: MatchCard, edits: CardEdits, by: Actor) -> None:
    def shown(scores: Scores | None) -> str:
        return dashed(scores) if scores else _("nothing")

    names, scores = _names(card), {row.number: row.scores for row in card.rows}
    changed = [
        (_("Game {number}").format(number=number), shown(scores.get(number)), shown(edit.typed))
        for number, edit in edits.games.items()
        if edit.shown != scores.get(number)
    ]
    changed += [
        (card.line.entries[at[0]].name, names[at] or _("nothing"), edit.typed or _("nothing"))
        for at, edit in edits.names.items()
        if edit.shown != names[at]
    ]
    if edits.bare and edits.bare.shown != card.line.bare:
        changed.append((_("The match"), shown(card.line.bare), shown(edits.bare.typed)))
    lines = [
        _("{what}: {now} would become {typed}.").format(what=what, now=now, typed=typed)
        for what, now, typed in changed
    ]
    by.must_confirm(_("Someone else has changed this card since you opened it."), lines, _("Save mine"))


def _name_players(change: Change, card: MatchCard, names: Mapping[Position, Edit[str]], by: Actor) -> None:
    line, club = card.line, change.event.club
    typed = {at: edit.typed for at, edit in names.items() if edit.typed}
    if any(by.side not in (None, side) for side, _pair, _member in names):
        raise Refusal("line_up", "Each captain names their own side.")
    known = players_by_key(club, map(name_key, typed.values()))
    strangers = [
        note
        for at, name in typed.items()
        if (note := _stand_in(line, at[0], name, known.get(name_key(name))))
    ]
    if missing := [name for name in typed.values() if getattr(known.get(name_key(name)), "retired", True)]:
        known |= zip(map(name_key, missing), add_players(club, missing), strict=True)
    players = {at: known[name_key(name)] for at, name in typed.items()}
    in_order = [
        player for at, named in card.line_ups.items() if (player := players.get(at) if at in names else named)
    ]
    change.set_all(
        (seat, {"player_id": players[at].pk if at in players else None})
        for at in names
        for seat in card.seats[at]
    )
    in_games = [[seat.player_id for seat in game.seats_at(1)] for game in card.games.values()]
    in_games.append([player.pk for player in in_order])
    for ids in in_games:
        if twice := next((player for player in players.values() if ids.count(player.pk) > 1), None):
            raise Refusal("twice", "{name} is in the line-ups twice. Check the names.", name=twice.name)
    change.by.must_confirm(_("Are these the stand-ins?"), strangers, _("Save the card"))


def _stand_in(line: FixtureLine, side: int, name: str, player: Player | None) -> str:
    if player is None:
        return _("{name} is new to the club. Check the spelling.").format(name=name)
    if player in line.entries[side].players:
        return ""
    playing = line.event.entries.filter(set_aside=False).values("partnership")
    if lender := Partnership.objects.filter(pk__in=playing, members=player).first():
        return _("{name} is borrowed from {team}.").format(name=player.name, team=lender.name)
    return ""


def _write_games(change: Change, card: MatchCard, typed: Mapping[int, Scores | None]) -> None:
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
                field=f"game_{number}_0",
                number=number,
            )


def _write_open_games(change: Change, typed: Mapping[Game, Scores | None]) -> None:
    stored, finals = stored_finals(typed), {}
    for game, scores in typed.items():
        try:
            if game.hand_count and game.finished and not (scores and change.by.is_in_charge):
                raise Refusal("hands", "This game was scored hand by hand. Correct it there.")
            if scores:
                counts = Final.from_json(stored[game.pk].record) if game.pk in stored else Final(())
                finals[game] = Final(scores, loners=counts.loners, euchres=counts.euchres)
                finals[game].settled(game.rules)
            elif game.pk in stored:
                change.set(stored[game.pk], set_aside=True)
                store_result(change, game)
        except Refusal as refusal:
            refusal.field = f"game_{game.number}_0"
            raise
    write_finals(change, finals)


def _check_the_total(line: FixtureLine, total: Scores) -> None:
    if list(total) != line.score:
        raise Refusal(
            "total",
            "The games make {score}. Correct a game, or empty these boxes.",
            field="bare_0",
            score=line.score_in_words,
        )


def _check_bare_score(card: MatchCard, score: Scores, by: Actor) -> None:
    line, length = card.line, card.line.fixture.match.length
    in_games = not line.stage.schedule.terms.on_points
    if not card.takes_a_bare_score:
        raise Refusal("bare", "This match needs its games.")
    if not by.is_in_charge and (card.closed_games or any(game.hand_count for game in line.games)):
        raise Refusal("bare", "Some games of this match are settled. Fill in the others.", field="bare_0")
    if in_games and not (min(score) >= 0 and 0 < sum(score) <= length):
        raise Refusal(
            "bare",
            "A match has {length} games, so it can't end {score}. Check it.",
            field="bare_0",
            length=length,
            score=dashed(score),
        )
    if score[0] == score[1] and not line.stage.format.allows_draws:
        raise Refusal("bare", "A knockout match needs a winner. Fill in its games.", field="bare_0")
    lines = [
        _("{game}: {score} is set aside.").format(
            game=_("Game {number}").format(number=game.number), score=dashed(game.scores)
        )
        for game in line.games
        if game.begun
    ]
    if in_games and sum(score) < length:
        lines.append(_("That makes {number} games of {length}.").format(number=sum(score), length=length))
    by.must_confirm(
        _("Save only the match score, {score}?").format(score=dashed(score)), lines, _("Save the card")
    )


def _open_next_games(change: Change, line: FixtureLine) -> None:
    """A captain can't agree to void other matches."""
    runner(change, line.stage).follow_results(None if change.by.is_in_charge else _closed())


def _signatures_of(by: Actor) -> list[str]:
    return [name for side, name in enumerate(SIGNATURES) if by.is_in_charge or by.side == side]


def _sign(change: Change, line: FixtureLine, by: Actor) -> None:
    digest = result_digest(line) if line.is_in else ""
    change.set(line.fixture, **dict.fromkeys(SIGNATURES, "") | dict.fromkeys(_signatures_of(by), digest))


def confirm_match_card(fixture: Fixture, shown: str, *, by: Actor) -> None:
    """`shown` is the digest of the result that was on the page. An organizer signs for both."""
    with changing_match(fixture, by, Verb.SIGNED_MATCH_CARD) as (change, line):
        if not line.is_in or shown != result_digest(line):
            raise Refusal("changed", "The card has changed since you opened it. Check it again.")
        if not is_agreed(line):
            change.set(line.fixture, **dict.fromkeys(_signatures_of(by), shown))
            change.reads.update(
                [f"{row_key(fixture.match)}:score", *(f"{row_key(game)}:result" for game in line.games)]
            )
