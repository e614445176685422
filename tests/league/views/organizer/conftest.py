import pytest

from league.actions.club.players import add_players
from tests.desk import MEMBERS, Desk
from tests.nights import EIGHT_HANDS, planned


@pytest.fixture
def desk(club, organizer):
    """All four are members, and nobody is entered."""
    add_players(club, MEMBERS)
    return Desk(organizer, planned(club, 0, EIGHT_HANDS, format_key="cards", rounds=2))
