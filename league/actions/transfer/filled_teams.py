"""Fill teams that were only a name, as a list of matches leaves them, and empty them again.

Their leagues are filled with them, also those that are over. Run these within `changing_club`.
"""

from collections.abc import Sequence

from django.db.models import QuerySet

from league.actions.club.players import add_players
from league.actions.leagues.squads import move_home, put_members
from league.actors import FULL_CONSENT, UPCARD, Actor
from league.files.leagues.squads import ListedSquad
from league.models import Import, Partnership, Seat
from league.names import name_key


def fill_teams(draft: Import, listed: Sequence[ListedSquad], by: Actor) -> None:
    """A team keeps a home that it has, and one that has got players since the preview stays as it is."""
    squads = draft.club.partnerships.current().filter(is_squad=True)
    empty = {name_key(each.title): each for each in squads if not each.line_up}
    for each in listed:
        if not (team := empty.get(name_key(each.title))):
            continue
        if each.names:
            put_members(team, list(dict.fromkeys(add_players(draft.club, each.names, bring_back=False))))
            draft.filled.add(team)
        if each.home and not team.home:
            move_home(team, each.home, by.giving(FULL_CONSENT))
            draft.housed.add(team)


def teams_to_empty(done: Import) -> QuerySet[Partnership]:
    """Not those whose players have been put in a line-up since."""
    named = Seat.objects.filter(
        entry__partnership__in=done.filled.all(), player__isnull=False, set_aside=False
    )
    return done.filled.exclude(pk__in=named.values("entry__partnership"))


def empty_teams(done: Import) -> None:
    for team in teams_to_empty(done):
        put_members(team, [])
    for team in done.housed.all():
        move_home(team, "", UPCARD.giving(FULL_CONSENT))
    done.filled.clear()
    done.housed.clear()
