"""The two captains' versions of a match card, where they differ."""

import copy
import hashlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules import Final
from league.actors import IN_CHARGE
from league.models import Entry, Event, Fixture, Game
from league.reports.leagues.fixtures import FixtureLine, fixture_lines
from league.reports.leagues.match_cards import BARE, CardRights, MatchCard, Results
from league.reports.standings.brackets import decided


def objections(card: MatchCard, side: int) -> dict[int, Final | None]:
    """Where that side's captain says otherwise than the card, which counts meanwhile.

    Their whole version is stored, so it stays theirs whatever becomes of the card. An organizer who has
    entered a game since has ruled on that game, and on any bare score.
    """
    if not (own := [each for each in card.line.fixture.objections if each["side"] == side]):
        return {}
    ruled = {number for number, role in card.written_by.items() if role in IN_CHARGE}
    said = {each["number"]: each["final"] and Final.from_json(each["final"]) for each in own}
    return {
        number: final
        for number, final in said.items()
        if final != card.results.get(number) and not (ruled and number in (BARE, *ruled))
    }


def with_changes(card: MatchCard, changes: Results) -> Results:
    """Games take the place of the card's bare score."""
    return {**card.results, **({BARE: None} if changes else {}), **changes}


def own_objections(rights: CardRights) -> dict[int, Final | None]:
    return {} if rights.by.side is None else objections(rights.card, rights.by.side)


def own_results(rights: CardRights) -> Results:
    """What is in this actor's boxes. A captain who objects has their own version there."""
    return with_changes(rights.card, own_objections(rights))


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
    if line.stage.format.eliminates and not bare:
        _winner, needed = decided(match, line.pair, games, line.stage, card.best_of)
        games = [*games, Game(match=match, number=len(games) + 1, scores=[0, 0])][:needed]
    return replace(line, fixture=fixture, games=games)


class Version(NamedTuple):
    """One captain's card: its `rows` that differ from the other's, each a title and a score."""

    entry: Entry
    rows: list[tuple[str, str]]
    result: str


@dataclass(frozen=True)
class Dispute:
    """Each is by side: what its captain would change."""

    card: MatchCard
    changes: tuple[Results, Results]

    @property
    def versions(self) -> list[Version]:
        card = self.card
        numbers = {number for own in self.changes for number in own} | ({BARE} if card.line.bare else set())
        found = []
        for entry, own in zip(card.line.entries, self.changes, strict=True):
            said, line = with_changes(card, own), version(card, own)
            shown = [BARE] if said[BARE] else sorted(numbers - {BARE})
            rows = [(card.title_of(number), card.in_words(said.get(number))) for number in shown]
            so_far = _("Not over yet, at {score}.").format(score=line.score_in_words)
            found.append(Version(entry, rows, line.result or so_far))
        return found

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
