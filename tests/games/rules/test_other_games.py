"""British Euchre, Bid Euchre, unchecked games and the loner's bonus. Values come from the rules."""

from itertools import product
from random import Random

import pytest

from games.cards import JOKER, Card, Suit, legal_plays, trick_winner
from games.ranking import MEASURES, Played, Side, keep_records
from games.ranking.awards import Contender, awards
from games.ranking.prizes import Prizes
from games.refusal import Refusal
from games.robots import play_game
from games.rules import PRESETS, Final, Hand, Outcome, Rules, follow, preset, score
from games.rules.reachable import can_end
from games.rules.score_cards import WrittenCard, doubts, final_on_cards, unpaired

BRITISH, BID_8, ANY = preset("four-british"), preset("bid-8"), preset("four", checked="no")
BONUS = preset("four-american", lone_bonus=1, lone_euchre=3, deals=8, target="none")


def cards(text):
    return [Card.parse(each) for each in text.split()]


def refusal(action):
    with pytest.raises(Refusal) as raised:
        action()
    return raised.value.code


@pytest.mark.parametrize(
    ("trick", "trump", "winner"),
    [
        ("JH Joker JD AH", Suit.HEARTS, 1),
        ("AS KS Joker 9S", Suit.HEARTS, 2),
        ("Joker AS JH 9H", Suit.HEARTS, 0),
        ("JS AS JC AH", None, 1),
        ("JD AH JH QD", None, 3),
        ("KS AS AS QS", None, 1),
        ("JD JH JH JD", Suit.HEARTS, 1),
    ],
)
def test_who_wins_a_trick(trick, trump, winner):
    assert trick_winner(cards(trick), trump) == winner


def test_the_joker_follows_as_a_trump_and_no_trump_has_no_bowers():
    assert legal_plays(cards("Joker AS"), Card.parse("9H"), Suit.HEARTS) == [JOKER]
    assert legal_plays(cards("JD AS"), JOKER, Suit.HEARTS) == cards("JD")
    assert legal_plays(cards("Joker AS"), Card.parse("9S"), Suit.HEARTS) == cards("AS")
    assert legal_plays(cards("JD 9H"), Card.parse("AH"), None) == cards("9H")


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        (BRITISH, 25),
        (preset("four-british", lowest_card=7), 33),
        (preset("bid-6"), 24),
        (BID_8, 32),
        (preset("bid-12"), 48),
    ],
)
def test_the_pack(rules, size):
    assert len(rules.deck) == size


def test_a_pack_must_leave_enough_to_deal():
    assert refusal(lambda: preset("six", lowest_card=8)) == "short_pack"


def test_with_the_benny_up_the_dealer_names_any_suit_in_round_1():
    for suit in Suit:
        assert score(Hand(2, dealer=2, upcard=JOKER, bid_round=1, trump=suit, tricks=2), BRITISH) == (2, 0)
    assert refusal(lambda: score(Hand(1, dealer=2, upcard=JOKER, tricks=3), BRITISH)) == "benny_up"
    assert (
        refusal(lambda: score(Hand(2, dealer=2, upcard=JOKER, bid_round=2, tricks=3), BRITISH)) == "benny_up"
    )
    assert refusal(lambda: score(Hand(passed=True, upcard=JOKER), BRITISH)) == "benny_up"
    assert refusal(lambda: score(Hand(2, upcard=JOKER, tricks=3), preset("four"))) == "not_in_deck"


@pytest.mark.parametrize(
    ("key", "hand", "points"),
    [
        ("bid-6", Hand(1, bid=3, tricks=4), (4, 2)),
        ("bid-6", Hand(2, bid=5, tricks=4), (2, -5)),
        ("bid-6", Hand(3, bid="moon", tricks=6), (12, 0)),
        ("bid-6", Hand(3, bid="moon", tricks=5), (-12, 1)),
        ("bid-8", Hand(1, bid=1, tricks=1), (1, 7)),
        ("bid-8", Hand(4, bid=8, tricks=8, no_trump=True), (0, 8)),
        ("bid-8", Hand(1, bid="call-2", tricks=8), (12, 0)),
        ("bid-8", Hand(2, bid="call-1", tricks=6), (2, -18)),
        ("bid-8", Hand(2, bid="moon", tricks=8), (0, 24)),
        ("bid-8", Hand(1, bid=5, renege=2), (5, -5)),
        ("bid-8", Hand(1, bid="call-2", renege=1), (-12, 12)),
        ("bid-12", Hand(1, bid=6, tricks=5), (-6, 7)),
        ("bid-12", Hand(2, bid="call-2", tricks=12), (0, 18)),
    ],
)
def test_what_a_bid_scores(key, hand, points):
    assert score(hand, preset(key)) == points


@pytest.mark.parametrize(
    ("key", "hand", "code"),
    [
        ("bid-6", Hand(1, bid=2, tricks=4), "bid"),
        ("bid-6", Hand(1, bid="call-2", tricks=6), "bid"),
        ("bid-12", Hand(1, bid="call-1", tricks=12), "bid"),
        ("bid-8", Hand(1, bid=9, tricks=8), "bid"),
        ("bid-8", Hand(1, tricks=8), "no_bid"),
        ("bid-8", Hand(1, bid=4, outcome=Outcome.MADE), "count_tricks"),
        ("bid-8", Hand(1, bid=4, tricks=4, upcard=Card.parse("JS")), "no_upcard"),
        ("four", Hand(1, bid=4, tricks=4), "no_bids"),
        ("four", Hand(1, no_trump=True, tricks=4), "no_bids"),
    ],
)
def test_what_no_auction_can_give(key, hand, code):
    assert refusal(lambda: score(hand, preset(key))) == code


@pytest.mark.parametrize(
    ("key", "tricks", "least", "lone"),
    [("bid-6", 6, 3, [12]), ("bid-8", 8, 1, [12, 18, 24]), ("bid-12", 12, 6, [18, 24])],
)
def test_bid_finals_are_exactly_those_found_by_playing_two_deals(key, tricks, least, lone):
    gains = set()
    for taken in range(tricks + 1):
        gains |= {(taken if taken >= bid else -bid, tricks - taken) for bid in range(least, tricks + 1)}
        gains |= {(value if taken == tricks else -value, tricks - taken) for value in lone}
    gains |= {(value, -value) for value in (*range(least, tricks + 1), *lone)}
    gains |= {gain[::-1] for gain in gains}
    finals = {(one[0] + two[0], one[1] + two[1]) for one, two in product(gains, repeat=2)}
    rules = preset(key, deals=2)
    assert {scores for scores in product(range(-50, 51), repeat=2) if can_end(scores, rules)} == finals


def test_an_unchecked_game_takes_any_scores_and_ends_when_its_table_says():
    hands = [Hand(tally=(250, -7)), Hand(tally=(-300, 0))]
    assert not follow(hands, ANY).finished
    over = follow([*hands, Hand(tally=(1, 1), last=True)], ANY)
    assert (over.scores, over.winner) == ((-49, -6), 2)
    assert Final((-3, 77)).settled(ANY).winner == 2
    assert refusal(lambda: follow([Hand(tally=(9999, 0)), Hand(tally=(1, 0))], ANY)) == "final_shape"
    assert refusal(lambda: score(Hand(tally=(1, 0), last=True), preset("four"))) == "last"
    assert follow(play_game(ANY, Random(1)), ANY).finished


def test_the_rule_books_games_are_stored_as_they_were():
    assert not {"joker", "checked", "lone_bonus", "moon", "rules_text"} & PRESETS["four"].to_json().keys()
    own = preset("four", checked="no", rules_text="Buck: everyone starts on 25.\n\nLow  wins.")
    assert Rules.from_json(own.to_json()).rules_text == "Buck: everyone starts on 25.\nLow wins."


def test_measures_below_zero():
    games = [
        Played((Side((1,), -6), Side((2,), -2)), 2),
        Played((Side((1,), -4), Side((3,), 30)), 2),
    ]
    records = keep_records({1: 0, 2: 0, 3: 0}, games, [])

    def values(key):
        return [float(MEASURES[key].compute(record, records)) for record in records.values()]

    assert values("high-game") == [-4, -2, 30]
    assert values("points-per-game") == [-5, -2, 30]
    assert values("difference") == [-38, 4, 34]
    assert values("points-share") == [0, 0.75, 1]


@pytest.mark.parametrize(("best", "winner"), [((-4, -2, None), 2), ((-4, 0, -1), 2), ((3, 0, -9), 1)])
def test_the_high_game_prize_below_zero(best, winner):
    field = [Contender(at, frozenset([at]), 1, high_game=points) for at, points in enumerate(best, 1)]
    assert [each.entries for each in awards(Prizes(high_game=100), 500, field)] == [(winner,)]


def test_a_loners_bonus_is_taken_off_before_cards_are_compared():
    assert doubts(WrittenCard((40,), loners=8), BONUS, 1, by_time=False) == []
    assert doubts(WrittenCard((40,), loners=0), BONUS, 1, by_time=False) != []
    assert unpaired([9, 8, 5, 5], BONUS, 2, by_time=False, loners=()) == ""
    assert "odd card" in unpaired([9, 8, 5, 5], BONUS, 2, loners=[0, 0, 0, 0], by_time=False)
    assert "odd card" in unpaired([9, 3, 5, 5], BONUS, 2, by_time=False, loners=())
    assert on_cards(BONUS, (8, 9), (5, 5)) == Final((8, 5), loners=(0, 0, 1, 0))


def on_cards(rules, *sides, loners=(None, None)):
    """Partners have the same count of loners."""
    return final_on_cards(
        [
            [WrittenCard((points,), loners=count).readings(0, rules) for points in side]
            for side, count in zip(sides, loners, strict=True)
        ],
        rules,
    )


def test_the_cards_counts_of_loners_tell_who_won_and_without_them_the_table_is_asked():
    to_ten = preset("four-american", lone_bonus=1)
    assert on_cards(to_ten, (10, 10), (10, 10), loners=(1, 0)).scores == (9, 10)
    assert on_cards(to_ten, (10, 10), (10, 10), loners=(0, 1)).scores == (10, 9)
    assert on_cards(BONUS, (10, 10), (9, 9), loners=(1, 0)).scores == (9, 9)
    with pytest.raises(Refusal, match="10–9 or 9–10"):
        on_cards(to_ten, (10, 10), (10, 10))


def test_a_counted_loner_is_in_the_only_game_that_has_room_for_it():
    assert WrittenCard((3, None, 7), loners=1).readings(2, BONUS) == {6: 1}
    assert WrittenCard((5, None, 7), loners=1).readings(2, BONUS) == {7: 0, 6: 1}


def test_a_bid_game_has_no_more_loners_than_deals():
    rules = preset("bid-8", deals=2)
    assert Final((48, 0), loners=(1, 0, 1, 0)).settled(rules).winner == 1
    with pytest.raises(Refusal, match="take 3 hands"):
        Final((48, 0), loners=(2, 0, 1, 0)).settled(rules)


def test_unchecked_cards_need_not_pair_off():
    assert unpaired([5, 7, -2, 9], preset("four", checked="no"), 2, by_time=False, loners=()) == ""
