"""Each side is judged by itself, and shown to the public by that."""

import pytest

from league.public_names import showing, shown_title
from league.who.pairs import Judge

SIDES = {
    "people": [
        *("Ann Lee & Ed Wu", "Tom & Sue Hill", "Ann Lee - Bo Diaz", "Ann & Bo", "Jim Kell with Di Ng"),
        *("Jim Kell w/ Di Ng", "Loners: Cy Fox & Bo Diaz", "Xiu Li & Ed Wu"),
    ],
    "doubt": ["Priya Patel & Oksana Koval", "Bread and Butter", "Rose & Crown", "Ann Lee - Fort Wayne"],
    "title": ["The Aces", "Beauty and the Beast", "Lee, Ann", "Ann Lee +1", "Red Lion - A", "Pat Lee/Smith"],
}


@pytest.mark.parametrize("verdict", SIDES)
def test_a_side_is_people_a_title_or_in_doubt(verdict):
    for side in SIDES[verdict]:
        people = Judge(["Xiu Li"]).people(side)
        assert ("title" if not people else "people" if people.is_sure else "doubt") == verdict, side


@pytest.mark.parametrize(
    ("title", "members", "public"),
    [
        ("Loners: Cy Foxley & Bo Diazo", [], "Loners: Cy F. & Bo D."),
        ("The Aces (Ann Leeson & Ed Wulff)", [], "The Aces: Ann L. & Ed W."),
        ("Pepper Jonesy & Al Hobart", [], "Pepper J. & Al H."),
        ("Jim Kellog with Di Ngata", [], "Jim K. & Di N."),
        ("Priya Patel & Oksana Koval", [], "Priya P. & Oksana K."),
        ("Ann Leeson & Guest", [], "Ann L. & Guest"),
        ("Bread and Butter", [], "Bread and Butter"),
        ("Peanut Butter & Grape Jelly", ["Ann Lee", "Ed Wu"], "Peanut Butter & Grape Jelly"),
    ],
)
def test_a_title_gives_away_no_surname(title, members, public):
    with showing({}):
        assert shown_title(title, lambda: members, is_a_team=True) == public
