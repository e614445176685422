"""The unplayed rounds as arrays, which price many swaps at once and make one cheaply.

Players are numbered as in the ledger, and rounds from 0 for the first unplayed one.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.seating.chart import Chart
from games.seating.figures import first_forced_repeat
from games.seating.meeting_costs import (
    EARLY_PARTNERS,
    PARTNERS,
    Indexes,
    MeetingCosts,
    Prices,
    Weights,
    rises,
)
from games.seating.request import Request
from games.seating.tables import side_count

Swap = tuple[int, int, int]
"""A round and two players."""

BARRED = 1 << 24

_OUT = -1
_FULL_TABLE, _ASIDE, _ALONE = range(3)


class Board:
    def __init__(self, request: Request, rounds: Chart, weights: Weights, printed: Chart) -> None:
        """`rounds` and `printed` both start at the first unplayed round."""
        self.names = request.players
        self.players, self.rounds = len(self.names), len(rounds)
        self._index = index = {name: player for player, name in enumerate(self.names)}
        self._width = self.players + 1
        self._move = np.int32(weights.move)
        forced = first_forced_repeat(self.players, 4) if request.table_size == 4 else None
        early = forced - 1 - len(request.history) if forced and forced <= request.rounds else 0
        self._partner_kind = [EARLY_PARTNERS if r < early else PARTNERS for r in range(self.rounds)]
        kinds = max(self._partner_kind) + 1
        self._own_rise = [row[kind] for kind, row in enumerate(rises(weights, kinds))]

        self._tables = [[[index[name] for name in table] for table in round_.tables] for round_ in rounds]
        shape = (self.rounds, self.players)
        most_mates = max(len(table) for round_ in rounds for table in round_.tables) - 1
        # Each seat's table-mates, as rows of the ledger's prices and as cells from the start of a row.
        self._mate_rows, self._mate_cells = np.full((2, most_mates, *shape), self.players, dtype=np.intp)
        # `_own` is what a seat's meetings add to their own prices.
        self._own, self._size = np.zeros((2, *shape), dtype=np.int32)
        self._table, self._side = np.full((2, *shape), _OUT, dtype=np.int32)
        arrays = self._mate_rows, self._mate_cells, self._own, self._size, self._table, self._side
        self._views = [array.reshape(-1).data for array in arrays]
        for r, tables in enumerate(self._tables):
            for number in range(len(tables)):
                self._note_table(r, number)
        self._zone = self._zones(request)
        self.zoned = bool(self._zone.any())

        self._row_starts = np.arange(self.players) * self._width
        planned = (self._mate_cells + self._row_starts)[self._mate_rows != self.players]
        self.ledger = MeetingCosts(request, index, planned, kinds, weights)
        self._price = self.ledger.price
        self._price_rows = self._price.reshape(-1, self._width)[:, :-1]
        self._home = self._homes(printed) if printed else None
        if self._home is not None:
            self.ledger.enter([], moves=int((self._home != self._side).sum()))

    def burdens(self, rounds: slice) -> Prices:
        """What each player's seat costs, by round and player."""
        cells = self._mate_cells[:, rounds] + self._row_starts
        burden: Prices = np.add.reduce(self._price.take(cells), 0, np.int32)
        burden -= self._own[rounds]
        if self._home is not None:
            burden += (self._home[rounds] != self._side[rounds]) * self._move
        return burden

    def swap_prices(self, rounds: Indexes, players: Indexes, burdens: Prices, first: int = 0) -> Prices:
        """The change in cost if each of `players`, in their round, swaps with each player.

        `burdens` starts at round `first`.
        """
        seats = (rounds * self.players + players)[:, None]
        cells = self._mate_cells.take(rounds, 1)
        cells += (players * self._width)[:, None]
        new_meetings = self._price.take(cells)
        new_meetings += self._price_rows[self._mate_rows.reshape(len(cells), -1).take(seats[:, 0], 1)]
        change: Prices = np.add.reduce(new_meetings, 0, np.int32)
        change -= burdens.take(rounds - first, 0)
        change -= burdens.take(seats - first * self.players)
        # At one table the two still meet each other, and the rest are not met anew.
        same_table = self._table.take(rounds, 0) == self._table.take(seats)
        change += same_table * (2 * (self._price_rows[players] - self._size.take(seats)))
        side, own_side = self._side.take(rounds, 0), self._side.take(seats)
        if self._home is not None:
            change += (side != self._home.take(seats)) * self._move
            change += (own_side != self._home.take(rounds, 0)) * self._move
        np.putmask(change, side == own_side, BARRED)
        return change

    def across_zones(self, rounds: Indexes, players: Indexes) -> NDArray[np.bool_]:
        """Which of those swaps would upset a turn aside, an absence or a wish to stay."""
        seats = (rounds * self.players + players)[:, None]
        across: NDArray[np.bool_] = self._zone.take(rounds, 0) != self._zone.take(seats)
        across &= self._table.take(rounds, 0) != self._table.take(seats)
        return across

    def is_aside(self) -> NDArray[np.bool_]:
        aside: NDArray[np.bool_] = self._zone == _ASIDE
        return aside

    def swap(self, r: int, one: int, other: int) -> None:
        here, there = self._table.item(r, one), self._table.item(r, other)
        moves = 0
        if self._home is not None:
            for player, instead in (one, other), (other, one):
                home = self._home.item(r, player)
                moves += (self._side.item(r, instead) != home) - (self._side.item(r, player) != home)
        lost, gained = [], []
        for player, instead in (one, other), (other, one):
            for row in self._mate_rows[:, r, player].tolist():
                kind, mate = divmod(row, self._width)
                if mate != instead and mate != self.players:
                    lost.append((player, mate, kind, -1))
                    gained.append((instead, mate, kind, 1))
        self.ledger.enter(lost + gained, moves)

        if here != there and self._zone.item(r, one) | self._zone.item(r, other):
            self._zone[r, one], self._zone[r, other] = self._zone[r, other], self._zone[r, one]
            for player in one, other:
                self._mate_rows[:, r, player] = self._mate_cells[:, r, player] = self.players
                self._own[r, player], self._table[r, player], self._side[r, player] = 0, _OUT, _OUT
        for number in {here, there} - {_OUT}:
            table = self._tables[r][number]
            table[:] = [other if player == one else one if player == other else player for player in table]
            self._note_table(r, number)

    def _note_table(self, r: int, number: int) -> None:
        mate_rows, mate_cells, own, size, table_of, side_of = self._views
        table, width, stride = self._tables[r][number], self._width, self.rounds * self.players
        teams, mates, own_rise = _layout(len(table), self._partner_kind[r], *self._own_rise)
        for player, team, its_mates in zip(table, teams, mates, strict=True):
            at = r * self.players + player
            own[at], size[at], table_of[at], side_of[at] = own_rise, len(table), number, 2 * number + team
            for seat, kind in its_mates:
                mate_rows[at] = kind * width + table[seat]
                mate_cells[at] = kind * width * width + table[seat]
                at += stride

    def _zones(self, request: Request) -> Prices:
        """Those who are away or must stay each have a zone to themselves."""
        zone = np.where(self._size == request.table_size, _FULL_TABLE, _ASIDE).astype(np.int32)
        for r, number in enumerate(request.to_plan):
            for name in self._index.keys() & request.skips.get(number, ()):
                zone[r, self._index[name]] = _ALONE + self._index[name]
        for name, wished in request.wishes.stay.items():
            if name in self._index and wished > 0:
                player = self._index[name]
                zone[self._table[:, player] == wished - 1, player] = _ALONE + player
        return zone

    def _homes(self, printed: Chart) -> Prices:
        home = np.full((self.rounds, self.players), _OUT, dtype=np.int32)
        for r, round_ in enumerate(printed[: self.rounds]):
            for number, table in enumerate(round_.tables):
                for seat, name in enumerate(table):
                    if name in self._index:
                        home[r, self._index[name]] = 2 * number + _team(len(table), seat)
        return home


def _team(size: int, seat: int) -> int:
    """The side of a seat. Without partners all count as one, since a swap at that table changes nothing."""
    return seat % 2 if size > 3 else 0


@cache
def _layout(
    size: int, partner_kind: int, *own_rise: int
) -> tuple[Sequence[int], Sequence[Sequence[tuple[int, int]]], int]:
    """Each seat's team; its mates, by seat and kind; and what its meetings add to their own prices."""
    mates = [
        [
            (mate, partner_kind * ((mate - seat) % side_count(size) == 0))
            for mate in range(size)
            if mate != seat
        ]
        for seat in range(size)
    ]
    return [_team(size, seat) for seat in range(size)], mates, sum(own_rise[kind] for _, kind in mates[0])
