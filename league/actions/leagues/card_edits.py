"""What was typed on a match card, and the slips in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from games.refusal import Refusal
from games.rules import Final
from games.rules.scoring import dashed
from league.names import name_key
from league.reports.leagues.disputes import own_objections, version
from league.reports.leagues.match_cards import BARE, CardRights, MatchCard, Position

Value = TypeVar("Value")


@dataclass(frozen=True)
class Edit(Generic[Value]):
    """What the page showed, and what was in the box when it was sent."""

    shown: Value
    typed: Value


@dataclass(frozen=True)
class CardEdits:
    """Only what differs from the page is saved, so that two at one card don't undo each other.

    `results` are by game number, or `BARE`. `from_games` has the first game of a player who replaces another.
    """

    names: Mapping[Position, Edit[str]] = field(default_factory=dict)
    results: Mapping[int, Edit[Final | None]] = field(default_factory=dict)
    from_games: Mapping[Position, int] = field(default_factory=dict)
    explained: Sequence[tuple[str, str]] = ()

    def new_names(self, card: MatchCard) -> dict[Position, str]:
        """Without those that are stored already, so that a card sent twice counts once."""
        stored = card.names
        return {
            at: edit.typed
            for at, edit in self.names.items()
            if at in stored and edit.typed != edit.shown and name_key(edit.typed) != name_key(stored[at])
        }

    @property
    def typed_results(self) -> dict[int, Final | None]:
        return {number: edit.typed for number, edit in self.results.items() if edit.typed != edit.shown}

    def _said(self, rights: CardRights) -> dict[int, Final | None]:
        """What was typed, with a captain's own bare score if they left it beside new games."""
        typed, own = self.typed_results, own_objections(rights).get(BARE)
        return {BARE: own} | typed if own and typed else typed

    def total(self, rights: CardRights) -> Final | None:
        """A bare score that only adds up the games: they came with it, or they make it."""
        card, typed = rights.card, self._said(rights)
        if not (bare := typed.get(BARE)):
            return None
        own = {number: final for number, final in (own_objections(rights) | typed).items() if number != BARE}
        games = {**card.results, **own}
        if not all(games.get(number) for number in range(1, card.line.fixture.match.length + 1)):
            return None
        return bare if any(own.values()) or card.line.score == list(bare.scores) else None

    def new_results(self, rights: CardRights) -> dict[int, Final | None]:
        """Where the sender differs from the card, with what they objected before and haven't retyped."""
        before, typed, stored = own_objections(rights), self._said(rights), rights.card.results
        if self.total(rights):
            before.pop(BARE, None)
            del typed[BARE]
        elif bare := typed.get(BARE):
            # It takes the place of any games beside it, also where it is on the card already.
            before, typed = {}, {} if bare == stored[BARE] else typed
        return {n: final for n, final in sorted((before | typed).items()) if final != stored.get(n)}

    def vouched_for(self, card: MatchCard) -> set[int]:
        """The stored results that the sender had in their boxes, unless they came only to change a name."""
        is_naming = any(edit.typed != edit.shown for edit in self.names.values())
        return {
            number
            for number, edit in self.results.items()
            if edit.typed
            and edit.typed == card.results.get(number)
            and not (is_naming and edit.typed == edit.shown)
        }


def name_box(position: Position) -> str:
    return "name_{}_{}_{}".format(*position)


def from_box(position: Position) -> str:
    return "from_{}_{}_{}".format(*position)


def score_boxes(number: int) -> list[str]:
    return [f"bare_{side}" if number == BARE else f"game_{number}_{side}" for side in (0, 1)]


def card_is_closed() -> Refusal:
    return Refusal("closed", "This card is settled. Ask the organizer to correct it.")


def slips(rights: CardRights, edits: CardEdits) -> list[Refusal]:
    """All that can be told before anything is written. Each names its box."""
    card = rights.card
    names, results = edits.new_names(card), edits.new_results(rights)
    if rights.is_settled and (names or results):
        return [card_is_closed()]
    if rights.is_closed and (names or results):
        return [
            Refusal("signed", "A captain has signed this card. The captains or the organizer can correct it.")
        ]
    found = list(_in_the_names(rights, edits, names))
    for number, final in sorted(results.items(), key=lambda each: each[0] == BARE):
        try:
            if number != BARE:
                _check_game(rights, number, final)
            elif (
                final
                and BARE in edits.typed_results
                and not any((each.field or "").startswith("game") for each in found)
            ):
                _check_bare_score(rights, final)
        except Refusal as refusal:
            refusal.field = score_boxes(number)[0]
            found.append(refusal)
    total = None if any((each.field or "").startswith("game") for each in found) else edits.total(rights)
    if total and list(total.scores) != (played := version(card, results)).score:
        found.append(
            Refusal(
                "total",
                "The games make {score}. Correct a game, or empty these boxes.",
                field=score_boxes(BARE)[0],
                score=played.score_in_words,
            )
        )
    return found


def _in_the_names(rights: CardRights, edits: CardEdits, names: Mapping[Position, str]) -> Iterator[Refusal]:
    card, results = rights.card, {**rights.card.results, **edits.new_results(rights)}
    keys = [name_key(name) for name in {**card.names, **names}.values()]
    for at, name in names.items():
        seats = card.seats[at]
        was = next((seat.player for seat in reversed(seats.values()) if seat.player), None)
        has_played = any((final := results.get(number)) and not final.absent for number in seats)
        if rights.by.side not in (None, at[0]):
            yield Refusal("line_up", "Each captain names their own side.")
        elif name and keys.count(name_key(name)) > 1:
            yield Refusal(
                "twice", "{name} is in the line-ups twice. Check the names.", field=name_box(at), name=name
            )
        elif was and has_played and len(seats) > 1 and edits.from_games.get(at) not in seats:
            yield Refusal(
                "from_game",
                "Say when this player took over from {name}. To mend a spelling, choose the start.",
                field=from_box(at),
                name=was.name,
            )


def _check_game(rights: CardRights, number: int, final: Final | None) -> None:
    card, game = rights.card, rights.card.games.get(number)
    if number in rights.closed_games:
        raise Refusal(
            "closed",
            "This game is settled: {result}. Ask the organizer to correct it.",
            result=card.in_words(card.results[number]),
        )
    if game and game.hand_count and game.finished and not (final and rights.by.is_in_charge):
        raise Refusal("hands", "This game was scored hand by hand. Correct it there.")
    if final:
        final.settled((game or card.games[min(card.games)]).rules)


def _check_bare_score(rights: CardRights, bare: Final) -> None:
    card, score = rights.card, bare.scores
    line, length = card.line, card.line.fixture.match.length
    if not card.takes_a_bare_score:
        raise Refusal("bare", "This match needs its games.")
    if not rights.by.is_in_charge and (
        rights.closed_games
        or (rights.contested and not (line.bare or own_objections(rights).get(BARE)))
        or any(game.hand_count for game in line.games)
    ):
        raise Refusal(
            "bare", "Some games of this match are on the card. Fill in or correct the games instead."
        )
    if not line.stage.terms.on_points and not (min(score) >= 0 and 0 < sum(score) <= length):
        raise Refusal(
            "bare",
            "A match has {length} games, so it can't end {score}. Check it.",
            length=length,
            score=dashed(score),
        )
    if score[0] == score[1] and not line.stage.format.allows_draws:
        raise Refusal("bare", "A knockout match needs a winner. Fill in its games.")
