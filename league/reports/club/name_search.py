"""Find one person in typed text, and leave other people and other words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Set
from enum import Enum, auto

from django.utils.text import slugify

from league.names import alphabetical, name_key
from league.who.reading import AND

MARK = "…"
EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
PHONE = re.compile(r"(?<![\d-])(?!\d{4}-\d\d-\d\d\b)\d(?:[ ().-]{0,2}\d){6,}")
NAMESAKES_MARK = re.compile(r"\s*(\(\d+\))$")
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


def _bare(name: str) -> str:
    return NAMESAKES_MARK.sub("", name)


def _forms(name: str) -> Iterator[str]:
    """“Lee, Ann” is written “Ann Lee” too, and a namesake's mark is often left off."""
    bare = _bare(name)
    family, _comma, given = bare.partition(", ")
    yield from (each for each in (name, bare, f"{given} {family}".strip()) if re.search(LETTER, each))


def _turned(name: str) -> Iterator[tuple[str, str]]:
    """“Lee, Ann” with its pattern, which doesn't take the middle of “Bo Lee, Ann Moss”."""
    words, mark = _bare(name).split(), name.removeprefix(_bare(name))
    for at in range(1, len(words)) if "," not in name else ():
        given, family = " ".join(words[:at]) + mark, _loosely(" ".join(words[at:]))
        form = rf"{family},\s*{_loosely(given)}(?! +(?:(?-i:[A-ZÀ-Þ])|{family}))"
        yield f"{' '.join(words[at:])}, {given}", form


def _sharing(name: str) -> Iterator[tuple[str, str]]:
    """The first name alone, in “Tom & Sue Hill” or “Hill, Sue & Tom”, with its pattern."""
    words = _bare(name).split()
    for at in range(1, len(words)) if "," not in name else ():
        given, family = " ".join(words[:at]), " ".join(words[at:])
        partner = rf"\s*(?:{AND}| y )\s*(?:[^\s&+/,]+ +){{1,2}}"
        yield given, rf"{_loosely(given)}(?={partner}{_loosely(family)}(?!-?{LETTER}))"
        after = "|".join(
            rf"(?<={spelt(family, ' ')}, \S{{{letters}}} {joiner} )"
            for letters in range(2, 13)
            for joiner in ("&", "and")
        )
        yield given, rf"(?={_loosely(given)})(?:{after}){_loosely(given)}(?! +(?-i:[A-ZÀ-Þ]))"


def _pattern(theirs: Iterable[tuple[str, str]], others: Iterable[str] = ()) -> re.Pattern[str]:
    """Whole words in any case, the longest first. `theirs` are names and their patterns.

    Only the names of `others` are in a group.
    """
    forms = [*((name, f"({spelt(name)})") for name in others), *theirs]
    either = "|".join(form for _name, form in sorted(forms, key=lambda each: -len(each[0]))) or "(?!)"
    return re.compile(rf"(?<!{LETTER})(?:{either})(?!{LETTER})", re.IGNORECASE)


class Names:
    """`names` are all that a person has had, and `slips` what else was typed for them.

    The names of `others` are theirs to keep.
    """

    def __init__(self, names: Iterable[str], slips: Iterable[str], others: Iterable[str]) -> None:
        self.others = {name_key(name): name for name in others}
        self.forms = sorted({form for name in names for form in _forms(name) if not self.is_anothers(form)})
        self.keys = {name_key(name) for name in (*self.forms, *slips)} - set(self.others)

    def is_anothers(self, name: str) -> bool:
        return name_key(name) in self.others

    def is_among(self, names: str) -> bool:
        """Of names with & between them."""
        return not self.is_anothers(names) and any(name_key(each) in self.keys for each in each_of(names))

    def is_part_of(self, name: str) -> bool:
        return any(_words(each) <= _words(name) for each in self.forms)


def each_of(names: str) -> set[str]:
    """One name can have an & in it, so the whole is among them."""
    return {names, *map(str.strip, names.split("&"))}


class NameSearch:
    """`contacts` are from `contacts_in`. Those that are `shared` with someone else stay."""

    def __init__(self, known: Names, contacts: Set[str], shared: Set[str]) -> None:
        self._known, names = known, known.forms
        words = set[str]().union(*map(_words, names))
        alike = [name for name in known.others.values() if _words(name) & words]
        marked = [(_words(_bare(name)), mark[1]) for name in alike if (mark := NAMESAKES_MARK.search(name))]
        full = list(filter(_is_full, names))
        turned = [each for name in full for each in _turned(name)]
        parts = {part for name in names for part in re.findall(r"[^\W\d_]{2,}", name)}
        reached = [(each, each) for each in sorted(contacts - shared)]
        joined = [(name, _loosely(name, "[_.+-]?")) for name in full if " " in name]

        def alone(name: str, form: str) -> tuple[str, str]:
            """Not in “Mary-Ann Lee”, “Ann Lee-Smith” or, if the club has her, “Ann Lee (2)”."""
            marks = "".join(rf"|\s*{re.escape(mark)}" for bare, mark in marked if bare == _words(name))
            return name, rf"(?<!{LETTER}-){form}(?!-{LETTER}{marks})"

        whole = [*((name, _loosely(name)) for name in full), *turned]
        sharing = [each for name in full for each in _sharing(name)]
        sure = [*reached, *joined, *(alone(*each) for each in (*whole, *sharing))]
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
        written = [*names, *(name for name, _form in turned)]
        self._anywhere = _pattern([*((each, each) for each in contacts), *((n, spelt(n)) for n in written)])
        self._in_a_slug = _pattern(
            [*sure, *((slug, slug) for name, _form in whole if (slug := slugify(name)))],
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

    def without_their_name(self, names: str) -> str:
        """Of names that are known to include theirs, if only as the one that is nobody else's."""
        keys = self._known.keys
        listed = [names] if name_key(names) in keys else [each.strip() for each in names.split("&")]
        theirs = [each for each in listed if name_key(each) in keys]
        unknown = [each for each in listed if not self._known.is_anothers(each)]
        if not theirs and len(unknown) != 1:
            return self.without(names, Reach.PART)
        return " & ".join(MARK if each in (theirs or unknown) else each for each in listed)
