from random import Random

import pytest

from games.refusal import Refusal
from games.seating import Request, Round, Unmet, Wishes
from games.seating.progressive import Moves, displaced, next_round
from tests.games.seating.recount import assert_sound, numbered, partnerships, playing

FIRST = Round(((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)))
ODDS_WIN = [(10, 4)] * 3, [1] * 3


def companies(result):
    return [set(table) for table in result.chart[-1].tables]


def after_first(moves=None, results=ODDS_WIN, players=None, **more):
    return next_round(
        Request(players or numbered(12), 6, history=(FIRST,), **more), *results, moves or Moves()
    )


@pytest.mark.parametrize(
    ("moves", "tables"),
    [
        (Moves("move", head_table=True), [{1, 3, 5, 7}, {6, 8, 9, 11}, {10, 12, 2, 4}]),
        (Moves("move", head_table=False), [{2, 4, 5, 7}, {6, 8, 9, 11}, {10, 12, 1, 3}]),
        (Moves("stay", head_table=True), [{1, 3, 9, 11}, {5, 7, 2, 4}, {10, 12, 6, 8}]),
        (Moves("stay", head_table=False), [{1, 3, 10, 12}, {5, 7, 2, 4}, {9, 11, 6, 8}]),
    ],
)
def test_one_side_leaves_each_table_and_partners_split(moves, tables):
    result = after_first(moves)
    assert companies(result) == tables
    assert result.chart[0] == FIRST
    assert max(partnerships(result.chart).values()) == 1


def test_a_draw_goes_to_the_side_that_dealt_later():
    assert companies(after_first(results=([(7, 7)] * 3, [None] * 3)))[0] == {2, 4, 6, 8}


def test_the_named_winner_moves_whatever_the_score():
    assert companies(after_first(results=([(0, 0)] * 3, [1] * 3)))[0] == {1, 3, 5, 7}


def test_at_three_hand_the_winner_goes_up_and_the_last_at_the_head_table_goes_down():
    request = Request(numbered(6), 2, 3, history=(Round(((1, 2, 3), (4, 5, 6))),))
    assert companies(next_round(request, [(5, 1, 3), (2, 5, 0)], [1, 2], Moves())) == [{1, 3, 5}, {2, 4, 6}]


def test_a_newcomer_takes_the_seat_that_a_leaver_was_bound_for():
    assert companies(after_first(players=(*numbered(12)[1:], 40)))[0] == {40, 3, 5, 7}


def test_a_table_closes_when_somebody_skips_a_round():
    last = after_first(skips={2: frozenset({4})}).chart[-1]
    assert (len(last.tables), len(last.out)) == (2, 3)
    assert 4 not in (*playing(last), *last.out)


def test_somebody_who_must_stay_does_not_move_for_a_win():
    result = after_first(wishes=Wishes(stay={9: 3}))
    assert 9 in companies(result)[2]
    assert result.unmet == ()


def test_a_winner_who_must_stay_lets_another_winner_go_up_two_tables():
    top, middle, last = companies(after_first(wishes=Wishes(stay={5: 2})))
    assert top in ({1, 3, 7, 9}, {1, 3, 7, 11})
    assert (middle > {5, 6, 8}, last) == (True, {2, 4, 10, 12})


def test_a_loser_who_must_stay_at_the_head_table_holds_a_winner_back_and_sends_none_down():
    wishes = Wishes(stay={2: 1})
    seated = after_first(wishes=wishes).chart[-1]
    request = Request(numbered(12), 6, history=(FIRST,), wishes=wishes)
    (held, *held_tables), (lowered, *lowered_tables) = displaced(request, *ODDS_WIN, Moves(), seated)
    assert (held in (5, 7), held_tables) == (True, [2, 1])
    assert (lowered in (6, 8), lowered_tables) == (True, [3, 2])


@pytest.mark.parametrize("moves", [Moves("move"), Moves("stay")])
@pytest.mark.parametrize("players", [8, 12, 18, 24])
def test_no_wish_to_stay_sends_a_winner_down_or_a_loser_up(moves, players):
    for seed in range(12):
        rng, chart, winners = Random(seed), (), []
        stay = {player: rng.randint(1, players // 4) for player in range(1, 2 + seed % 2)}
        for _ in range(5):
            request = Request(numbered(players), 5, seed=seed, history=chart, wishes=Wishes(stay=stay))
            chart = next_round(request, [(0, 0)] * len(winners), winners, moves).chart
            now = {player: at for at, table in enumerate(chart[-1].tables) for player in table}
            assert all(now.get(player, table - 1) == table - 1 for player, table in stay.items())
            for at, (table, winner) in (
                enumerate(zip(chart[-2].tables, winners, strict=True)) if winners else ()
            ):
                for player in set(table).intersection(now) - stay.keys():
                    assert now[player] <= at if player in table[winner - 1 :: 2] else now[player] >= at
            winners = [rng.randint(1, 2) for _ in chart[-1].tables]


def test_a_wish_that_the_results_rule_out_is_named():
    result = after_first(wishes=Wishes(group=frozenset({1, 3, 5, 7, 6, 8, 10, 12})))
    assert result.unmet == (Unmet("group", (1, 3, 5, 7), (2,)),)


def test_only_a_redraw_leaves_a_fresh_partnership_to_chance():
    history = (Round(((1, 2, 3, 4),)), Round(((1, 3, 2, 4),)))

    def partnered(moves, seed):
        result = next_round(Request(numbered(4), 3, seed=seed, history=history), [(10, 0)], [1], moves)
        return min(partnerships(result.chart[-1:]))

    assert {partnered(Moves(), seed) for seed in range(20)} == {(1, 4)}
    assert {partnered(Moves(redraw=True), seed) for seed in range(20)} == {(1, 3), (1, 4)}


@pytest.mark.parametrize("results", [([(10, 4)], [1]), ([(10, 4, 2)] * 3, [1] * 3), ([(10, 4)] * 3, [3] * 3)])
def test_results_that_do_not_fit_the_tables_are_refused(results):
    with pytest.raises(Refusal, match="for each"):
        after_first(results=results)


def whole_night(players, size, moves, **more):
    rng, chart, scores = Random(players), (), []
    for _ in range(9):
        request = Request(numbered(players), 9, size, history=chart, **more)
        chart = next_round(request, scores, [None] * len(scores), moves).chart
        scores = [rng.choices(range(5), k=3 if len(table) == 3 else 2) for table in chart[-1].tables]
    return chart


@pytest.mark.parametrize("moves", [Moves(), Moves("stay", head_table=False, redraw=True)])
@pytest.mark.parametrize(("players", "size"), [(4, 4), (7, 4), (14, 4), (7, 2), (11, 3), (20, 6)])
def test_sit_outs_go_in_turn_all_night(players, size, moves):
    chart = whole_night(players, size, moves)
    assert len(chart) == 9
    assert_sound(chart, numbered(players), size)
    if size == 4:
        assert all(max(partnerships(chart[r : r + 2]).values()) == 1 for r in range(8))


def test_leftover_players_get_their_table_every_round():
    for round_ in whole_night(11, 4, Moves(), leftover_table=True):
        assert [len(table) for table in round_.tables] == [4, 4, 3]
        assert sorted(playing(round_)) == list(numbered(11))
