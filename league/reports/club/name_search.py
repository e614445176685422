"""Find one person in typed text, and leave other people and other words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Set
from enum import Enum, auto

from django.utils.text import slugify

from league.names import alphabetical, name_key

MARK = "…"
EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
PHONE = re.compile(r"(?<![\d-])(?!\d{4}-\d\d-\d\d\b)\d(?:[ ().-]{0,2}\d){6,}")
NAMESAKES_MARK = r"\s*\(\d+\)"
LETTER = r"[^\W_]"


class Reach(Enum):
    """How little is taken to mean the person. Their addresses and numbers always do."""

    FULL_NAME = auto()
    """One of two words or more."""
    ANY_NAME = auto()
    """One of a single word too, with its capital."""
    OWNER = auto()
    """Also a part of one, as in “Ann's table”."""
    PART = auto()
    """Any word of it, however it is written."""


def contacts_in(typed: Iterable[str]) -> Iterator[str]:
    """Each as a pattern. A contact cell may hold anything, but only addresses and numbers count."""
    for text in typed:
        yield from map(re.escape, EMAIL.findall(text.lower()))
        for number in PHONE.findall(EMAIL.sub("", text)):
            yield r"[+(]?" + r"[ ().-]{0,2}".join(filter(str.isdecimal, number))


def _words(name: str) -> set[str]:
    return set(re.findall(rf"{LETTER}+", alphabetical(name)))


def _is_full(name: str) -> bool:
    return len(re.findall(r"\w+", name)) > 1


def spelt(name: str, between: str = r"\s+") -> str:
    """As a pattern, which takes either apostrophe."""
    words = unicodedata.normalize("NFC", name).split()
    return between.join(re.sub("['’]", "['’]", re.escape(word)) for word in words)


def _loosely(name: str, between: str = r"\s+") -> str:
    return f"(?:{spelt(name, between)}|{spelt(alphabetical(name), between)})"


def _forms(name: str) -> Iterator[str]:
    """“Lee, Ann” is written “Ann Lee” too, and a namesake's mark is often left off."""
    bare = re.sub(f"{NAMESAKES_MARK}$", "", name)
    family, _comma, given = bare.partition(", ")
    yield from (each for each in (name, bare, f"{given} {family}".strip()) if re.search(LETTER, each))


def _pattern(theirs: Iterable[tuple[str, str]], others: Iterable[str] = ()) -> re.Pattern[str]:
    """Whole words in any case, the longest first. `theirs` are names and their patterns.

    Only the names of `others` are in a group.
    """
    forms = [*((name, f"({spelt(name)})") for name in others), *theirs]
    either = "|".join(form for _name, form in sorted(forms, key=lambda each: -len(each[0]))) or "(?!)"
    return re.compile(rf"(?<!{LETTER})(?:{either})(?!{LETTER})", re.IGNORECASE)


class NameSearch:
    """`names` are all that they have had, and `slips` what else was typed for them.

    `contacts` are from `contacts_in`. The names of `others` are theirs to keep, and so are `shared` contacts.
    """

    def __init__(
        self,
        names: Iterable[str],
        slips: Iterable[str],
        others: Iterable[str],
        contacts: Set[str] = frozenset(),
        shared: Set[str] = frozenset(),
    ) -> None:
        by_key = {name_key(name): name for name in others}
        names = sorted({form for name in names for form in _forms(name) if name_key(form) not in by_key})
        self.others = set(by_key)
        self.keys = {name_key(name) for name in (*names, *slips)} - self.others
        words = set[str]().union(*map(_words, names))
        alike = [name for name in by_key.values() if _words(name) & words]
        full = list(filter(_is_full, names))
        parts = {part for name in names for part in re.findall(r"[^\W\d_]{2,}", name)}
        reached = [(each, each) for each in sorted(contacts - shared)]
        joined = [(name, _loosely(name, "[_.+-]?")) for name in full if " " in name]

        def alone(name: str, form: str) -> tuple[str, str]:
            """Not in “Mary-Ann Lee”, “Ann Lee-Smith” or “Ann Lee (2)”."""
            return name, rf"(?<!{LETTER}-){form}(?!-{LETTER}|{NAMESAKES_MARK})"

        sure = [*reached, *joined, *(alone(name, _loosely(name)) for name in full)]
        named = [
            *sure,
            *(
                alone(name, f"(?-i:{spelt(name.title())}|{spelt(name.upper())}|{spelt(name)})")
                for name in names
                if name not in full
            ),
        ]
        self._patterns = {
            Reach.FULL_NAME: _pattern(sure, alike),
            Reach.ANY_NAME: _pattern(named, alike),
            Reach.OWNER: _pattern([*named, *((each, f"{_loosely(each)}(?=['’]s)") for each in parts)], alike),
            Reach.PART: _pattern(
                [*reached, *joined, *((each, _loosely(each)) for each in (*names, *parts))],
                [name for name in alike if not _words(name) <= words],
            ),
        }
        self._anywhere = _pattern([*((each, each) for each in contacts), *((n, spelt(n)) for n in names)])
        self._in_a_slug = _pattern(
            [*sure, *((slug, slug) for slug in map(slugify, full) if slug)],
            [slug for slug in map(slugify, alike) if slug[-1:].isalpha()],
        )

    def without(self, text: str, reach: Reach) -> str:
        composed = unicodedata.normalize("NFC", text)
        left = self._patterns[reach].sub(lambda found: found[0] if found.lastindex else MARK, composed)
        return text if left == composed else left

    def may_be_in(self, text: str) -> bool:
        """If only as a month, or in someone else's longer name."""
        return bool(self._anywhere.search(text))

    def is_in_address(self, address: str) -> bool:
        return any(not found.lastindex for found in self._in_a_slug.finditer(address))

    def is_among(self, names: str) -> bool:
        """Of names with & between them."""
        is_anothers = name_key(names) in self.others
        return not is_anothers and any(name_key(each) in self.keys for each in (names, *names.split("&")))

    def without_their_name(self, names: str) -> str:
        """Of names that are known to include theirs, if only as the one that is nobody else's."""
        listed = [names] if name_key(names) in self.keys else [each.strip() for each in names.split("&")]
        theirs = [each for each in listed if name_key(each) in self.keys]
        unknown = [each for each in listed if name_key(each) not in self.others]
        if not theirs and len(unknown) != 1:
            return self.without(names, Reach.PART)
        return " & ".join(MARK if each in (theirs or unknown) else each for each in listed)
