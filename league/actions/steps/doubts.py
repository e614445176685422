"""A phone or a captain can't be shown the club's members, so the organizer is asked instead."""

from collections.abc import Collection, Iterable

from league.actions.log.changes import Change
from league.models import HeldName, Player
from league.reports.who.crowds import newcomers_resolver


def hold_doubts(change: Change, newcomers: Iterable[Player], but: Collection[str]) -> None:
    """`but` are the names that they were shown, and said that they aren't."""
    members = newcomers_resolver(change.event.stages.current())
    for player in newcomers:
        if members.written(player.name, but=[player.name, *but]).offered:
            change.add(HeldName(event=change.event, name=player.name, player=player))
