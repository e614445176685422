"""Whether what a side is called is its players' names, a team's title, or in doubt."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from league.names import name_key
from league.who.reading import (
    AND,
    DASH,
    DOUBLE_SURNAME,
    begins_with_a_first_name,
    members_named,
    sides_members,
    title_and_members,
    without_remarks,
)
from league.who.words import plain, words_of

# No player's name begins or ends with these words, or has one of these signs.
OF_A_TITLE = re.compile(
    r"(?i)(?:the|los|las|team|equipo|division|club|aces|kings|queens|jacks|trumps|tricks|euchre|hearts|clubs"
    r"|spades|diamonds|friends|sons)(?![\w'’-])"
    r"|.* (?:club|gang|crew|team|inn|arms|boys|girls|brothers|sisters|two|four|duo|pair)$"
    r"|.*(?:[:!?@&…]|\((?!.*\)))"
)
ASIDE = re.compile(rf"{DASH}|\((?!\d+\))")


@dataclass(frozen=True)
class People:
    """What a side reads as. Unless it `is_sure`, it may be a title after all.

    It `is_loose` where only a dash or a comma parts the names. A `title` stood before them.
    `borrowed` is the name that has its partner's surname, as Tom Hill does in “Tom & Sue Hill”.
    """

    names: list[str]
    title: str
    is_sure: bool
    are_whole: bool
    is_loose: bool
    borrowed: str
    has_bare_strangers: bool

    @property
    def is_beyond_doubt(self) -> bool:
        """Enough to link a stored title for good. “Jack & Jill” may be what two others call themselves."""
        return self.is_sure and not self.has_bare_strangers


def _apart(side: str) -> tuple[str, str]:
    return title_and_members(without_remarks(side, asides=False) or side)


def _is_one_name(text: str) -> bool:
    """As “Lee, Ann”, “Pat Lee/Smith” and “Red Lion - A” are."""
    is_listed = "," in text and not re.search(f"{AND}| y ", text)
    return bool(DOUBLE_SURNAME.fullmatch(text)) or (
        is_listed and not all(" " in name for name in sides_members(text))
    )


def players_named(side: str) -> list[str]:
    """If it is people. A title before them is passed over."""
    return members_named(_apart(side)[1])


@lru_cache(20_000)
def pair_key(side: str) -> str:
    """Equal for “Sue & Tom Hill”, “Tom Hill and Sue Hill” and “Sue Hill / Tom Hill”."""
    names = [] if _apart(side)[0] or _is_one_name(side) else members_named(side)
    return " & ".join(sorted(map(name_key, names if len(names) > 1 else side.split("&"))))


def are_named_by(title: str, members: Iterable[str]) -> bool:
    return plain("&".join(members_named(title))) == plain("&".join(members))


class Judge:
    """Judges each side by itself. `players` are the club's."""

    def __init__(self, players: Collection[str] = ()) -> None:
        self._members = set(map(plain, players))
        self._first_names = {word for name in players for word in words_of(name)[:1]}

    def people(self, side: str, sizes: Collection[int] = (2, 3, 4)) -> People | None:
        """None for what is surely a title."""
        title, text = _apart(side)
        written, names = sides_members(text), members_named(text)
        strangers = [name for name in names if plain(name) not in self._members]
        if len(names) not in sizes or _is_one_name(text) or not all(map(may_be_a_name, strangers)):
            return None
        is_plain = not any(map(ASIDE.search, strangers))
        have_surnames = all(" " in name for name in names) and (
            all(" " in name for name in written) or any(map(self._has_a_first_name, names))
        )
        return People(
            names,
            title,
            is_sure=is_plain and all(map(self._has_a_first_name, strangers)),
            are_whole=is_plain and have_surnames,
            is_loose=not re.search(f"{AND}| [ye] ", text),
            borrowed=next((name for name in names if name not in written), ""),
            has_bare_strangers=any(" " not in name for name in strangers),
        )

    def _has_a_first_name(self, name: str) -> bool:
        return begins_with_a_first_name(name) or not self._first_names.isdisjoint(words_of(name)[:1])


def may_be_a_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and not OF_A_TITLE.match(text)
