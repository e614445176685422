"""Nobody plays in two entries of one event."""

from games.refusal import Refusal
from league.models import Entry, Stage
from league.names import name_key
from league.who.pairs import players_named


def check_nobody_is_in_twice(stage: Stage) -> None:
    """A title without members may still name them. Two such may be teams of one pub."""
    field, seen = [entry for entry in stage.field() if not entry.left], dict[str, Entry]()
    for entry in field:
        for player in entry.players:
            if (other := seen.setdefault(player.key, entry)) != entry:
                raise _in_both(player.name, other, entry)
    for entry in (each for each in field if not each.players):
        for name in players_named(entry.name):
            if " " in name and name_key(name) in seen:
                raise _in_both(name, entry, seen[name_key(name)])


def _in_both(player: str, first: Entry, second: Entry) -> Refusal:
    return Refusal(
        "in_twice",
        "{player} is in both {first} and {second}. Leave one out, or tell the two people apart.",
        player=player,
        first=first.name,
        second=second.name,
    )
