import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.ranking.awards import Contender, awards
from games.ranking.payouts import payouts
from games.ranking.prizes import Prize, Prizes
from games.refusal import Refusal


def awarded(prizes, pot, *contenders):
    field = [Contender(at, frozenset([at]), **{"games": 5} | each) for at, each in enumerate(contenders, 1)]
    return awards(prizes, pot, field)


def paid(prizes, pot, *contenders):
    found = awarded(prizes, pot, *contenders)
    return [
        (award.kind, entry, cents)
        for award, amounts in zip(found, payouts(prizes, pot, found), strict=True)
        for entry, cents in zip(award.entries, amounts, strict=True)
        if award.prizes
    ]


def test_the_pot_is_split_by_percentages():
    # 27 fees of $5 are $135: 50% is 67.50, 30% is 40.50, and 10% is 13.50.
    prizes = Prizes(fee=500, places=(50, 30), loners=10, last_place=10)
    assert paid(
        prizes, prizes.pot(27), {"place": 1}, {"place": 2, "loners": 3}, {"place": 3, "loners": 1}
    ) == [
        ("place", 1, 6750),
        ("place", 2, 4050),
        ("loners", 2, 1350),
        ("last_place", 3, 1350),
    ]


def test_three_who_share_first_place_share_three_prizes_to_the_cent():
    level = [{"place": 1}] * 3
    assert [cents for *_, cents in paid(Prizes(places=(50, 30, 20)), 10000, *level, {"place": 4})] == [
        3334,
        3333,
        3333,
    ]


def test_with_one_prize_a_person_the_smaller_passes_on():
    field = {"place": 1, "loners": 5}, {"place": 2, "loners": 1}
    assert paid(Prizes(places=(80,), loners=20, one_each=True), 1000, *field) == [
        ("place", 1, 800),
        ("loners", 2, 200),
    ]


def test_a_prize_that_needs_four_games_passes_over_someone_with_three():
    field = {"place": 1, "games": 3}, {"place": 2, "games": 4}
    assert paid(Prizes(places=(100,), least_games=4), 999, *field) == [("place", 2, 999)]


def test_percentages_must_add_up():
    with pytest.raises(Refusal, match="90%"):
        Prizes(places=(60, 30))


@given(
    st.integers(0, 10**7),
    st.lists(
        st.fixed_dictionaries({"place": st.integers(1, 4), "loners": st.integers(0, 2)}),
        min_size=1,
        max_size=9,
    ),
    st.booleans(),
)
def test_the_amounts_always_add_up_to_the_pot(pot, field, one_each):
    prizes = Prizes(places=(41, 29, 13), loners=11, last_place=6, one_each=one_each)
    assert sum(cents for *_, cents in paid(prizes, pot, *field)) == pot


def test_someone_tied_for_third_keeps_the_larger_prize_for_loners():
    # Of $100, third place is $15, or $7.50 each. Most loners is $10.
    prizes = Prizes(places=(45, 30, 15), loners=10, one_each=True)
    field = {"place": 1}, {"place": 2}, {"place": 3, "loners": 4}, {"place": 3}, {"place": 5, "loners": 1}
    assert paid(prizes, 10000, *field)[2:] == [("place", 4, 1500), ("loners", 3, 1000)]


def test_shares_are_of_what_the_fixed_amounts_leave():
    listed = Prize("loners", cents=1000), Prize("last_place", goods="A spoon")
    field = {"place": 1}, {"place": 2, "loners": 1}, {"place": 3}
    assert paid(Prizes(places=(60, 40), listed=listed), 6000, *field) == [
        ("place", 1, 3000),
        ("place", 2, 2000),
        ("loners", 2, 1000),
        ("last_place", 3, 0),
    ]


def test_whole_amounts_are_rounded_down_and_level_winners_get_the_same():
    # $135 gives 67.50, and (40.50 + 27) / 2 = 33.75 each.
    field = {"place": 1}, {"place": 2}, {"place": 2}
    won = paid(Prizes(places=(50, 30, 20), whole=True), 13500, *field)
    assert [cents for *_, cents in won] == [6700, 3300, 3300]


def test_each_category_has_its_own_places_and_a_prize_may_be_for_all():
    listed = Prize("place", 1, cents=1200), Prize("high_game", cents=300, category="*")
    field = [
        {"place": 1, "category": "Men", "high_game": 9},
        {"place": 2, "category": "Men"},
        {"place": 3, "category": "Women"},
        {"place": 4, "high_game": 14},
    ]
    assert paid(Prizes(listed=listed, categories=("Women", "Men")), 0, *field) == [
        ("high_game", 4, 300),
        ("place", 3, 1200),
        ("place", 1, 1200),
    ]


@pytest.mark.parametrize(
    ("ties", "expected"),
    [
        ("standings", [("place", 1, 1000), ("loners", 1, 251), ("loners", 2, 250)]),
        ("score", [("place", 1, 500), ("place", 2, 500), ("loners", 1, 251), ("loners", 2, 250)]),
        ("lot", [("place", 1, 1000), ("loners", 1, 501)]),
    ],
)
def test_a_tie_goes_by_the_stated_rule(ties, expected):
    listed = Prize("place", 1, cents=1000), Prize("loners", cents=501)
    field = {"place": 1, "loners": 2, "lot": 9}, {"place": 2, "place_on_score": 1, "loners": 2}
    assert paid(Prizes(listed=listed, ties=ties), 0, *field) == expected


def test_a_prize_for_seventh_alone_goes_to_the_seventh():
    field = [{"place": place} for place in range(1, 9)]
    assert paid(Prizes(listed=(Prize("place", 7, cents=700),)), 0, *field) == [("place", 7, 700)]


def test_a_prize_cannot_be_listed_twice():
    with pytest.raises(Refusal, match="twice"):
        Prizes(listed=(Prize("loners", cents=1), Prize("loners", cents=2, category="A")), categories=("A",))
