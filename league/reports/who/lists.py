"""Match a whole list of names with a club's players."""

from collections.abc import Mapping

from league.files.matching import Matching, Typed
from league.models import Club, Player
from league.reports.who.members import club_resolver


def member_names(club: Club) -> dict[str, str]:
    """By key. A merged record's name goes on meaning that person."""
    players = Player.objects.filter(club=club, stray=False).order_by()
    merged = {each.key: each.person.name for each in players.filter(merged=True)}
    return dict(players.values_list("key", "name")) | merged


def match_players(
    club: Club, typed: Mapping[str, Typed], same: Mapping[str, str], *, asks_about_twins: bool = False
) -> Matching:
    return Matching(typed, member_names(club), club_resolver(club), same, asks_about_twins=asks_about_twins)
