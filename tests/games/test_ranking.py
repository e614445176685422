from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.ranking import MEASURES, Played, Side, Unplayed, keep_records, measures_named, rank
from games.ranking.reasons import reasons
from games.refusal import Refusal

A, B, C, D = 1, 2, 3, 4


def game(first, second, ours, theirs, **feats):
    winner = None if ours == theirs else 1 if ours > theirs else 2
    return Played((Side((first,), ours), Side((second,), theirs)), winner, **feats)


def ranked(entries, games, measures, sit_outs=()):
    records = keep_records({entry: entry for entry in entries}, games, sit_outs)
    return {row.record.entry: row.rank for row in rank(records, measures_named(measures.split(",")))}


def test_entries_level_on_everything_share_a_rank():
    assert ranked([A, B, C, D], [game(A, C, 10, 4), game(B, D, 10, 2)], "points") == {A: 1, B: 1, C: 3, D: 4}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("points", 10 + 6 + 3 + 5),
        ("wins", Fraction(3, 2)),
        ("win-rate", Fraction(1, 2)),
        ("points-per-game", Fraction(19, 3)),
        ("difference", 19 - 20),
        ("points-share", Fraction(19, 39)),
        ("opponents-wins", Fraction(0 + Fraction(1, 2) + 1, 3)),
        ("loners", 2),
        ("euchres", 1),
        ("high-game", 10),
    ],
)
def test_each_measure_of_a_win_a_draw_a_loss_and_a_sit_out(key, value):
    games = [game(A, B, 10, 4, loners={A: 2}), game(A, C, 6, 6, euchres={A: 1}), game(D, A, 10, 3)]
    records = keep_records(dict.fromkeys([A, B, C, D], 0), games, [Unplayed(A, 5)])
    assert MEASURES[key].compute(records[A], records) == value


def test_a_sit_out_can_score_the_players_own_average_and_is_no_game():
    records = keep_records(
        {A: 0, B: 0, C: 0}, [game(A, B, 10, 4), game(A, B, 5, 10)], [Unplayed(A, None), Unplayed(C, None)]
    )
    assert (records[A].played, MEASURES["points"].compute(records[A], records)) == (2, Fraction(45, 2))
    assert MEASURES["points"].compute(records[C], records) == 0


def test_with_three_sides_against_is_the_better_opponent():
    three = Played((Side((A,), 5), Side((B,), 4), Side((C,), 1)), 1)
    records = keep_records({A: 0, B: 0, C: 0}, [three], [])
    assert [(record.against, record.wins) for record in records.values()] == [(4, 1), (5, 0), (5, 0)]


@pytest.mark.parametrize("order", list(permutations([A, B, C])))
def test_a_circle_of_wins_is_left_to_the_next_measure_in_any_order_of_entry(order):
    games = [game(A, B, 10, 9), game(B, C, 10, 2), game(C, A, 10, 7)]
    assert ranked(order, games, "wins,head-to-head,difference") == {B: 1, A: 2, C: 3}


def test_head_to_head_applies_again_within_the_group_it_leaves():
    games = [game(A, B, 10, 9), game(A, C, 10, 9), game(D, A, 10, 0)]
    games += [game(B, C, 10, 9), game(B, D, 10, 9), game(C, D, 10, 0)]
    assert ranked([D, C, B, A], games, "head-to-head,difference") == {A: 1, B: 2, C: 3, D: 4}


def test_head_to_head_is_passed_over_unless_all_have_met():
    assert ranked([A, B, C], [game(A, B, 10, 9), game(B, C, 10, 9)], "head-to-head") == {A: 1, B: 1, C: 1}


def test_the_lot_separates_everyone():
    assert ranked([A, B, C], [], "points,lot") == {C: 1, B: 2, A: 3}


def test_an_unknown_measure_is_refused_with_the_choices():
    with pytest.raises(Refusal, match=r"“luck”.*points, wins"):
        measures_named(["luck"])


NAMES = {A: "Ann", B: "Oak & Ash", C: "Cy", D: "Di"}


def why(games, measures, entries=(A, B, C, D)):
    records = keep_records({entry: entry for entry in entries}, games, [])
    return reasons(rank(records, measures_named(measures.split(","))), NAMES)


def test_a_tie_broken_head_to_head_names_the_game():
    games = [game(A, B, 10, 7), game(B, C, 10, 0), game(D, A, 10, 9), game(D, C, 10, 9)]
    assert why(games, "wins,head-to-head") == {
        A: "Level on 1 game won; ahead because they beat Oak & Ash 10–7.",
        B: "Level on 1 game won; behind because they lost to Ann 10–7.",
    }


def test_a_tie_broken_by_a_later_measure_gives_both_figures():
    games = [game(A, C, 10, 4), game(B, D, 10, 7)]
    assert (
        why(games, "wins,points,difference")[A]
        == "Level on 1 game won and 10 points; ahead of Oak & Ash on point difference, +6 to +3."
    )
    assert why(games, "wins,lot")[A] == "Level on 1 game won; behind Oak & Ash by the drawing of lots."


def test_in_a_ring_the_reason_says_that_head_to_head_was_level():
    games = [game(A, B, 10, 9), game(B, C, 10, 2), game(C, A, 10, 7)]
    assert (
        why(games, "wins,head-to-head,difference", (A, B, C))[B]
        == "Level on 1 game won and head-to-head; ahead of Ann on point difference, +7 to −2."
    )


def test_head_to_head_is_not_called_level_between_those_who_never_met():
    games = [game(A, C, 10, 4), game(B, D, 10, 7)]
    assert "head-to-head" not in why(games, "wins,head-to-head,difference")[A]


def test_a_lot_is_given_as_the_reason_even_when_it_comes_first():
    assert why([], "lot", (A, B))[B] == "Ahead of Ann by the drawing of lots."


def test_where_three_are_level_and_one_beat_both_it_is_first_and_the_other_two_go_head_to_head():
    games = [
        game(A, B, 10, 9),
        game(A, C, 10, 9),
        game(B, C, 10, 9),
        game(B, D, 10, 9),
        game(C, D, 10, 0),
        game(C, D, 10, 0),
    ]
    for order in permutations([A, B, C, D]):
        assert ranked(order, games, "wins,head-to-head,difference") == {A: 1, B: 2, C: 3, D: 4}


def test_a_bye_scores_once_and_is_no_opponent_in_any_tie_break():
    records = keep_records({A: 0, B: 0}, [game(B, A, 10, 4)], [Unplayed(A, 7, sat_out=True, wins=True)])
    figures = {
        key: MEASURES[key].compute(records[A], records)
        for key in ("points", "wins", "win-rate", "difference", "opponents-wins")
    }
    assert figures == {"points": 11, "wins": 1, "win-rate": 0, "difference": -6, "opponents-wins": 1}


@given(
    st.lists(st.tuples(st.permutations([A, B, C, D]), st.integers(0, 2), st.integers(0, 2)), max_size=8),
    st.permutations(list(MEASURES)),
    st.permutations([A, B, C, D]),
)
def test_the_order_of_entry_and_of_games_never_matters(results, measures, order):
    games = [game(*entries[:2], ours, theirs) for entries, ours, theirs in results]
    chosen = ",".join(measures[:3])
    assert ranked(order, games[::-1], chosen) == ranked([A, B, C, D], games, chosen)
    assert why(games[::-1], chosen).keys() == why(games, chosen, order).keys()
