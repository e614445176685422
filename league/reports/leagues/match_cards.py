"""One match on one card: both line-ups, every game, and who has agreed to it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from league.actors import Actor
from league.models import ActorRole, Entry, Game, LogEntry, Player, Seat
from league.reports.leagues.fixtures import FixtureLine
from league.reports.play.games import names_at, with_seats
from league.reports.standings.brackets import best_of

Position = tuple[int, int, int]
"""A side, one of its pairs and one of that pair's players, each from 0."""


@dataclass(frozen=True)
class CardRow:
    """Later games of a series have no `game` until they are needed. `labels` name its sides.

    A deciding game belongs to no `pairs` of the line-ups.
    """

    number: int
    game: Game | None
    pairs: tuple[int, int] | None
    labels: tuple[str, str]

    @property
    def scores(self) -> tuple[int, ...] | None:
        game = self.game
        return tuple(game.scores) if game and game.finished and not game.set_aside else None


@dataclass(frozen=True)
class MatchCard:
    line: FixtureLine

    @cached_property
    def games(self) -> dict[int, Game]:
        """By number. Those that gave way to a bare score still hold the line-ups."""
        match = self.line.fixture.match
        games = with_seats(Game.objects.filter(match=match).order_by("-set_aside", "id"))
        is_bare, found = match.score is not None, {}
        for game in games:
            if not game.set_aside or (is_bare and game.number <= match.length):
                game.match, found[game.number] = match, game
        return found

    @cached_property
    def rows(self) -> list[CardRow]:
        stage, match = self.line.stage, self.line.fixture.match
        order = stage.schedule.terms.order_of_play(stage.schedule.games) if stage.format.takes_squads else []
        series = [best_of(slot, stage.options) for slot in stage.slots() if slot.key == match.slot]
        rows = []
        for number in range(1, max([*self.games, *series]) + 1):
            pairs = order[number - 1] if number <= len(order) else None if order else (0, 0)
            game = self.games.get(number)
            rows.append(
                CardRow(number, game, pairs, (self._label(game, pairs, 0), self._label(game, pairs, 1)))
            )
        return rows

    def _label(self, game: Game | None, pairs: tuple[int, int] | None, side: int) -> str:
        if self.line.others and game:
            return " & ".join(names_at(game, 1)[side::2])
        name = self.line.entries[side].name
        return (
            _("{name}, pair {number}").format(name=name, number=pairs[side] + 1)
            if pairs and self.pairs > 1
            else name
        )

    @property
    def pairs(self) -> int:
        return self.line.stage.schedule.terms.pairs if self.line.stage.format.takes_squads else 1

    @cached_property
    def seats(self) -> dict[Position, list[Seat]]:
        """Each place in the line-ups, with its seat in every game. Players who enter alone have none."""
        found: dict[Position, list[Seat]] = {}
        for row in self.rows if self.line.home.partnership_id else ():
            if row.game and row.pairs:
                for seat in row.game.seats_at(1):
                    member, side = divmod(seat.number - 1, 2)
                    found.setdefault((side, row.pairs[side], member), []).append(seat)
        return dict(sorted(found.items()))

    @property
    def line_ups(self) -> dict[Position, Player | None]:
        return {position: seats[0].player for position, seats in self.seats.items()}

    def pairs_of(self, side: int) -> list[str]:
        """As far as they are named."""
        return [
            " & ".join(
                str(player) for at, player in self.line_ups.items() if player and at[:2] == (side, pair)
            )
            for pair in range(self.pairs)
        ]

    @property
    def named_pairs(self) -> list[tuple[str, str]]:
        return list(zip(self.pairs_of(0), self.pairs_of(1), strict=True))

    @property
    def takes_a_bare_score(self) -> bool:
        """Not in a series, which needs its games, nor where it would leave the league points unknown."""
        stage = self.line.stage
        terms = stage.schedule.terms
        has_sides = not stage.format.partners_change
        return has_sides and self.line.fixture.match.length > 1 and not (terms.on_points and terms.game)

    @cached_property
    def closed_games(self) -> set[int]:
        """The numbers of those that only an organizer may change: forfeits, and their own results."""
        steps = LogEntry.objects.filter(
            game__match=self.line.fixture.match, undone=False, role=ActorRole.ORGANIZER
        )
        theirs = set(steps.values_list("game", flat=True))
        return {
            game.number for game in self.line.games if game.finished and (game.absent or game.pk in theirs)
        }


def result_digest(line: FixtureLine) -> str:
    """What a captain signs. It names no row, so it is the same after a restore."""
    result = (line.fixture.match.score, [(game.number, game.scores) for game in line.games if game.finished])
    return hashlib.sha256(repr(result).encode()).hexdigest()[:16]


def is_agreed(line: FixtureLine) -> bool:
    """Both have signed, or the organizer has. A later correction by the organizer leaves it so."""
    return line.is_in and line.fixture.signed_home == line.fixture.signed_away != ""


def awaited_side(line: FixtureLine) -> Entry | None:
    """Whose captain has still to confirm the card that the other has sent."""
    signed = [each == result_digest(line) for each in (line.fixture.signed_home, line.fixture.signed_away)]
    return line.entries[signed.index(False)] if line.is_in and sum(signed) == 1 else None


@dataclass(frozen=True)
class CardRights:
    """What one actor may do on a card. Its page and its action both ask this."""

    card: MatchCard
    by: Actor

    @cached_property
    def is_over(self) -> bool:
        """Nothing can change, not even the line-ups."""
        line = self.card.line
        return line.event.finished or not (self.by.is_in_charge or line.stage == line.event.stages.current())

    @property
    def is_settled(self) -> bool:
        """No score can change."""
        return self.is_over or (is_agreed(self.card.line) and not self.by.is_in_charge)

    @property
    def closed_games(self) -> set[int]:
        if self.is_settled:
            return {row.number for row in self.card.rows}
        return set() if self.by.is_in_charge else self.card.closed_games

    @property
    def may_agree(self) -> bool:
        line, side = self.card.line, self.by.side
        if not line.is_in or is_agreed(line) or line.event.finished:
            return False
        if side is None:
            return self.by.is_in_charge and bool(awaited_side(line))
        return (line.fixture.signed_home, line.fixture.signed_away)[side] != result_digest(line)
