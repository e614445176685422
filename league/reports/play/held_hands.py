"""Hands that wait to be merged into their game, and the list that is shown for it."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet

from games.rules import GameState, Hand
from games.rules.merging import MergedHand, Tap, as_played, in_turn, merged, states_after
from games.rules.scoring import dashed
from league.models import Event, Game, HeldHand, RecordedHand, Verb
from league.reports.play.at_table import is_tables_own
from league.reports.play.games import side_lines


def held_in(game: Game) -> list[HeldHand]:
    return list(HeldHand.waiting().filter(game=game))


def with_held_hands(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(pk__in=HeldHand.waiting().values("game"))


def referred_score(game: Game) -> list[int] | None:
    """What the table's ticks came to, if they would have changed who won and so wait for the organizer."""
    steps = game.log.filter(undone=False, verb__in=(Verb.REFERRED, Verb.MERGED, Verb.RECALLED, Verb.REMOVED))
    step = steps.first() if game.finished else None
    return step.about.get("scores") if step else None


def table_may_merge(game: Game) -> bool:
    return not game.event.finished and is_tables_own(game) and not referred_score(game)


def held_for_organizer(event: Event) -> list[Game]:
    """A table that is still playing settles its own."""
    return [game for game in with_held_hands(Game.of(event)) if game.finished or not table_may_merge(game)]


@dataclass(frozen=True)
class MergedList:
    """A game's saved and held hands together. `agreed` were seen by every phone, and `lines` follow them."""

    game: Game
    rows: list[RecordedHand]
    held: list[HeldHand]

    @classmethod
    def of(cls, game: Game) -> "MergedList":
        return cls(game, game.live_hands(), held_in(game))

    @cached_property
    def _all(self) -> list[MergedHand]:
        saved = [Tap(f"saved-{row.pk}", row.hand, row.phone, row.recorded_at) for row in self.rows]
        held = [
            Tap(f"held-{row.pk}", row.hand, row.phone, row.tapped_at, row.waited, row.seen_until)
            for row in self.held
            if not row.takes_back
        ]
        return merged(saved, held, self.game.rules)

    @cached_property
    def taken_back(self) -> set[str]:
        """The keys of the saved hands that a phone undid too late."""
        moments = {row.tapped_at for row in self.held if row.takes_back}
        last_at = {row.recorded_at: row for row in self.rows}
        return {f"saved-{last_at[moment].pk}" for moment in moments if moment in last_at}

    @cached_property
    def agreed(self) -> list[Tap]:
        counterparts, agreed = {line.counterpart for line in self._all}, []
        for line in self._all:
            is_seen = all(row.seen_until and line.tap.at <= row.seen_until for row in self.held)
            if line.is_held or line.tap in counterparts or line.tap.key in self.taken_back or not is_seen:
                break
            agreed.append(line.tap)
        return agreed

    @property
    def lines(self) -> list[MergedHand]:
        return self._all[len(self.agreed) :]

    @property
    def basis(self) -> str:
        """Names just these hands, so that nobody confirms a list that they haven't seen."""
        keys = [*(line.tap.key for line in self._all), *sorted(self.taken_back)]
        return hashlib.sha256(" ".join(keys).encode()).hexdigest()[:16]

    @property
    def proposed(self) -> set[str]:
        def replaces(line: MergedHand) -> bool:
            return line.counterpart is not None and line.counterpart.key in self.taken_back

        return {line.tap.key for line in self.lines if line.likely_counts or replaces(line)} - self.taken_back

    def taps(self, counted: Collection[str]) -> list[Tap]:
        return [*self.agreed, *as_played(self.lines, counted)]

    def outcome(self, counted: Collection[str], winner: int | None = None) -> "Outcome":
        """`winner` is the table's answer, should three-hand end level."""
        rules = self.game.rules
        hands = in_turn((tap.hand for tap in self.taps(counted)), rules)
        states = states_after(hands, rules)
        if states and states[-1].undecided:
            hands[len(states) - 1] = replace(hands[len(states) - 1], winner=winner)
            states = states_after(hands, rules)
        return Outcome(self.game, hands, [GameState.opening(rules), *states])


@dataclass(frozen=True)
class Outcome:
    """What some ticks make of the game. `states` are before the first hand, and after each that fits."""

    game: Game
    hands: list[Hand]
    states: list[GameState]

    @property
    def end(self) -> GameState:
        return self.states[-1]

    @property
    def kept(self) -> list[Hand]:
        """None after the game's end."""
        return self.hands[: len(self.states) - 1] if self.end.finished else self.hands

    @property
    def changes_the_winner(self) -> bool:
        """Of a finished game. One that would go on again loses its winner too."""
        is_the_same = self.end.finished and self.end.winner == self.game.winner
        return self.game.finished and not (self.game.time_called or self.end.undecided or is_the_same)

    @property
    def key(self) -> str:
        """A page sends this back, to say which total it showed."""
        return f"{dashed(self.end.scores)} {len(self.hands) - len(self.kept)}"

    @property
    def in_words(self) -> str:
        return score_in_words(self.game, self.end.scores)


def score_in_words(game: Game, scores: Sequence[int]) -> str:
    return ", ".join(f"{side.name} {points}" for side, points in zip(side_lines(game), scores, strict=True))
