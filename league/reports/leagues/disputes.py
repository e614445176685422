"""The two captains' versions of a match card, where they differ."""

import copy
import hashlib
from dataclasses import dataclass, replace

from games.rules import Final
from league.models import Event, Fixture, Game
from league.reports.leagues.fixtures import FixtureLine, fixture_lines
from league.reports.leagues.match_cards import BARE, MatchCard, Results


def objections(card: MatchCard, side: int) -> dict[int, Final | None]:
    """Where that side's captain says otherwise than the card, which counts meanwhile."""
    own = (each for each in card.line.fixture.objections if each["side"] == side)
    said = {each["number"]: each["final"] and Final.from_json(each["final"]) for each in own}
    return {number: final for number, final in said.items() if final != card.results.get(number)}


def version(card: MatchCard, changes: Results) -> FixtureLine:
    """The match as it would be with those results. Nothing is saved."""
    line = card.line
    if not changes:
        return line
    fixture, match, bare = copy.copy(line.fixture), copy.copy(line.fixture.match), changes.get(BARE)
    fixture.match, match.score = match, list(bare.scores) if bare else None
    match.score_is_points, games = bool(bare) and line.stage.terms.on_points, []
    for number, final in sorted({**card.results, **changes}.items()):
        if number != BARE and not bare and (final or number <= match.length):
            stored = card.games.get(number)
            game = Game(match=match, number=number, scores=[0, 0], own_rules=stored and stored.own_rules)
            if final:
                game.scores, game.absent, game.finished = list(final.scores), list(final.absent), True
                game.winner = replace(final, reason="as typed").settled(game.rules).winner
            games.append(game)
    return replace(line, fixture=fixture, games=games)


@dataclass(frozen=True)
class Dispute:
    """Each is by side: what its captain would change."""

    card: MatchCard
    changes: tuple[Results, Results]

    @property
    def rows(self) -> list[tuple[str, list[str]]]:
        """Each result that differs, as each captain has it."""
        card = self.card
        numbers = {number for own in self.changes for number in own} | ({BARE} if card.line.bare else set())
        said = [{**card.results, **({BARE: None} if own else {}), **own} for own in self.changes]
        return [
            (card.title_of(number), [card.in_words(own.get(number)) for own in said])
            for number in sorted(numbers)
        ]

    @property
    def results(self) -> list[str]:
        return [version(self.card, own).result for own in self.changes]

    @property
    def digest(self) -> str:
        """What a ruling rests on."""
        return hashlib.sha256(repr((self.card.results, self.changes)).encode()).hexdigest()[:16]


def dispute_over(card: MatchCard) -> Dispute | None:
    if not card.line.fixture.objections:
        return None
    changes = objections(card, 0), objections(card, 1)
    return Dispute(card, changes) if any(changes) else None


def disputes(event: Event) -> list[FixtureLine]:
    lines = fixture_lines(Fixture.of(event).exclude(objections=[]).order_by("date", "id"))
    return [line for line in lines if dispute_over(MatchCard(line))]
