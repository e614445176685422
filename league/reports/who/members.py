"""The resolver for a club's players."""

from collections.abc import Mapping

from league.models import Club, Player
from league.models.spellings import HOLDING
from league.who.resolver import Near, Resolver


def club_resolver(
    club: Club, near: Mapping[str, Near] | None = None, *, only_those: bool = False
) -> Resolver:
    """`near` says what some are to the place in question, and may name people who aren't members yet."""
    near = dict(near or {})
    rows = Player.objects.filter(club=club, stray=False, erased=False).order_by("id")
    records = list(rows.values_list("id", "name", "retired", "merged_by__kept"))
    names = {
        pk: name for pk, name, _retired, kept in records if not kept and (name in near or not only_those)
    }
    kept_as = {pk: kept for pk, _name, _retired, kept in records if kept}

    def name_of(pk: int) -> str:
        return name_of(kept_as[pk]) if pk in kept_as else names.get(pk, "")

    told = [(name, name_of(pk)) for pk, name, _retired, kept in records if kept]
    earlier = list[tuple[str, str]]()
    for name, player, undone in club.spellings.filter(HOLDING).values_list("name", "player", "step__undone"):
        (told if undone is False else earlier).append((name, name_of(player)))
    return Resolver(
        [*names.values(), *near],
        near={name: Near.RETIRED for pk, name, retired, _kept in records if retired and pk in names} | near,
        told=[each for each in told if each[1]],
        earlier=[each for each in earlier if each[1]],
    )
