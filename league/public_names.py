"""Names as a club shows them to the public: in full, or as a first name and an initial."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from league.names import name_key
from league.who.pairs import are_named_by, people_among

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
    """One that reads as people's names is shown as those are. A team's must do so beyond doubt."""
    if not names_are_short() or _cut_title(title, False) == title:
        return title
    return _cut_title(title, is_a_team and not are_named_by(title, members()))


@lru_cache(5000)
def _cut_title(title: str, is_a_team: bool) -> str:
    names = people_among([title], are_teams=is_a_team).get(title, [])
    short = list(shortened(dict(enumerate(names))).values())
    return title if short == names else " & ".join(short)


def names_are_short() -> bool:
    return _in_force.get() is not None


def way_with_names() -> tuple[bool, bool]:
    """For the key of anything that is cached with names in it."""
    return names_are_short(), _in_force.get() is UNDECIDED
