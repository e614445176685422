"""One match on one card: both line-ups, every game, and who has agreed to it."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Final
from games.rules.scoring import dashed
from games.rules.wording import listed
from league.actors import CAPTAINS, IN_CHARGE, Actor
from league.models import ActorRole, Entry, Game, LogEntry, Player, Seat, Verb
from league.reports.leagues.fixtures import FixtureLine
from league.reports.play.games import names_at, with_seats
from league.reports.standings.brackets import best_of

Position = tuple[int, int, int]
"""A side, one of its pairs and one of that pair's players, each from 0."""
CARD_VERBS = (Verb.SAVED_MATCH_CARD, Verb.DISPUTED_MATCH_CARD, Verb.RULED, Verb.FORFEITED_MATCH)
BARE = 0
"""Among a card's results, the number of the match's bare score."""
Results = Mapping[int, Final | None]
"""By game number. None is no result."""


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
    def final(self) -> Final | None:
        """Its result, as far as a card tells it."""
        game = self.game
        if not game or not game.finished or game.set_aside:
            return None
        return Final(tuple(game.scores), game.time_called, absent=tuple(game.absent))

    @property
    def title(self) -> str:
        return _("Game {number}").format(number=self.number) if self.pairs else _("Deciding game")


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
    def best_of(self) -> int:
        """The most games in a knockout's series."""
        stage, slot = self.line.stage, self.line.fixture.match.slot
        return next((best_of(each, stage.options) for each in stage.slots() if each.key == slot), 1)

    @cached_property
    def rows(self) -> list[CardRow]:
        stage = self.line.stage
        order = stage.terms.order_of_play(stage.schedule.games) if stage.format.takes_squads else []
        # A captain's version may need a decider where the card doesn't.
        rows, spare = [], bool(order and stage.format.eliminates and self.line.fixture.objections)
        for number in range(1, max([*self.games, self.best_of, (len(order) + 1) * spare]) + 1):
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
        return self.line.stage.terms.pairs if self.line.stage.format.takes_squads else 1

    @cached_property
    def results(self) -> Results:
        bare = self.line.bare
        return {BARE: Final(bare) if bare else None} | {row.number: row.final for row in self.rows}

    @property
    def digest(self) -> str:
        """Of all that its page shows of the results, forfeits included."""
        return hashlib.sha256(repr([each for each in self.results.items() if each[1]]).encode()).hexdigest()[
            :16
        ]

    def title_of(self, number: int) -> str:
        rows = (row.title for row in self.rows if row.number == number)
        return _("The match") if number == BARE else next(rows, _("Game {number}").format(number=number))

    def in_words(self, final: Final | None) -> str:
        if final is None:
            return _("nothing")
        if final.absent:
            names = [self.line.entries[side - 1].name for side in final.absent if not self.line.others]
            return _("a forfeit by {names}").format(names=listed(names)) if names else _("Forfeit").lower()
        return (
            _("{score} on time").format(score=dashed(final.scores)) if final.by_time else dashed(final.scores)
        )

    @property
    def needs_a_decider(self) -> bool:
        last = self.rows[-1]
        return bool(last.game) and last.pairs is None and last.final is None

    @cached_property
    def seats(self) -> dict[Position, dict[int, Seat]]:
        """Each place in the line-ups, with its seat by game number. Players who enter alone have none."""
        found: dict[Position, dict[int, Seat]] = {}
        for row in self.rows if self.line.home.partnership_id else ():
            if row.game and row.pairs:
                for seat in row.game.seats_at(1):
                    member, side = divmod(seat.number - 1, 2)
                    found.setdefault((side, row.pairs[side], member), {})[row.number] = seat
        return dict(sorted(found.items()))

    @property
    def line_ups(self) -> dict[Position, Player | None]:
        """Whoever is in each place for its last game."""
        return {position: seats[max(seats)].player for position, seats in self.seats.items()}

    @property
    def names(self) -> dict[Position, str]:
        return {at: player.name if player else "" for at, player in self.line_ups.items()}

    def replaced_at(self, position: Position) -> str:
        """Who had that place in its earlier games, in words."""
        games, last = defaultdict(list), self.line_ups[position]
        for number, seat in self.seats[position].items():
            if seat.player not in (None, last):
                games[seat.player].append(number)
        return " ".join(
            ngettext("{name} played game {numbers}.", "{name} played games {numbers}.", len(numbers)).format(
                name=player, numbers=listed(numbers)
            )
            for player, numbers in games.items()
        )

    def pairs_of(self, side: int) -> list[str]:
        """As far as they are named. A stand-in follows whoever they replaced."""
        places = {
            at: " / ".join(map(str, dict.fromkeys(seat.player for seat in seats.values() if seat.player)))
            for at, seats in self.seats.items()
        }
        return [
            " & ".join(names for at, names in places.items() if names and at[:2] == (side, pair))
            for pair in range(self.pairs)
        ]

    @property
    def named_pairs(self) -> list[tuple[str, str]]:
        return list(zip(self.pairs_of(0), self.pairs_of(1), strict=True))

    @property
    def takes_a_bare_score(self) -> bool:
        """Not in a series, which needs its games, nor where it would leave the league points unknown."""
        stage = self.line.stage
        terms = stage.terms
        has_sides = not stage.format.partners_change
        return has_sides and self.line.fixture.match.length > 1 and not (terms.on_points and terms.game)

    @cached_property
    def written_by(self) -> dict[int, str]:
        """By number, for the games that are over: the role of whoever last entered or confirmed the result.

        A forfeit that no step of this match made is the organizer's.
        """
        line = self.line
        steps = line.event.log.filter(
            Q(game__match=line.fixture.match) | Q(verb__in=CARD_VERBS, about__entries=list(line.pair)),
            undone=False,
        )
        rows = list(steps.exclude(verb__in=(*LogEntry.UNDOING, Verb.SENT_LATE)).values_list("role", "writes"))
        return {
            game.number: ActorRole.ORGANIZER
            if game.withdrawn
            else next(
                (role for role, writes in rows if f"game:{game.pk}:result" in writes),
                ActorRole.ORGANIZER if game.absent else "",
            )
            for game in line.games
            if game.finished
        }


def result_digest(line: FixtureLine) -> str:
    """What a captain signs. It names no row, so it is the same after a restore."""
    result = (line.fixture.match.score, [(game.number, game.scores) for game in line.games if game.finished])
    return hashlib.sha256(repr(result).encode()).hexdigest()[:16]


def has_signed(line: FixtureLine, side: int) -> bool:
    """The card as it now stands."""
    return (line.fixture.signed_home, line.fixture.signed_away)[side] == result_digest(line)


def is_agreed(line: FixtureLine) -> bool:
    """Both have signed, or the organizer has. A later correction by the organizer leaves it so."""
    return line.is_in and line.fixture.signed_home == line.fixture.signed_away != ""


def awaited_side(line: FixtureLine) -> Entry | None:
    """Whose captain has still to confirm the card that the other has sent."""
    signed = [has_signed(line, side) for side in (0, 1)]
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
        """Both have signed, so only an organizer can change a score or a name."""
        return self.is_over or (is_agreed(self.card.line) and not self.by.is_in_charge)

    @cached_property
    def is_closed(self) -> bool:
        """The match's link signs nothing, so it changes nothing that a captain has signed."""
        is_signed = any(has_signed(self.card.line, side) for side in (0, 1))
        return self.is_settled or (self.by.role == ActorRole.MATCH_LINK and is_signed)

    @cached_property
    def closed_games(self) -> set[int]:
        if self.is_closed:
            return set(self.card.results)
        if self.by.is_in_charge:
            return set()
        above = IN_CHARGE if self.by.side is not None else (*IN_CHARGE, *CAPTAINS)
        return {number for number, role in self.card.written_by.items() if role in above}

    @cached_property
    def contested(self) -> set[int]:
        """The numbers of the results that the other captain stands for. To change one is to dispute it."""
        if self.by.side is None:
            return set()
        card, other = self.card, 1 - self.by.side
        if has_signed(card.line, other):
            return {number for number, final in card.results.items() if final or card.line.bare}
        return {number for number, role in card.written_by.items() if role == CAPTAINS[other]}

    @property
    def may_agree(self) -> bool:
        line, side = self.card.line, self.by.side
        if not line.is_in or is_agreed(line) or line.event.finished:
            return False
        return (
            not has_signed(line, side)
            if side is not None
            else self.by.is_in_charge and bool(awaited_side(line))
        )
