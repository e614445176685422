from dataclasses import replace

import pytest

from games.refusal import Refusal
from games.rules import Final, Hand, ended_by_time, follow, preset, settle

PASS = Hand(passed=True)


def made(seat, **details):
    return Hand(seat, tricks=3, **details)


def test_a_game_ends_after_the_hand_that_reaches_the_target():
    rules = preset("four")
    assert not follow([made(1)] * 9, rules).finished
    game = follow([made(1)] * 9 + [Hand(2, tricks=1)], rules)
    assert (game.scores, game.finished, game.winner) == ((13, 0), True, 1)


def test_a_hand_after_the_end_is_refused():
    with pytest.raises(Refusal, match="already ended 10–0"):
        follow([made(1)] * 11, preset("four"))


def test_a_fixed_deal_game_can_end_nine_all_as_a_draw():
    hands = [Hand(1, tricks=5), Hand(2, tricks=5)] * 3 + [made(1), made(2)] * 3
    game = follow(hands, preset("four", deals=12, target="none"))
    assert (game.scores, game.finished, game.winner) == ((9, 9), True, None)


def test_with_a_target_and_deals_whichever_comes_first_ends_it():
    assert follow([made(1)] * 3, preset("four", deals=3)).finished
    assert follow([made(1)] * 3, preset("four", deals=8, target=3)).finished


def test_a_pass_uses_a_deal_only_where_the_club_says_so():
    assert not follow([made(1), PASS], preset("four", deals=2)).finished
    assert follow([made(1), PASS], preset("four", deals=2, pass_counts_as_deal="yes")).finished


def test_the_deal_moves_left_after_every_hand_a_passed_one_too():
    assert follow([made(1, dealer=3), PASS, made(2)], preset("four")).dealer == 2
    with pytest.raises(Refusal, match="seat 1's deal"):
        follow([made(1, dealer=3), PASS, made(2, dealer=4)], preset("four"))


def test_level_leaders_at_the_target_play_another_hand():
    hands = [Hand(1, tricks=7), Hand(2, tricks=7)]
    level = follow(hands, preset("two", target=12))
    assert (level.scores, level.finished) == ((12, 12), False)
    assert follow([*hands, Hand(2, tricks=8)], preset("two", target=12)).winner == 2


@pytest.mark.parametrize(("last_dealer", "winner"), [(1, 2), (2, 3), (3, 2)])
def test_in_three_hand_the_defender_nearer_the_dealers_left_goes_out_first(last_dealer, winner):
    hands = [Hand(1, tricks=0), Hand(1, tricks=0), Hand(1, tricks=0, dealer=last_dealer)]
    assert follow(hands, preset("three")).winner == winner


def test_without_a_dealer_the_three_hand_table_is_asked_who_won():
    euchres = [Hand(1, tricks=0)] * 2
    assert follow([*euchres, Hand(1, tricks=0)], preset("three")).undecided
    assert follow([*euchres, Hand(1, tricks=0, winner=1)], preset("three")).undecided
    assert follow([*euchres, Hand(1, tricks=0, winner=3)], preset("three")).winner == 3
    with pytest.raises(Refusal, match="went out level"):
        settle((0, 6, 6), preset("three"), by_time=False, winner=None)
    assert settle((0, 6, 6), preset("three"), winner=2, by_time=False).winner == 2


def test_when_time_is_called_the_score_stands():
    assert ended_by_time(follow([made(2)], preset("four"))).winner == 2
    assert settle((6, 6), preset("four"), by_time=True, winner=None).winner is None


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        (preset("four-american"), (13, 9)),
        (preset("four-american"), (0, 10)),
        (preset("four", deals=12, target="none"), (9, 9)),
        (preset("four", deals=4, target="none", pass_counts_as_deal="yes"), (0, 0)),
        (preset("two"), (31, 29)),
        (preset("two", target=12), (16, 20)),
        (preset("three"), (7, 4, 0)),
        (preset("three-tricks"), (31, 20, 14)),
    ],
)
def test_a_final_score_that_can_happen_is_taken(rules, scores):
    assert settle(scores, rules, by_time=False, winner=None).scores == scores


@pytest.mark.parametrize(
    ("rules", "scores", "words"),
    [
        (preset("four-american"), (14, 9), "No game can reach"),
        (preset("four-american"), (10, 10), "No game can reach"),
        (preset("four-american"), (9, 7), "isn't over"),
        (preset("four", deals=12, target="none"), (6, 5), "isn't over"),
        (preset("four", deals=2, target="none"), (9, 0), "No game can reach"),
        (preset("two"), (31, 30), "No game can reach"),
        (preset("two", target=12), (12, 12), "isn't over"),
        (preset("three"), (5, 5, 5), "No game can reach"),
        (preset("three"), (5, 2), "each of the 3 sides"),
        (preset("four"), (10, -1), "from 0 to"),
    ],
)
def test_a_final_score_that_cannot_happen_is_refused(rules, scores, words):
    with pytest.raises(Refusal, match=words):
        settle(scores, rules, by_time=False, winner=None)


def test_the_cap_counts_twelve_seven_as_ten_seven():
    assert [preset("four", cap_at_target="yes").counted(points) for points in (12, 7)] == [10, 7]
    assert preset("four").counted(12) == 12


def test_loners_and_euchres_must_fit_in_their_sides_score():
    rules = preset("four-american")
    assert Final((10, 4), loners=(1, 1, 1, None), euchres=(1, 0, 1, 0)).settled(rules).winner == 1
    with pytest.raises(Refusal, match="worth 6 points, but that side scored 4"):
        Final((10, 4), loners=(0, 1, 0, 0), euchres=(0, 1, 0, 1)).settled(rules)


def test_a_knockout_game_that_is_level_after_its_deals_plays_an_extra_hand():
    rules = replace(preset("four", deals=2, target="none"), allows_draws=False)
    assert not follow([made(1), made(2), PASS], rules).finished
    assert follow([made(1), made(2), made(2)], rules).winner == 2
    assert settle((8, 4), rules, by_time=False, winner=None).winner == 1
    with pytest.raises(Refusal, match="Play one more hand"):
        settle((1, 1), rules, by_time=False, winner=None)
    with pytest.raises(Refusal, match="No game can reach"):
        settle((9, 4), rules, by_time=False, winner=None)
