from collections import Counter
from random import Random

import pytest

from games.pairing.swiss import swiss_round
from games.seating import Round


def play(entries, rounds, seed):
    """Each round, with the standings that it was paired on."""
    random, history, wins = Random(seed), (), Counter()
    for played in range(rounds):
        order = sorted(range(1, entries + 1), key=lambda entry: -wins[entry])
        paired = swiss_round(
            order, {entry: 2 * count for entry, count in wins.items()}, history, rounds - played
        )
        assert sorted([*paired.out, *(entry for table in paired.tables for entry in table)]) == sorted(order)
        yield order, paired
        wins.update([*paired.out, *map(random.choice, paired.tables)])
        history += (paired,)


def times_met(rounds):
    return Counter(frozenset(table) for each in rounds for table in each.tables)


@pytest.mark.parametrize("entries", [*range(2, 17), 21, 24])
def test_there_is_no_rematch_and_no_second_bye_until_everyone_has_met(entries):
    for seed in range(8 if entries <= 10 else 2):
        rounds = [paired for _, paired in play(entries, entries - 1 + entries % 2, seed)]
        assert set(times_met(rounds).values()) == {1}
        assert sorted(entry for each in rounds for entry in each.out) == list(range(1, entries + 1)) * (
            entries % 2
        )


@pytest.mark.parametrize("seed", range(10))
def test_with_five_for_five_rounds_the_bye_goes_to_the_lowest_placed_who_has_not_had_one(seed):
    """Any round of a whole round robin can come next, so everyone without a bye keeps it possible."""
    had = set()
    for order, paired in play(5, 5, seed):
        assert paired.out == ([entry for entry in order if entry not in had][-1],)
        had.update(paired.out)


def test_it_looks_ahead_past_the_cheapest_pairing_that_would_be_a_dead_end():
    """1–4, 2–5 and 3–6 next would leave two triangles, from which no fourth round can be paired."""
    history = (Round(((1, 2), (3, 4), (5, 6))), Round(((2, 3), (4, 5), (6, 1))))
    order, half_wins = [1, 4, 2, 5, 3, 6], {1: 4, 4: 4, 2: 2, 5: 2}
    dead_end = {frozenset(table) for table in ((1, 4), (2, 5), (3, 6))}
    assert set(times_met([swiss_round(order, half_wins, history, 1)])) == dead_end
    assert set(times_met([swiss_round(order, half_wins, history, 2)])) != dead_end


def test_a_sixth_round_for_six_has_only_the_rematches_that_it_must():
    assert Counter(times_met(paired for _, paired in play(6, 6, 1)).values()) == {1: 12, 2: 3}


def test_the_top_half_opens_against_the_bottom_and_then_winners_meet_winners():
    first = swiss_round(range(1, 9), {}, (), 3)
    assert first.tables == ((1, 5), (2, 6), (3, 7), (4, 8))
    second = swiss_round(range(1, 9), dict.fromkeys(range(1, 5), 2), (first,), 2)
    assert [set(table) for table in second.tables] == [{1, 2}, {3, 4}, {5, 6}, {7, 8}]


def test_a_latecomer_plays_instead_of_getting_the_bye():
    assert swiss_round([1, 2, 3, 4, 5], {1: 2, 2: 2}, (Round(((1, 3), (2, 4))),), 2).out == (4,)


def test_a_large_field_has_no_rematch():
    assert set(times_met(paired for _, paired in play(129, 8, 1)).values()) == {1}


def test_neither_side_of_a_forfeit_gets_the_bye_while_another_could():
    history = (Round(((1, 3), (4, 5)), (2,)),)
    assert swiss_round([1, 2, 3, 4, 5], {}, history, 1, forfeited={4, 5}).out == (3,)
    assert swiss_round([1, 2, 3, 4, 5], {}, history, 1, forfeited={1, 3, 4, 5}).out == (5,)
