from random import Random

import pytest

from games.refusal import Refusal
from games.seating import Round, book
from games.seating.authoring import base_rounds, improve_book
from games.seating.authoring.doubling import doubled_chart
from games.seating.authoring.exact_cover import RECIPES, without_repeats
from games.seating.authoring.symmetry import groups
from games.seating.authoring.transversals import transversals
from games.seating.authoring.whist import whist
from tests.games.seating.recount import assert_sound, numbered, repeats_and_excess, shared_tables


@pytest.mark.parametrize("players", [4, 5, 12, 17])
def test_a_starter_round_turns_into_a_whist_design(players):
    chart = whist(players, Random(0))
    assert_sound(chart, numbered(players), 4)
    assert list(shared_tables(chart).values()) == [3] * (players * (players - 1) // 2)
    assert repeats_and_excess(chart, players) == (0, 0)


def test_twins_seat_32_for_ten_rounds_without_a_second_meeting():
    chart = doubled_chart(Random(0))
    assert_sound(chart, numbered(32), 4)
    assert len(shared_tables(chart)) == 10 * 8 * 6


@pytest.mark.parametrize("tables", [7, 8, 9])
def test_a_finite_field_seats_tables_of_six_without_a_second_meeting(tables):
    chart = transversals(tables, 6)
    assert_sound(chart, numbered(6 * tables), 6)
    assert len(shared_tables(chart)) == tables * tables * 15


def test_exact_search_has_28_players_all_meet_once_in_nine_rounds():
    chart = without_repeats(RECIPES[28, 4], 4, 20, Random(0))
    assert_sound(chart, numbered(28), 4)
    assert list(shared_tables(chart).values()) == [1] * (28 * 27 // 2)


def test_there_are_three_abelian_groups_of_order_eight():
    assert sorted(groups(8)) == [(2, 2, 2), (2, 4), (8,)]


@pytest.mark.parametrize(
    ("players", "rounds", "size"), [(27, 8, 4), (14, 14, 4), (4, 4, 3), (10, 6, 3), (13, 6, 6)]
)
def test_base_rounds_turn_into_sound_charts(players, rounds, size):
    patterns = list(base_rounds.patterns(players, rounds, size))
    assert patterns
    for pattern in patterns:
        chart = base_rounds.search(pattern, 20, Random(0))
        assert len(chart) == rounds
        assert_sound(chart, numbered(players), size)


def test_a_poor_entry_is_replaced_and_reported(tmp_path):
    book.write({(16, 2): (Round(tuple(numbered(16)[at::4] for at in range(4))),) * 2}, 4, tmp_path)
    reports = []
    assert improve_book([4], [16], [2], report=reports.append, folder=tmp_path, effort=1, seed=0) > 0
    assert "16 players, 2 rounds, tables of 4: 0 repeated partners, excess 0" in reports
    assert repeats_and_excess(book.read(4, tmp_path)[16, 5], 16) == (0, 0)


def test_an_entry_is_never_replaced_by_a_worse_one(tmp_path):
    shipped = book.look_up(22, 8, 4)
    book.write({(22, 8): shipped}, 4, tmp_path)
    improve_book([4], [22], [8], folder=tmp_path, effort=1, seed=0, report=None)
    assert repeats_and_excess(book.read(4, tmp_path)[22, 8], 22) <= repeats_and_excess(shipped, 22)


@pytest.mark.parametrize("choice", [{"table_sizes": [2]}, {"players": [65]}, {"rounds": [17]}, {"effort": 0}])
def test_sizes_outside_the_book_are_refused(choice, tmp_path):
    usual = {"table_sizes": [4], "players": None, "rounds": None, "effort": 1}
    with pytest.raises(Refusal, match="Choose"):
        improve_book(**usual | choice, folder=tmp_path, seed=0, report=None)
