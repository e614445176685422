"""One step of tabu search: price every swap for the worst-seated players, and make the cheapest.

The two who swap then rest in that round for some steps, so that the walk cannot turn straight back.
"""

from random import Random

import numpy as np

from games.seating.board import BARRED, Board, Swap
from games.seating.meeting_costs import Indexes, Prices

_TENURE = (4, 14)
_MOST_ROWS = 24
_PRICES_PER_STEP = 1600
_SEATS_PER_STEP = 1100
_STEPS_PER_TRADE = 6
_GRAIN = 16
"""Prices are multiplied by this, and chance fills the gaps, so that ties fall at random."""
_PLACES = np.arange(1 << 12)


class Stepper:
    def __init__(self, board: Board, rng: Random, draws: np.random.Generator) -> None:
        self._board, self._rng = board, rng
        # On a large board a step looks at a few rounds only, and the next step at the next few.
        self._span = min(board.rounds, max(1, _SEATS_PER_STEP // board.players))
        self.steps_per_trade = _STEPS_PER_TRADE * (board.rounds // self._span) ** 2
        seats = self._span * board.players
        self._rows = max(2, min(_MOST_ROWS, _PRICES_PER_STEP // board.players, seats // 3))
        self._tenure = [min(_TENURE[0], 1 + seats // 16), min(_TENURE[1], 2 + seats // 6)]
        self._chance = draws.integers(0, _GRAIN, 1 << 14, dtype=np.int32)
        self._rests_until = np.zeros((board.rounds, board.players), dtype=np.int32)
        self._steps = 0
        self.last = 0
        """What the last swap cost."""

    def step(self) -> list[Swap]:
        board, random = self._board, self._rng.random
        self._steps += 1
        first = min(self._steps % -(-board.rounds // self._span) * self._span, board.rounds - self._span)
        span = slice(first, first + self._span)
        burdens = board.burdens(span)
        resting = self._rests_until[span] > self._steps
        urgency = burdens.reshape(-1) * (_GRAIN // 2) + self._noise(burdens.size)
        np.putmask(urgency, resting, -BARRED)
        seats = _greatest(urgency, self._rows)
        rounds, players = np.divmod(seats, board.players)
        barred = resting.take(rounds, 0)
        rounds += first
        if board.zoned:
            barred |= board.across_zones(rounds, players)
        prices = board.swap_prices(rounds, players, burdens, first)
        np.putmask(prices, barred, BARRED)
        row, other = divmod(
            int((prices.reshape(-1) * _GRAIN + self._noise(prices.size)).argmin()), board.players
        )
        if prices.item(row, other) == BARRED:
            return []
        self.last = prices.item(row, other)
        swap = r, one, other = rounds.item(row), players.item(row), other
        board.swap(*swap)
        least, most = self._tenure
        for player in (one, other):
            self._rests_until[r, player] = self._steps + least + int(random() * (most - least + 1))
        return [swap]

    def _noise(self, size: int) -> Prices:
        start = int(self._rng.random() * (len(self._chance) - size))
        return self._chance[start : start + size]


def _greatest(values: Prices, count: int) -> Indexes:
    """Where the greatest values are. The place settles ties, which processors would settle differently."""
    keys = values.astype(np.intp) * len(_PLACES)
    keys += _PLACES[: len(keys)]
    keys.sort()
    return keys[-count:] % len(_PLACES)
