"""Note another name that means a player."""

from collections.abc import Sequence

from league.actions.changing import changing_club
from league.models import Event, LogEntry, Player, Spelling
from league.names import LONGEST_NAME, name_key, tidy
from league.reports.who.roster import players_by_key


def remember(
    player: Player, name: str, *, was_their_name: bool = False, step: LogEntry | None = None
) -> None:
    """It no longer means anyone else. A player's own name needs no note, and an earlier name stays one."""
    club, name = player.club, tidy(name)[:LONGEST_NAME]
    with changing_club(club):
        key, spellings = name_key(name), club.spellings
        was_their_name |= spellings.filter(key=key, player=player, was_their_name=True).exists()
        spellings.filter(key__in=(key, player.key)).delete()
        if not Player.objects.filter(club=club, key=key, stray=False).exists():
            spellings.create(player=player, name=name, key=key, was_their_name=was_their_name, step=step)


def forget(spelling: Spelling) -> None:
    """An earlier name is kept for erasure, and is asked about from now on."""
    with changing_club(spelling.club):
        row = Spelling.objects.filter(pk=spelling.pk)
        row.filter(was_their_name=False).delete()
        row.update(step=None)


def remember_slips(event: Event, slips: Sequence[tuple[str, str]]) -> None:
    """Each is what was typed and the player's name, as explained in the event's last step."""
    for typed, name in slips:
        if player := players_by_key(event.club, [name_key(name)]).get(name_key(name)):
            remember(player, typed, step=event.log.first())
