"""Two players exchanging turns aside, which changes who can meet and keeps the turns fair."""

import numpy as np

from games.seating.board import BARRED, Board, Swap
from games.seating.meeting_costs import Indexes
from games.seating.request import Request
from games.seating.turns import Turns

_MOST_TRADERS = 64
_NOT_HERE = -1


class Trades:
    """A lap is everybody's first turn, or everybody's second, and so on. Trades stay within a lap."""

    def __init__(self, request: Request, board: Board, turns: Turns) -> None:
        """`turns` has dealt out none of the unplayed rounds."""
        self._board = board
        wishes = request.wishes
        bound = {*turns.newcomers, *wishes.volunteers, *wishes.stay}
        bound.update(*(request.skips.get(number, ()) for number in request.to_plan))
        free = np.array([name not in bound for name in board.names])
        aside = board.is_aside()
        before = np.array([turns.taken[name] for name in board.names])
        after = before + aside.cumsum(0)
        self._laps: list[tuple[Indexes, Indexes]] = []
        for lap in range(int(before.min()), int(after.max())):
            # The round of each player's turn in this lap; one past the last if the night ends first.
            when = (after <= lap).sum(0)
            when[(before > lap) | ~free] = _NOT_HERE
            players = np.flatnonzero(when != _NOT_HERE)
            if len(set(when[players].tolist())) > 1:
                self._laps.append((players, when[players]))

    def __bool__(self) -> bool:
        return bool(self._laps)

    def make(self, rng: np.random.Generator, most: int) -> list[Swap]:
        """Make the cheapest trade in some lap, if it is reckoned to cost no more than `most`."""
        board = self._board
        everybody, turns = self._laps[rng.integers(len(self._laps))]
        chosen = rng.permutation(len(everybody))[:_MOST_TRADERS]
        players, when = everybody[chosen], turns[chosen]
        has_turn = when < board.rounds
        rounds = when * has_turn
        half = board.swap_prices(rounds, players, board.burdens(slice(None)))[:, players]
        half[board.is_aside()[rounds][:, players]] = BARRED
        half *= has_turn[:, None]
        both = half + half.T
        both[when[:, None] == when] = BARRED
        one, other = divmod(int(both.argmin()), len(players))
        if both[one, other] > most:
            return []
        swaps = [(int(when[i]), int(players[one]), int(players[other])) for i in (one, other) if has_turn[i]]
        turns[chosen[[one, other]]] = when[[other, one]]
        for swap in swaps:
            board.swap(*swap)
        return swaps
