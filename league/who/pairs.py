"""Whether what a side is called is its players' names, or a team's title."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from league.names import name_key, partnership_key
from league.who.reading import members_named, sides_members
from league.who.words import other_forms, plain, words_of

# No player's name begins or ends with these words, or has one of these signs.
OF_A_TITLE = re.compile(
    r"(?i)(?:the|los|las|team|equipo|division|club|left|right|salt|pepper|hit|run|roll|tonic|chips|aces|kings"
    r"|queens|jacks|bowers|trumps?|tricks?|euchre|hearts|clubs|spades|diamonds|friends|sons|co)(?![\w'’-])"
    r"|.* (?:club|gang|crew|team|inn|arms|boys|girls|brothers|sisters|two|four|duo|pair)$"
    r"|.*(?:[:!?@]|\((?!.*\)))"
)


@lru_cache(20_000)
def pair_key(side: str) -> str:
    """Equal for “Sue & Tom Hill”, “Tom Hill and Sue Hill” and “Sue Hill / Tom Hill”."""
    names = members_named(side)
    return " & ".join(sorted(map(name_key, names))) if len(names) > 1 else partnership_key(side)


def are_named_by(title: str, members: Iterable[str]) -> bool:
    return sorted(map(plain, members_named(title))) == sorted(map(plain, members))


def people_among(
    sides: Collection[str],
    players: Collection[str] = (),
    *,
    sizes: Collection[int] = (2, 3, 4),
    are_teams: bool = False,
) -> dict[str, list[str]]:
    """The members of each of a list's `sides` that reads as people. `players` are the club's.

    Whole names and known first names do. Others, such as “Priya & Oksana”, go by the rest of the list.
    Where the sides `are_teams`, which may be called after a Rose & Crown, most must be people beyond doubt.
    """
    split = {side: names for side in sides if len(names := members_named(side)) in sizes}
    whole = set(map(plain, players)) if split else set()
    first_names = {word for name in (players if split else ()) for word in words_of(name)[:1]}

    def is_known(name: str) -> bool:
        first = "".join(words_of(name)[:1])
        return plain(name) in whole or first in first_names or bool(other_forms(first))

    def may_be_people(side: str, names: list[str]) -> bool:
        is_surname_first = re.fullmatch(r"[^\s,]+, [^,&+/]+", side) and not re.search(" (?:and|y) ", side)
        return not is_surname_first and all(
            plain(name) in whole or (any(map(str.isalpha, name)) and not OF_A_TITLE.match(name))
            for name in names
        )

    split = {side: names for side, names in split.items() if may_be_people(side, names)}
    sure = {
        side: names
        for side, names in split.items()
        if all(map(is_known, names))
        or (all(" " in name for name in sides_members(side)) and (not are_teams or any(map(is_known, names))))
    }
    if 2 * len(sure if are_teams else split) <= len(sides):
        return sure
    bare = [names for names in split.values() if not any(" " in name for name in names)]
    is_by_first_names = 2 * len(bare) > len(sides) and (sure or len(bare) == len(sides) > 1)
    return {
        side: names
        for side, names in split.items()
        if side in sure or is_by_first_names or any(" " in name or is_known(name) for name in names)
    }
