"""A name as its words, and the short forms of first names."""

import re
from functools import cache, lru_cache
from itertools import chain

from nicknames import NickNamer

from league.names import SUFFIX, alphabetical

BETWEEN_WORDS = re.compile(r"[\s,.;:!?()\[\]\"“”/&+*_\-–—]+")
# The library's names are English.
SPANISH = {
    "jose": ("pepe", "chepe"),
    "josefa": ("pepa", "pepita"),
    "francisco": ("paco", "pancho", "curro"),
    "francisca": ("paca", "paqui"),
    "dolores": ("lola", "loli"),
    "concepcion": ("concha", "conchita"),
    "guadalupe": ("lupe", "lupita"),
    "jesus": ("chucho", "chuy"),
    "ignacio": ("nacho",),
    "enrique": ("quique", "kike"),
    "manuel": ("manolo",),
    "guillermo": ("memo",),
    "eduardo": ("lalo",),
    "rosario": ("charo",),
    "mercedes": ("merche", "meche"),
    "antonio": ("tono",),
    "isabel": ("chabela",),
}


@lru_cache(50_000)
def words_of(name: str) -> tuple[str, ...]:
    """Without case, accents or signs, and with the first name first: “O'Neil, Zoë” is zoe, oneil."""
    parts = [part.strip() for part in alphabetical(name).replace("'", "").split(",")]
    if len(given := [part for part in parts if not SUFFIX.fullmatch(part)]) == 2:
        parts = [*reversed(given), *(part for part in parts if part not in given)]
    return tuple(filter(None, BETWEEN_WORDS.split(" ".join(parts))))


def plain(name: str) -> str:
    """Equal for two ways to write one name, or one pair in either order."""
    return "&".join(sorted("".join(words_of(part)) for part in name.split("&")))


@cache
def _english() -> NickNamer:
    return NickNamer()


@cache
def first_names() -> list[str]:
    """All that have `other_forms`."""
    english = _english().nickname_lookup
    return sorted(set(chain(english, *english.values(), SPANISH, *SPANISH.values())))


@lru_cache(20_000)
def other_forms(word: str) -> frozenset[str]:
    """Margaret for Peggy, and Peggy for Margaret. Empty for a word that is no known first name."""
    long = (name for name, forms in SPANISH.items() if word in forms)
    english = _english().nicknames_of(word) | _english().canonicals_of(word)
    return frozenset({*english, *SPANISH.get(word, ()), *long})
