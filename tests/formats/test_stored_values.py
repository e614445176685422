"""Values that formats 1 and 2 kept in another shape."""

import pytest

from games.ranking.prizes import Prizes
from league.actions.club.clubs import create_club
from league.actions.events.prizes import set_prizes
from league.actions.undo import undo
from league.actors import UPCARD
from league.files.older_formats import upgraded
from league.models import Event
from tests.nights import planned


@pytest.mark.parametrize(
    ("table", "user", "now"),
    [
        (9999, None, ("match link", None)),
        (9998, None, ("player", None)),
        (9997, None, ("home captain", None)),
        (9996, None, ("away captain", None)),
        (3, None, ("table", 3)),
        (None, 7, ("organizer", None)),
        (None, None, ("upcard", None)),
    ],
)
def test_a_logged_table_number_becomes_a_role(table, user, now):
    row = upgraded("logentry", {"table": table, "user_id": user})
    assert (row["role"], row["table"]) == now


@pytest.mark.parametrize("prizes", [None, Prizes(added=500, places=(100,))])
def test_a_currency_that_was_kept_with_the_prizes_outlives_them_and_an_undo(db, prizes):
    event = planned(create_club("Elm"))
    Event.objects.update(prizes=Prizes(added=1000, places=(100,)).to_json() | {"currency": "£"})
    set_prizes(event, prizes, by=UPCARD)
    assert (event.currency_sign, "currency" in event.prizes) == ("£", False)
    undo(event.log.first(), by=UPCARD)
    assert Event.objects.get().currency == "£"
