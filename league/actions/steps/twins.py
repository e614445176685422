"""Nobody plays in two entries of one event."""

from games.refusal import Refusal
from league.models import Entry, Player, Stage
from league.names import name_key
from league.reports.standings.typed_names import shown_guest
from league.who.pairs import players_named


def _names_in_title(entry: Entry) -> list[str]:
    """A title without members may still name them."""
    title = entry.partnership.title if entry.partnership and not entry.players else ""
    return [name for name in players_named(title) if " " in name] if title else []


def entry_with(stage: Stage, player: Player) -> Entry | None:
    playing = (entry for entry in stage.field() if not entry.left)
    return next(
        (
            each
            for each in playing
            if player in each.players or player.key in map(name_key, _names_in_title(each))
        ),
        None,
    )


def check_nobody_is_in_twice(stage: Stage) -> None:
    """Titles aren't held against each other, for they may be teams of one pub."""
    field, seen = [entry for entry in stage.field() if not entry.left], dict[str, Entry]()
    for entry in field:
        for player in entry.players:
            if (other := seen.setdefault(player.key, entry)) != entry:
                raise _in_both(player.shown_name, other, entry)
    for entry in field:
        if name := next((name for name in _names_in_title(entry) if name_key(name) in seen), ""):
            raise _in_both(shown_guest(stage.event.club, name), entry, seen[name_key(name)])


def _in_both(player: str, first: Entry, second: Entry) -> Refusal:
    return Refusal(
        "in_twice",
        "{player} is in both {first} and {second}. Leave one out, or tell the two people apart.",
        player=player,
        first=first.name,
        second=second.name,
    )
