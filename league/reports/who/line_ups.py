"""The resolver on a match card, where a team's own players come first."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeVar

from league.actors import Actor
from league.models import Entry
from league.reports.who.members import club_resolver
from league.who.resolver import Answer, Near, Resolver

Position = TypeVar("Position", bound=tuple[int, ...])


def who_played(sides: Sequence[Entry], typed: Mapping[Position, str], by: Actor) -> dict[Position, Answer]:
    """A position begins with its side. A link is offered only the squad that its page lists."""

    @cache
    def resolver(side: int, only_those: bool) -> Resolver:
        squad = {player.name: Near.AWAITED for player in sides[side].players}
        return club_resolver(sides[side].event.club, squad, only_those=only_those)

    def answer(side: int, name: str) -> Answer:
        if by.is_in_charge:
            return resolver(side, False).spoken(name)
        own, member = resolver(side, True).spoken(name), resolver(side, False).surely(name)
        return Answer(name, member) if member and not own.sure and not own.is_exact else own

    return {at: answer(at[0], name) for at, name in typed.items()}
