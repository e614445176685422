"""The resolver for a club's players."""

from collections.abc import Mapping

from league.models import Club, Player
from league.models.spellings import HOLDING
from league.who.resolver import Near, Resolver


def club_resolver(
    club: Club, near: Mapping[str, Near] | None = None, *, only_those: bool = False
) -> Resolver:
    """`near` says what some are to the place in question, and may name people who aren't members yet."""
    near, members = near or {}, club.players.filter(erased=False).order_by("id")
    is_retired = {} if only_those else dict(members.values_list("name", "retired"))
    merged = Player.objects.filter(club=club, merged=True, erased=False).select_related("merged_by__kept")
    kept_as = {each.name: each.person.name for each in merged}
    told, earlier = list(kept_as.items()), list[tuple[str, str]]()
    for each in club.spellings.filter(HOLDING).values("name", "player__name", "step__undone"):
        name = kept_as.get(each["player__name"], each["player__name"])
        (told if each["step__undone"] is False else earlier).append((each["name"], name))
    return Resolver(
        [*is_retired, *near],
        near={**{name: Near.RETIRED for name, retired in is_retired.items() if retired}, **near},
        told=[each for each in told if each[1] in near or each[1] in is_retired],
        earlier=[each for each in earlier if each[1] in near or each[1] in is_retired],
    )
