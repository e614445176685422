"""How well typed text fits each of many names."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import combinations, islice, pairwise, takewhile
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from league.who.words import first_names, other_forms, plain, words_of

MOST_WORDS = 8
# Letters that a word needs before one slip in it, or two, can be told from another word.
FOR_A_SLIP, FOR_TWO_SLIPS = 4, 6
# Of 100: long words that may be one spelt by ear, and whole names that look alike.
BY_EAR, ALIKE = 60, 80
MOST_WORDS_KEPT = 20_000
KEYS = "qwertyuiop asdfghjkl zxcvbnm"


class Fit(IntEnum):
    """From the best."""

    SAME = 0
    """But for accents, signs, spacing or “Last, First”."""
    WORDS = 1
    """Each typed word is one of the name's."""
    LETTERS = 2
    """Each begins one."""
    SLIP = 3
    """One is a key away, or a short form."""
    LOOSE = 4
    """One is further off, or the name has a word less."""
    HINT = 5
    """Worth a question about one name, but not about each of a list."""


class Form(NamedTuple):
    """A word of a name, or two run together as in “vandyke”. `covers` has a bit for each."""

    text: str
    covers: int


@lru_cache(50_000)
def _forms(name: str) -> tuple[Form, ...]:
    words = words_of(name)[: 2 * MOST_WORDS]
    joined = enumerate(pairwise(words)) if len(words) > 2 else ()
    return (
        *(Form(word, 1 << at) for at, word in enumerate(words)),
        *(Form(one + other, 3 << at) for at, (one, other) in joined if (one + other).isalpha()),
    )


def _ways(near: Sequence[Mapping[str, Fit]], forms: Sequence[Form], used: int = 0) -> Iterator[list[Fit]]:
    """To give each typed word a word of the name to itself."""
    if not near:
        yield []
        return
    for text, covers in forms:
        if text in near[0] and not covers & used:
            yield from ([near[0][text], *rest] for rest in _ways(near[1:], forms, used | covers))


def _overall(fits: list[Fit]) -> Fit | None:
    """The further off one word is, the more the others must bear it out."""
    worst, *others = sorted(fits, reverse=True)
    if worst < Fit.SLIP or not others or others[0] == Fit.WORDS:
        return worst
    if worst == Fit.SLIP:
        return Fit.SLIP if others[0] == Fit.LETTERS else Fit.HINT
    return Fit.HINT if others[0] <= Fit.SLIP else None


class Index:
    def __init__(self, names: Sequence[str]) -> None:
        self.names, self._near = names, dict[tuple[str, bool], dict[str, Fit]]()
        self._same, self._holders = defaultdict[str, list[str]](list), defaultdict[str, set[str]](set)
        for name in names:
            self._same[plain(name)].append(name)
            for form in _forms(name):
                self._holders[form.text].add(name)
        self._words = sorted(self._holders)
        self._spelt = [word for word in self._words if word.isalpha()]

    def has_word(self, word: str) -> bool:
        return word in self._holders

    def same(self, typed: str) -> dict[str, Fit]:
        """“Ed Ward” may not be Edward, and outside the Latin alphabet an accent makes another letter."""
        key, is_one_word = plain(typed), len(words_of(typed)) == 1
        return {
            name: Fit.SAME if key.isascii() and is_one_word == (len(words_of(name)) == 1) else Fit.SLIP
            for name in (self._same.get(key, ()) if key else ())
        }

    def fits(self, typed: str) -> dict[str, Fit]:
        words, found = words_of(typed), dict[str, Fit]()
        if not 0 < len(words) <= MOST_WORDS:
            return self.same(typed)
        for name in self._with_a_word_less(words):
            found[name] = Fit.LOOSE
        for reading in (*self._with_particles_joined(words), words):
            for name, fit in self._word_by_word(reading):
                found[name] = min(fit, found.get(name, fit))
        return found | self.same(typed)

    def alike(self, typed: str) -> list[str]:
        """As whole lines of letters, which catches a space in the wrong place. Numbers must agree."""
        words = words_of(typed)
        close = process.extract(" ".join(words), self._lines, scorer=fuzz.ratio, score_cutoff=ALIKE, limit=8)
        names = [self.names[at] for _line, _score, at in close]
        return [name for name in names if _numbers(words_of(name)) == _numbers(words)]

    @cached_property
    def _lines(self) -> list[str]:
        return [" ".join(words_of(name)) for name in self.names]

    def _with_a_word_less(self, words: Sequence[str]) -> Iterator[str]:
        for size in range(max(1, len(words) - 2), len(words)):
            for some in combinations(words, size):
                if _numbers(some) == _numbers(words):
                    yield from self._same.get("".join(some), ())

    def _with_particles_joined(self, words: Sequence[str]) -> Iterator[tuple[str, ...]]:
        for at, (one, other) in enumerate(pairwise(words)):
            if self.has_word(one + other) and (one + other).isalpha():
                yield (*words[:at], one + other, *words[at + 2 :])

    def _word_by_word(self, words: Sequence[str]) -> Iterator[tuple[str, Fit]]:
        near = [self._near_to(word, is_alone=len(words) == 1) for word in words]
        fewest = min(near, key=lambda each: sum(len(self._holders[word]) for word in each))
        for name in set[str]().union(*(self._holders[word] for word in fewest)):
            ways = islice(_ways(near, _forms(name)), 50)
            if fits := [fit for way in ways if (fit := _overall(way)) is not None]:
                yield name, min(fits)

    def _near_to(self, word: str, *, is_alone: bool) -> dict[str, Fit]:
        """The names' words that it may stand for."""
        if (near := self._near.get((word, is_alone))) is None:
            near = self._misspelt(word, is_alone) if word.isalpha() else {}
            if not word.isdecimal():
                later = islice(self._words, bisect_left(self._words, word), None)
                near |= dict.fromkeys(takewhile(lambda each: each.startswith(word), later), Fit.LETTERS)
            near |= {word: Fit.WORDS} if self.has_word(word) else {}
            if len(self._near) < MOST_WORDS_KEPT:
                self._near[word, is_alone] = near
        return near

    def _misspelt(self, word: str, is_alone: bool) -> dict[str, Fit]:
        """Beside another word, which bears it out, it may be further off."""
        near, size = dict[str, Fit](), len(word)
        if size >= FOR_A_SLIP:
            near |= {each: Fit.LOOSE for each in self._spelt if word in each}
        if size >= FOR_TWO_SLIPS:
            starts = [each[:size] for each in self._spelt] if is_alone else []
            found = process.extract(word, starts, scorer=OSA.distance, score_cutoff=1, limit=None)
            near |= {self._spelt[at]: Fit.LOOSE for _start, _slips, at in found}
            least = ALIKE if is_alone else BY_EAR
            heard = process.extract(word, self._spelt, scorer=fuzz.ratio, score_cutoff=least, limit=None)
            near |= {each: Fit.LOOSE for each, _score, _at in heard if len(each) >= FOR_TWO_SLIPS}
        most = 2 if size >= FOR_TWO_SLIPS else 1
        for each, slips, _at in process.extract(
            word, self._spelt, scorer=OSA.distance, score_cutoff=most, limit=None
        ):
            if slips == 1 and (size >= FOR_A_SLIP or is_much_the_same(word, each)):
                near[each] = Fit.SLIP
            elif slips == 2 or (not is_alone and min(size, len(each)) > 1 and max(size, len(each)) > 2):
                near[each] = Fit.LOOSE
        shorter = [word[:end] for end in range(3, size)] + [word[0]] * (not is_alone)
        near = {each: Fit.LOOSE for each in shorter if self.has_word(each)} | near
        if not (is_alone or other_forms(word)):
            forms = process.extract(word, first_names(), scorer=OSA.distance, score_cutoff=1, limit=None)
            long = (each for form, _slips, _at in forms for each in other_forms(form))
            near = {each: Fit.HINT for each in long if self.has_word(each)} | near
        return near | {each: Fit.SLIP for each in other_forms(word) if self.has_word(each)}


def is_much_the_same(word: str, other: str) -> bool:
    """A letter dropped, added, swapped or hit on the next key: Jon and John, Gary and Gray, Hill and Gill."""
    if min(len(word), len(other)) < 3 or OSA.distance(word, other) != 1:
        return False
    changed = [one + two for one, two in zip(word, other, strict=False) if one != two]
    return len(word) != len(other) or len(changed) == 2 or changed[0] in KEYS or changed[0][::-1] in KEYS


def _numbers(words: Sequence[str]) -> list[str]:
    return [word for word in words if word.isdecimal()]


@lru_cache(8)
def index_of(names: tuple[str, ...]) -> Index:
    """The door asks about the same names at every key."""
    return Index(names)
