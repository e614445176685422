"""How often each two players meet, what one more meeting would cost, and the faults so far.

Players are numbered from 0 here. The number after the last player is nobody, who costs nothing to meet.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.seating.figures import meetings
from games.seating.request import Request, Wishes

Indexes = NDArray[np.intp]
Prices = NDArray[np.int32]

# Kinds of meeting. Partners are early in the rounds before counting forces a repeat.
OPPONENTS, PARTNERS, EARLY_PARTNERS = range(3)

_APART = 4
"""Partners who were to be kept apart count as this many unmixed pairs."""


class Faults(NamedTuple):
    """What the search lessens, the gravest first. `meetings` is repeated opponents plus repeated meetings."""

    wishes: int
    partners: int
    early_partners: int
    moves: int
    meetings: int


class Weights(NamedTuple):
    """What each fault costs the search, where a repeated opponent or meeting costs 1."""

    wish: int
    partner: int
    move: int


def rises(weights: Weights, kinds: int) -> list[tuple[int, ...]]:
    """How much a meeting of each kind adds to the price of the pair's next, of each kind."""
    again, early_again = 1 + weights.partner, 1 + 2 * weights.partner
    return [row[:kinds] for row in ((2, 1, 1), (1, again, again), (1, again, early_again))][:kinds]


class MeetingCosts:
    def __init__(
        self, request: Request, index: Mapping[int, int], planned: Indexes, kinds: int, weights: Weights
    ) -> None:
        """`planned` has the cell of each planned meeting, from both ends, in an array by kind and pair."""
        self._width = width = len(index) + 1
        self._rises = rises(weights, kinds)
        past = np.zeros((kinds, width, width), dtype=np.int32)
        for kind, met in zip((kinds - 1, OPPONENTS), meetings(request.history), strict=True):
            for (one, other), times in met.items():
                if one in index and other in index:
                    past[kind, index[one], index[other]] = past[kind, index[other], index[one]] = times
        counts = past.copy()
        np.add.at(counts.reshape(-1), planned, 1)
        unwished = _unwished(request.wishes, index)
        self.price: Prices = np.einsum("kj,jab->kab", np.array(self._rises, dtype=np.int32), counts)
        self.price[PARTNERS:] += weights.wish * unwished
        # Single cells are read and written several times faster through memory views than through numpy.
        self._price, self._counts, self._unwished = (
            a.reshape(-1).data for a in (self.price, counts, unwished)
        )

        repeats, least = [], []
        partners, early, opponents = slice(PARTNERS, None), slice(EARLY_PARTNERS, None), slice(PARTNERS)
        for tally in partners, early, opponents, slice(None):
            now, before = (met[tally].sum(0, dtype=np.int32) for met in (counts, past))
            repeats.append(int((now * (now - 1)).sum()) // 4)
            least.append(_fewest_repeats(before[:-1, :-1], int(now.sum() - before.sum()) // 2))
        wishes = int(((counts[partners] - past[partners]) * unwished).sum()) // 2
        self.faults = Faults(wishes, repeats[0], repeats[1], 0, repeats[2] + repeats[3])
        self.floor = Faults(0, least[0], least[1], 0, least[2] + least[3])

    def enter(self, changes: list[tuple[int, int, int, int]], moves: int) -> None:
        """Each change is two players, a kind, and 1 for a meeting more or -1 for one fewer."""
        width, counts, price, all_rises = self._width, self._counts, self._price, self._rises
        plane, has_early = width * width, len(all_rises) > EARLY_PARTNERS
        wishes, partners, early_partners, moved, repeats = self.faults
        for player, mate, kind, sign in changes:
            cell, mirror = player * width + mate, mate * width + player
            # Counts are kept up in one half only, and read without the meeting in question.
            pair = cell if player < mate else mirror
            if sign < 0:
                counts[kind * plane + pair] -= 1
            opposed = counts[pair]
            partnered_early = counts[2 * plane + pair] if has_early else 0
            partnered = counts[plane + pair] + partnered_early
            if kind == OPPONENTS:
                repeats += sign * (2 * opposed + partnered)
            else:
                repeats += sign * (opposed + partnered)
                wishes += sign * self._unwished[pair]
                partners += sign * partnered
                early_partners += sign * partnered_early * (kind == EARLY_PARTNERS)
            if sign > 0:
                counts[kind * plane + pair] += 1
            for rise in all_rises[kind]:
                price[cell] = price[mirror] = price[cell] + sign * rise
                cell += plane
                mirror += plane
        self.faults = Faults(wishes, partners, early_partners, moved + moves, repeats)


def _unwished(wishes: Wishes, index: Mapping[int, int]) -> Prices:
    """How much it is against the wishes for each two to be partners."""
    unwished = np.zeros((len(index) + 1, len(index) + 1), dtype=np.int32)
    if wishes.group:
        member = np.array([name in wishes.group for name in index])
        unwished[:-1, :-1] = member[:, None] == member
    for one, other in wishes.apart:
        if one in index and other in index:
            unwished[index[one], index[other]] = unwished[index[other], index[one]] = _APART
    np.fill_diagonal(unwished, 0)
    return unwished


def _fewest_repeats(past: Prices, to_come: int) -> int:
    """The repeats if every meeting to come went to a pair that had met least."""
    cells_at: list[int] = np.bincount(past.reshape(-1)).tolist()
    cells_at[0] -= len(past)
    repeats = sum(cells * times * (times - 1) // 4 for times, cells in enumerate(cells_at))
    times = least_met = 0
    while to_come:
        least_met += cells_at[times] // 2 if times < len(cells_at) else 0
        met = min(least_met, to_come)
        repeats += met * times
        to_come -= met
        times += 1
    return repeats
