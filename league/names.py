"""Names as typed, and when two are the same."""

import re
import unicodedata
from functools import lru_cache

from games.refusal import Refusal

LONGEST_NAME, LONGEST_VENUE = 80, 120
NO_TEAM = re.compile(r"(?:none|no(?: team)?|n/?a|ningun[oa]|sin equipo|)\W*")
SUFFIX = re.compile(r"(?i)(?:jr|sr|ii|iii|iv|md|phd|esq)\.?")


def tidy(name: str) -> str:
    """Only spacing and control characters change."""
    if name.isascii() and name.isprintable():
        return " ".join(name.split())
    printable = "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in name)
    return " ".join(printable.replace("\ufeff", "").replace("\u200b", "").split())


@lru_cache(20_000)
def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or the curl of an apostrophe."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold().replace("’", "'")


@lru_cache(20_000)
def alphabetical(name: str) -> str:
    """A sort key that puts Émile among the Es."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKD", name_key(name))
        if not unicodedata.combining(letter)
    )


def checked_name(typed: str, field: str = "name") -> str:
    name = tidy(typed)
    if not name:
        raise Refusal("no_name", "Type a name.", field=field)
    if len(name) > LONGEST_NAME:
        raise Refusal(
            "long_name",
            "“{start}…” is longer than {most} characters. Shorten it, and put each name on its own line.",
            field=field,
            start=name[:30],
            most=LONGEST_NAME,
        )
    return name


def team_label(typed: str) -> str:
    """Empty for what people type who have no team."""
    return "" if NO_TEAM.fullmatch(name_key(typed)) else checked_name(typed, "label")
