"""A game recorded by its final score alone."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from games.refusal import Refusal
from games.rules.families import family_of
from games.rules.game import GameState, leaders, refuse_a_draw, sole_leader
from games.rules.hand import Scores
from games.rules.reachable import settle
from games.rules.ruleset import Rules


@dataclass(frozen=True)
class Final:
    """`loners` and `euchres` are by seat, with None where they were not recorded.

    In a forfeit, the `absent` sides lose by the club's score. `withdrawn` says that they had left the event.
    """

    scores: Scores
    by_time: bool = False
    winner: int | None = None
    loners: tuple[int | None, ...] = ()
    euchres: tuple[int | None, ...] = ()
    absent: tuple[int, ...] = ()
    withdrawn: bool = False
    reason: str = ""
    """Why the organizer accepted a score that the rules can't produce."""

    @classmethod
    def forfeit(cls, absent: Collection[int], sides: int, score: Scores, *, withdrawn: bool = False) -> Final:
        """`score` is the winner's points and the loser's."""
        scores = tuple(score[side in absent] for side in range(1, sides + 1))
        return cls(scores, absent=tuple(sorted(absent)), withdrawn=withdrawn)

    def settled(self, rules: Rules) -> GameState:
        """The finished game, or a refusal if this can't have happened."""
        if self.absent:
            came = [side for side in rules.variant.side_numbers if side not in self.absent]
            return GameState(self.scores, finished=True, winner=came[0] if len(came) == 1 else None)
        if self.reason:
            winner = sole_leader(self.scores) or (
                self.winner if self.winner in leaders(self.scores) else None
            )
            accepted = GameState(self.scores, finished=True, winner=winner)
            refuse_a_draw(accepted, rules)
            return accepted
        state = settle(self.scores, rules, by_time=self.by_time, winner=self.winner)
        if rules.goes_below_zero:
            self._fit_the_deals(rules)
            return state
        variant, cheapest_euchre = rules.variant, family_of(rules).cheapest_euchre(rules)
        for side, points in enumerate(self.scores):
            loners = sum(count or 0 for count in self.loners[side :: variant.sides])
            euchres = max((count or 0 for count in self.euchres[side :: variant.sides]), default=0)
            if (worth := loners * rules.lone_march + euchres * cheapest_euchre) > points:
                raise Refusal(
                    "feats",
                    "Those loners and euchres are worth {worth} points, but that side scored {points}. "
                    "Check them.",
                    worth=worth,
                    points=points,
                )
        return state

    def _fit_the_deals(self, rules: Rules) -> None:
        """Where points can be lost again, only the number of hands limits what was counted."""
        sides = rules.variant.sides
        hands = sum(count or 0 for count in self.loners) + sum(
            max((count or 0 for count in self.euchres[side::sides]), default=0) for side in range(sides)
        )
        if rules.checked and rules.allows_draws and rules.deals and hands > rules.deals:
            raise Refusal(
                "feats",
                "Those loners and euchres take {hands} hands, but a game has {deals}. Check them.",
                hands=hands,
                deals=rules.deals,
            )

    def to_json(self) -> dict[str, Any]:
        return {key: list(value) if isinstance(value, tuple) else value for key, value in vars(self).items()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Final:
        values: dict[str, Any] = {
            key: tuple(each) if isinstance(each, list) else each for key, each in stored.items()
        }
        return cls(**values)
