"""The live search: a walk by swaps that remembers the fairest chart on its way.

Work is counted in steps and all arithmetic is in whole numbers, so one seed gives one chart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from games.seating.board import Board, Swap
from games.seating.chart import Chart
from games.seating.draft import stand_ins
from games.seating.figures import fairness
from games.seating.meeting_costs import Faults, Weights
from games.seating.request import Request
from games.seating.stepper import Stepper
from games.seating.tables import renamed
from games.seating.trades import Trades
from games.seating.turns import Turns

_SHORTEST_LEG = 400
_HEAVIEST_PARTNER = 12
_MOVE = 4


@dataclass(frozen=True)
class Found:
    rounds: Chart
    faults: Faults
    unbeatable: bool


def improve(
    request: Request, rounds: Chart, steps: int, rng: Random, progress: Callable[[float], None] | None = None
) -> Found:
    """The fairest seating of the unplayed rounds met within `steps` swaps of `rounds`.

    The walk goes in legs. A repeated partner is as cheap as it can be while the walk still often finds
    its way back to none, because a cheap one opens the most paths.
    """
    walk = _Walk(request, rounds, rng)
    leg = max(_SHORTEST_LEG, len(rounds) * len(request.players) // 4)
    done, weight = 0, 2
    while True:
        length = min(leg, steps - done)
        clean = walk.leg(length, weight, progress and _part(progress, done, steps))
        done += length
        if walk.best.unbeatable or done >= steps:
            return walk.best
        if clean < length // 20:
            weight = min(_HEAVIEST_PARTNER, weight + 1 + weight // 3)
        elif clean > length // 4:
            weight = max(1, weight - 1)


def _part(progress: Callable[[float], None], done: int, steps: int) -> Callable[[int], None]:
    return lambda step: progress((done + step) / steps)


class _Walk:
    best: Found

    def __init__(self, request: Request, rounds: Chart, rng: Random) -> None:
        self._request, self._rounds, self._rng = request, rounds, rng
        self._draws = np.random.default_rng(rng.getrandbits(64))
        taking_over = stand_ins(request, request.printed)
        self._printed = renamed(request.printed[len(request.history) :], taking_over)
        self._turns = Turns(request, taking_over)
        # Repeats that the printed chart had already are no reason to move anybody.
        self._excused = fairness(request.printed).repeated_partners
        self._best_rank: tuple[int, ...] | None = None

    def leg(self, steps: int, weight: int, report: Callable[[int], None] | None) -> int:
        """Walk on, and return how many of the steps had no avoidable repeat of a partner."""
        if self._printed:
            weight = (weight + 3) * _MOVE
        board = Board(self._request, self._rounds, Weights(3 * weight + 3, weight, _MOVE), self._printed)
        stepper = Stepper(board, self._rng, self._draws)
        trades = Trades(self._request, board, self._turns)
        floor = board.ledger.floor
        allowed = floor.partners + self._excused
        # With no seat moved from the printed chart, there is nothing left to choose.
        goal = self._rank(floor, allowed)[: 4 if self._printed else None]
        swaps: list[Swap] = []
        best: tuple[int, Faults] | None = None
        clean = 0
        for step in range(steps + 1):
            rank = self._rank(board.ledger.faults, allowed)
            if self._best_rank is None or rank < self._best_rank:
                self._best_rank, best = rank, (len(swaps), board.ledger.faults)
            if rank[: len(goal)] == goal or step == steps:
                break
            clean += rank[1:3] == goal[1:3]
            traded = trades and step % stepper.steps_per_trade == 0 and trades.make(self._draws, stepper.last)
            swaps += traded or stepper.step()
            if report and step % 256 == 0:
                report(step)
        if best:
            rounds = _after(self._rounds, swaps[: best[0]], board.names)
            self.best = Found(rounds, best[1], rank[: len(goal)] == goal)
        if not self.best.unbeatable:
            self._rounds = _after(self._rounds, swaps, board.names)
        return clean

    def _rank(self, faults: Faults, allowed: int) -> tuple[int, ...]:
        if not self._printed:
            return faults
        return (
            faults.wishes,
            max(faults.partners, allowed),
            0,
            faults.moves,
            faults.partners,
            faults.meetings,
        )


def _after(rounds: Chart, swaps: Sequence[Swap], names: Sequence[int]) -> Chart:
    """The rounds once the swaps are made."""
    started_as: list[dict[int, int]] = [{} for _ in rounds]
    for r, one, other in swaps:
        seats, a, b = started_as[r], names[one], names[other]
        seats[a], seats[b] = seats.get(b, b), seats.get(a, a)
    return tuple(
        renamed((round_,), {was: now for now, was in seats.items()})[0]
        for round_, seats in zip(rounds, started_as, strict=True)
    )
