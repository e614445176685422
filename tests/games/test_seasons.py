"""Each expected figure is worked out in the test's own comment."""

from fractions import Fraction

import pytest

from games.ranking.countings import NightResult
from games.ranking.seasons import Scheme, rank_season

NAMES = {1: "Ann", 2: "Bo", 3: "Cy"}
# Points by night: Ann 30, 10, 20; Bo 25, 25; Cy 40.
LINES = [
    NightResult(1, 0, place=2, numerator=30, scored=30, wins=3),
    NightResult(2, 0, place=3, numerator=25, scored=25, wins=1, draws=1, losses=1),
    NightResult(3, 0, place=1, numerator=40, scored=40, wins=4),
    NightResult(1, 1, place=2, numerator=10, scored=10, losses=2),
    NightResult(2, 1, place=1, numerator=25, scored=25, wins=2),
    NightResult(1, 2, place=1, level=2, numerator=20, scored=20, wins=1, losses=1),
]


def table(**scheme):
    return rank_season(LINES, Scheme(**scheme), NAMES, lambda level: iter(()))


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ({}, [("Ann", 1, 60), ("Bo", 2, 50), ("Cy", 3, 40)]),
        # 40 in 4 games, 50 in 5, 60 in 7
        ({"counts_by": "points-per-game"}, [("Bo", 1, 10), ("Cy", 1, 10), ("Ann", 3, Fraction(60, 7))]),
        ({"counts_by": "wins"}, [("Ann", 1, 4), ("Cy", 1, 4), ("Bo", 3, Fraction(7, 2))]),
        # Ann: 6 + 6 + (10 + 6) / 2. Bo: 3 + 10.
        ({"counts_by": "places", "place_points": (10, 6, 3)}, [("Ann", 1, 20), ("Bo", 2, 13), ("Cy", 3, 10)]),
        ({"best": 1}, [("Cy", 1, 40), ("Ann", 2, 30), ("Bo", 3, 25)]),
        # Each night played adds 2, a dropped one too.
        ({"best": 2, "turning_up": Fraction(2)}, [("Ann", 1, 56), ("Bo", 2, 54), ("Cy", 3, 42)]),
        ({"best": 1, "least_nights": 2}, [("Ann", 1, 30), ("Bo", 2, 25), ("Cy", 3, 40)]),
    ],
)
def test_a_season_counts_as_its_club_chooses(scheme, expected):
    assert [(NAMES[row.record.entry], row.rank, row.record.total) for row in table(**scheme)] == expected


def test_the_worst_night_is_dropped_and_a_broken_tie_says_why():
    ann, bo, _cy = table(best=2, tie_breaks=("wins",))
    assert (set(ann.record.dropped), ann.rank, bo.rank) == ({1}, 1, 2)
    assert "Level on 50 points" in ann.why
