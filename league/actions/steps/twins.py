"""Nobody plays in two entries of one event."""

from games.refusal import Refusal
from league.models import Entry, Player, Stage


def check_nobody_is_in_twice(stage: Stage) -> None:
    seen: dict[Player, Entry] = {}
    for entry in stage.field():
        for player in () if entry.left else entry.players:
            if (other := seen.setdefault(player, entry)) != entry:
                raise Refusal(
                    "in_twice",
                    "{player} is in both {first} and {second}. Leave one out, or tell the two people apart.",
                    player=player.name,
                    first=other.name,
                    second=entry.name,
                )
