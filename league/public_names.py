"""Names as a club shows them to the public: in full, or as a first name and an initial."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from league.names import name_key
from league.who.pairs import Judge, are_named_by, may_be_a_name
from league.who.reading import AND, DASH, begins_with_a_first_name

UNDECIDED: Mapping[int, str] = {}
"""In force in a request until its view says who is looking. Everyone is then a first name and an initial."""

_in_force: ContextVar[Mapping[int, str] | None] = ContextVar("public names", default=None)


def _cut(name: str, letters: int) -> str:
    """“Ann Lee”, “Ann de Lee” and “Lee, Ann” are all “Ann L.”. A mark such as “(2)” or “Jr.” stays."""
    family, comma, given = name.partition(", ")
    words = [*given.split(), family] if comma and given.strip() else name.split()
    is_a_mark = not words[-1][0].isalpha() or words[-1].lower().rstrip(".") in ("jr", "sr", "ii", "iii")
    mark = [words.pop()] if len(words) > 1 and is_a_mark else []
    last = [word if len(word) <= letters else f"{word[:letters]}." for word in words[1:][-1:]]
    return " ".join([words[0], *last, *mark])


def shortened(names: Mapping[int, str]) -> dict[int, str]:
    """Those who would look alike get up to three letters, and are then numbered in the order given."""
    short = {player: _cut(name, 1) for player, name in names.items()}
    for letters in (2, 3):
        alike = Counter(map(name_key, short.values()))
        short |= {each: _cut(names[each], letters) for each in short if alike[name_key(short[each])] > 1}
    seen = Counter[str]()
    for player, name in short.items():
        seen[name_key(name)] += 1
        if (nth := seen[name_key(name)]) > 1:
            short[player] = f"{name} [{nth}]"
    return short


class ShortNames(dict[int, str]):
    """A club's, by id. They are `by_key` too, for names that stand within a title."""

    def __init__(self, names: Mapping[int, str]) -> None:
        super().__init__(shortened(names))
        self.by_key = {name_key(names[player]): short for player, short in self.items()}


def with_names_cut(text: str, short_for: Callable[[str], str | None]) -> str:
    """`short_for` is given the key of each run of words."""
    words = list(re.finditer(r"\w+", text))
    for at, first in enumerate(words):
        for end in (len(text), *(last.end() for last in reversed(words[at + 1 :]))):
            name = text[first.start() : end]
            if " " in name and (short := short_for(name_key(name))):
                return text[: first.start()] + short + with_names_cut(text[end:], short_for)
    return text


@contextmanager
def showing(names: Mapping[int, str] | None) -> Iterator[None]:
    """Like the language, this holds for all that is put into words meanwhile. None is for full names."""
    before = _in_force.set(names)
    try:
        yield
    finally:
        _in_force.reset(before)


def shown(player: int, name: str) -> str:
    names = _in_force.get()
    return _cut(name, 1) if names is UNDECIDED else (names or {}).get(player, name)


def shown_title(title: str, members: Callable[[], list[str]], *, is_a_team: bool) -> str:
    """One that may be people's whole names is shown as those are, unless its members are others."""
    if not names_are_short():
        return title
    in_doubt, surely = _cut_title(title, True), _cut_title(title, False)
    are_others = in_doubt != surely and is_a_team and (names := members()) and not are_named_by(title, names)
    cut, clubs = surely if are_others else in_doubt, _in_force.get()
    return with_names_cut(cut, clubs.by_key.get) if isinstance(clubs, ShortNames) else cut


@lru_cache(5000)
def _cut_title(title: str, in_doubt: bool) -> str:
    people = Judge().people(title)
    if not people or not (people.is_sure or (in_doubt and all(" " in name for name in people.names))):
        return _cut_parts(title)
    short = list(shortened(dict(enumerate(people.names))).values())
    names = ": ".join(filter(None, [_cut_title(people.title, in_doubt), " & ".join(short)]))
    return title if short == people.names else names


def _cut_parts(title: str) -> str:
    """“Ann Lee & Guest” is a title with a name in it."""

    def cut(part: str) -> str:
        is_a_name = " " in (name := part.strip()) and begins_with_a_first_name(name) and may_be_a_name(name)
        return part.replace(name, _cut(name, 1)) if is_a_name else part

    parts = re.split(f"({AND}|{DASH}|[:()])", title)
    return "".join(map(cut, parts)) if re.search(AND, title) else title


def names_are_short() -> bool:
    return _in_force.get() is not None


def way_with_names() -> tuple[bool, bool]:
    """For the key of anything that is cached with names in it."""
    return names_are_short(), _in_force.get() is UNDECIDED
