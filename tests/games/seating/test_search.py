"""Any night at all, however awkward, gets a sound chart; and the search's own sums are true."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.seating import Request, Wishes, plan
from games.seating.board import BARRED, Board
from games.seating.draft import draft
from games.seating.meeting_costs import Weights
from games.seating.search import improve
from tests.games.seating.recount import numbered, partnerships, playing, shared_tables, worst_spread


def awkward_night(seed):
    rng = Random(seed)
    size = rng.choice((2, 3, 4, 4, 4, 6))
    first = numbered(rng.randint(size + 2, 15))
    leftover_table = rng.random() < 0.3
    printed = draft(Request(first, 9, size, leftover_table=leftover_table), (), rng)
    here = (*first[rng.randint(0, 1) :], *range(50, 50 + rng.randint(0, 2)))
    wishes = Wishes(
        stay={player: rng.randint(1, 3) for player in rng.sample(here, rng.randint(0, 2))},
        apart=(tuple(rng.sample(here, 2)),),
        group=frozenset(here[::2] if rng.random() < 0.3 else ()),
        volunteers=here[-2:],
    )
    return Request(
        here,
        rng.randint(4, 10),
        size,
        history=printed[: rng.randint(0, 3)],
        skips={4: frozenset(rng.sample(here, rng.randint(0, 1)))},
        wishes=wishes if rng.random() < 0.5 else Wishes(),
        leftover_table=leftover_table,
        prefer_six=rng.random() < 0.5,
        printed=printed if rng.random() < 0.4 else (),
    )


def repeats(counts, players):
    return sum(times * (times - 1) // 2 for pair, times in counts.items() if set(pair) <= set(players))


@pytest.mark.parametrize("seed", range(60))
def test_the_search_seats_everybody_and_counts_its_faults_truly(seed):
    request, rng = awkward_night(seed), Random(seed)
    found = improve(request, draft(request, request.printed, rng), 150, rng)
    for number, round_ in enumerate(found.rounds, len(request.history) + 1):
        here = set(request.players) - request.skips.get(number, set())
        assert sorted([*playing(round_), *round_.out]) == sorted(here)
        assert len(round_.out) == (0 if request.leftover_table else len(here) % request.table_size)
    chart = request.history + found.rounds
    partners, met = partnerships(chart), shared_tables(chart)
    assert found.faults.partners == repeats(partners, request.players)
    assert found.faults.meetings == repeats(met - partners, request.players) + repeats(met, request.players)
    always_here = set(request.players) - {50, 51} - request.skips[4]
    assert worst_spread((round_.out for round_ in chart), always_here) <= 1


@pytest.mark.parametrize("seed", range(20))
def test_a_swap_costs_what_it_was_priced_at(seed):
    request, rng = awkward_night(seed), Random(seed)
    weights = Weights(wish=11, partner=3, move=5)
    board = Board(request, draft(request, (), rng), weights, request.printed[len(request.history) :])

    def cost():
        wishes, partners, early_partners, moves, meetings = board.ledger.faults
        return 11 * wishes + 3 * (partners + early_partners) + 5 * moves + meetings

    seats = [(r, player) for r in range(board.rounds) for player in range(board.players)]
    tried = 0
    for r, player in rng.sample(seats, len(seats)):
        where = np.array([r]), np.array([player])
        prices = board.swap_prices(*where, board.burdens(slice(None)))[0]
        allowed = np.flatnonzero((prices < BARRED) & ~board.across_zones(*where)[0]).tolist()
        if allowed:
            other, before = rng.choice(allowed), cost()
            board.swap(r, player, other)
            assert cost() - before == prices[other]
            tried += 1
    assert tried or request.table_size < 4


@pytest.mark.parametrize("seed", range(12))
def test_any_night_keeps_its_history_and_reaches_its_length(seed):
    request = replace(awkward_night(seed), rounds=4)
    chart = plan(request).chart
    assert (chart[: len(request.history)], len(chart)) == (request.history, 4)
