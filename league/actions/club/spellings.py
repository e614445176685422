"""Note another name that means a player."""

from league.actions.changing import changing_club
from league.models import Player
from league.names import checked_name, name_key


def remember(player: Player, name: str, *, was_their_name: bool) -> None:
    """It no longer means anyone else. A player's own name needs no note, and an earlier name stays one."""
    club, name = player.club, checked_name(name)
    with changing_club(club):
        key, spellings = name_key(name), club.spellings
        was_their_name |= spellings.filter(key=key, player=player, was_their_name=True).exists()
        spellings.filter(key__in=(key, player.key)).delete()
        if not Player.objects.filter(club=club, key=key).exists():
            spellings.create(player=player, name=name, key=key, was_their_name=was_their_name)
