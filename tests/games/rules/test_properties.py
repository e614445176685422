"""What holds for every preset, with any house rules."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.robots import play_game
from games.rules import HOUSE_RULES, PRESETS, Hand, Outcome, Rules, follow, preset, score, settle
from games.rules.checks import check_full_detail
from games.rules.reachable import can_end, can_occur

every_preset = pytest.mark.parametrize("key", PRESETS)
seeds = st.integers(0, 10**6)


def rule_sets(key):
    kinds = {
        "number": st.integers(1, 6),
        "switch": st.booleans(),
        "choice": st.sampled_from(["never", "against_loner", "always"]),
    }
    names = PRESETS[key].house_rules().keys() - {"checked", "rules_text"}
    house = {name: kinds[HOUSE_RULES[name].kind] for name in sorted(names)}
    house["target"] = st.integers(1, 40)
    if "lowest_card" in house:
        house["lowest_card"] = st.integers(7, PRESETS[key].variant.lowest_rank)
    return st.fixed_dictionaries({}, optional=house).map(PRESETS[key].with_house_rules)


@every_preset
@given(choices=st.data(), seed=seeds)
def test_a_game_of_legal_cards_is_accepted_at_every_depth(key, choices, seed):
    rules = choices.draw(rule_sets(key))
    hands = list(play_game(rules, Random(seed)))
    game = follow(hands, rules)
    assert game.finished
    assert game.scores == tuple(map(sum, zip(*game.points, strict=True)))
    for hand, points in zip(hands, game.points, strict=True):
        check_full_detail(hand, rules.variant)
        assert Hand.from_json(hand.to_json()) == hand
        assert score(replace(hand, dealer=None, upcard=None, bid_round=None, trump=None), rules) == points
        if not hand.passed:
            assert score(Hand(hand.maker, tally=points), rules) == points
    assert settle(game.scores, rules, winner=game.winner, by_time=False).winner == game.winner
    scores = (0,) * rules.variant.sides
    for points in game.points:
        assert can_occur(scores, rules)
        scores = tuple(map(sum, zip(scores, points, strict=True)))


@every_preset
@given(choices=st.data(), seed=seeds)
def test_moving_everyone_one_seat_left_moves_the_points_one_side(key, choices, seed):
    rules = choices.draw(rule_sets(key))
    left = rules.variant.left_of
    for hand in play_game(rules, Random(seed)):
        seats = {
            field: left(seat) for field in ("dealer", "maker", "defender") if (seat := getattr(hand, field))
        }
        taken = hand.seat_tricks and (hand.seat_tricks[-1], *hand.seat_tricks[:-1])
        points = score(hand, rules)
        assert score(replace(hand, seat_tricks=taken, **seats), rules) == (points[-1], *points[:-1])


@every_preset
@given(choices=st.data())
def test_rules_come_back_unchanged_from_storage(key, choices):
    rules = choices.draw(rule_sets(key))
    assert Rules.from_json(rules.to_json()) == rules


def one_side(*values):
    return [gain for value in values for gain in ((value, 0), (0, value))]


GAINS_FROM_THE_RULE_BOOK = {
    "four": one_side(1, 2, 4),
    "four-american": one_side(1, 2, 4),
    "four-british": one_side(1, 2, 4),
    "six": one_side(1, 2, 4),
    "six-15": one_side(1, 2, 4),
    "three": [
        (1, 0, 0),
        (0, 1, 0),
        (0, 0, 1),
        (3, 0, 0),
        (0, 3, 0),
        (0, 0, 3),
        (2, 2, 0),
        (2, 0, 2),
        (0, 2, 2),
    ],
    "two": [(taken, 12 - taken) for taken in range(13) if taken != 6],
    "three-tricks": [
        *(taken for taken in product(range(6), repeat=3) if sum(taken) == 5 and max(taken) >= 3),
        *((5, 5, 0), (5, 0, 5), (0, 5, 5)),
    ],
}


@pytest.mark.parametrize("key", GAINS_FROM_THE_RULE_BOOK)
def test_final_scores_are_exactly_those_found_by_playing_every_game_forward(key):
    rules = preset(key, target=7) if key == "three-tricks" else preset(key)
    box = rules.target + rules.variant.tricks + 1
    start = (0,) * rules.variant.sides
    finals, waiting, seen = set(), [start], {start}
    while waiting:
        now = waiting.pop()
        if max(now) >= rules.target and (key == "three" or now.count(max(now)) == 1):
            finals.add(now)
            continue
        after = {tuple(map(sum, zip(now, gain, strict=True))) for gain in GAINS_FROM_THE_RULE_BOOK[key]}
        waiting += [scores for scores in after - seen if max(scores) < box]
        seen |= after
    assert {scores for scores in product(range(box), repeat=len(start)) if can_end(scores, rules)} == finals


def test_made_up_hands_look_like_euchre():
    """A real club's night of 432 hands had 13% euchres and 9% loners made."""
    rules, random = preset("four-american"), Random(1)
    hands = [hand for _ in range(100) for hand in play_game(rules, random) if not hand.passed]
    results = [(hand.alone, hand.result(rules.variant)) for hand in hands]
    assert 0.07 < sum(result is Outcome.EUCHRED for _, result in results) / len(hands) < 0.2
    assert 0.03 < results.count((True, Outcome.MARCH)) / len(hands) < 0.13
