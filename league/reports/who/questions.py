"""The names that wait for the organizer to say who they are."""

from league.models import Event, HeldName
from league.reports.who.choices import Choice, Whom
from league.reports.who.crowds import newcomers_resolver
from league.reports.who.rooms import Room


def held_names(event: Event) -> list[HeldName]:
    """One about a record that has gone since needs no answer. After the finish, only a card does."""
    rows = HeldName.cards_in(event) if event.finished else event.held_names.filter(set_aside=False)
    return [
        each
        for each in rows.select_related("player")
        if not (each.player and (each.player.stray or each.player.merged or each.player.erased))
    ]


def whom_in(held: HeldName, door: Room) -> Whom:
    """Who a name without a card may be. It is worked out afresh, for people have come since it was asked."""
    return _others_like(held) if held.player else door.who(held.name)


def _others_like(held: HeldName) -> Whom:
    name = str(held.player)
    answer = newcomers_resolver(held.event.stages.current()).written(name, but=[name])
    return Whom(name, [Choice(other, (other,)) for other in answer.offered])
