"""Who has signed up, by the names that the club has for them."""

from collections.abc import Iterable

from league.models import Entry, Event, SignUp
from league.names import name_key
from league.who.resolver import Resolver

People = frozenset[str]
"""Equal for the same players, in any order."""


def people(names: Iterable[str]) -> People:
    return frozenset(map(name_key, names))


def people_in(entry: Entry) -> People:
    return people([each.name for each in entry.players] or entry.name.split("&"))


def names_signed(signed: SignUp, members: Resolver) -> tuple[str, ...]:
    """A name that isn't surely a member's stands as it was typed."""
    if whole := members.exactly(signed.name):
        return (whole,)
    return tuple(members.surely(part) or part for part in signed.name.split(" & "))


def people_signed(event: Event, members: Resolver, *, cancelled: bool = False) -> dict[SignUp, People]:
    """A sign-up that has been checked in, or paid for, is its entry's."""
    rows = event.sign_ups.filter(set_aside=cancelled).select_related("entry__player", "entry__partnership")
    return {
        each: people_in(each.entry) if each.entry else people(names_signed(each, members))
        for each in rows.prefetch_related("entry__partnership__members")
    }
