"""Typed names and teams' labels, as the club shows names to whoever is looking."""

from collections.abc import Mapping

from league.models import Club, Player
from league.names import name_key
from league.public_names import names_are_short, shortened, shown, with_names_cut
from league.reports.caching.freshness import cached, clubs_own_state


def _members(club: Club) -> Mapping[str, tuple[int, str]]:
    """By the key of every name that they have had."""

    def read() -> dict[str, tuple[int, str]]:
        earlier = club.spellings.filter(was_their_name=True).select_related("player")
        records = {each.key: each.player for each in earlier}
        records |= {each.key: each for each in Player.objects.filter(club=club)}
        return {key: (each.person.pk, each.person.name) for key, each in records.items()}

    return cached(("members by name", club.pk), clubs_own_state(club), read)


def shown_guest(club: Club, name: str) -> str:
    if not names_are_short():
        return name
    member = _members(club).get(name_key(name))
    return shown(*member) if member else shortened({0: name})[0]


def shown_label(club: Club, label: str) -> str:
    """“Ann Lee's table” is “Ann L.'s table” where the public sees initials."""
    if not names_are_short():
        return label
    members = _members(club)
    return with_names_cut(label, lambda key: shown(*members[key]) if key in members else None)
