"""The one answer to “who is this?”: a name that is known, a question, or someone new.

A slip or a short form is never sure. The answers are names as the club has them, which the actions take.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

from rapidfuzz import fuzz

from league.names import alphabetical, name_key
from league.who.likeness import Fit, Index, index_of, is_much_the_same
from league.who.words import other_forms, words_of

MOST_OFFERED, FEWEST_LETTERS = 8, 3
Others = Iterable[tuple[str, str]]
"""Each is another name, and the name of whoever it stands for."""


class Near(IntEnum):
    """What someone is to the place where the name is typed."""

    RETIRED = 0
    MEMBER = 1
    EXPECTED = 2
    AWAITED = 3
    """Known to be here, as a player whose card is missing, or one of a team for its line-up."""
    DONE = 4
    """Checked in already, or with their card in."""


FIRST_OFFERED = (Near.AWAITED, Near.EXPECTED, Near.MEMBER, Near.DONE, Near.RETIRED)


@dataclass(frozen=True)
class Answer:
    """`offered` has all who may be meant, the likeliest first. Unless one is `sure`, that is a question."""

    typed: str
    sure: str = ""
    offered: Mapping[str, Fit] = field(default_factory=dict)

    @property
    def is_a_question(self) -> bool:
        return bool(self.offered) and not self.sure

    @property
    def name(self) -> str:
        """To store, where there is no question or it is answered with “someone new”."""
        return self.sure or self.typed

    @property
    def is_exact(self) -> bool:
        """Someone has that very name, so nobody new can."""
        return name_key(self.typed) in map(name_key, self.offered)


def explained(answers: Sequence[Answer], names: Sequence[str]) -> list[tuple[str, str]]:
    """The slips that choosing these people explains, each with who was meant. None that fits two."""
    open_to = [name for name in names if name not in {each.sure for each in answers}]
    fitting = (
        (each, [name for name in open_to if name in each.offered]) for each in answers if not each.sure
    )
    return [
        (each.typed, found[0])
        for each, found in fitting
        if len(found) == 1 and each.offered[found[0]] >= Fit.SLIP
    ]


class Resolver:
    """`also` are as good as their own names. The `told` are slips that an organizer has explained.

    `earlier` names are only offered, for someone else may have one now.
    """

    def __init__(
        self,
        names: Iterable[str],
        *,
        near: Mapping[str, Near] | None = None,
        also: Others = (),
        told: Others = (),
        earlier: Others = (),
    ) -> None:
        self._near, self._by_key = near or {}, {name_key(name): name for name in names}
        told = list(told)
        self._told = {name_key(other): name for other, name in told}
        self._others = defaultdict[str, list[tuple[str, Fit]]](list)
        for others, best in ((also, Fit.SAME), (told, Fit.LOOSE), (earlier, Fit.LOOSE)):
            for other, name in others:
                self._others[other].append((name, best))

    @cached_property
    def _index(self) -> Index:
        others = (each for each in self._others if self.exactly(each) != each)
        return index_of((*self._by_key.values(), *others))

    def nearness(self, name: str) -> Near:
        return self._near.get(name, Near.MEMBER)

    def exactly(self, typed: str) -> str:
        """The name that differs at most in case and spacing, or nothing."""
        return self._by_key.get(name_key(typed), "")

    def surely(self, typed: str) -> str:
        """As `written`, without a search for slips: for lists too long to ask about."""
        told = self._told.get(name_key(typed), "") if len(words_of(typed)) > 1 else ""
        if known := self.exactly(typed) or told:
            return known
        same = [name for name, fit in self._meant(self._index.same(typed)).items() if fit == Fit.SAME]
        return same[0] if len(same) == 1 else ""

    def written(self, typed: str, *, but: Collection[str] = ()) -> Answer:
        """For a name in a list or a file, which is meant to be whole. `but` are others of that list."""
        if (sure := self.surely(typed)) and sure not in but:
            return Answer(typed, sure, {sure: Fit.SAME})
        worst = Fit.LOOSE if len(typed) > 2 else Fit.WORDS
        fits = self._meant(self._index.fits(typed))
        fits = {name: fit for name, fit in fits.items() if fit <= worst and name not in but}
        return self._answer(typed, self._as_told(typed, fits), fits)

    def spoken(self, typed: str, *, but: Collection[str] = (), by_letters: bool = True) -> Answer:
        """For one name, typed in a hurry. With `by_letters`, a few that fit just one person are enough."""
        fits = {name: fit for name, fit in self._with_hints(typed).items() if name not in but}
        if (sure := self.exactly(typed)) and sure not in but:
            fits[sure] = Fit.SAME
            return self._answer(typed, "" if self._has_a_namesake(sure, fits) else sure, fits)
        sure = self._as_told(typed, fits) or self._only_one(fits, Fit.SAME)
        is_whole = (
            Fit.SAME in fits.values() or name_key(typed) in self._told or self._looks_whole(typed, fits)
        )
        if by_letters and not (sure or is_whole):
            sure = self._by_letters(words_of(typed), fits)
        return self._answer(typed, sure, fits)

    def _meant(self, found: Mapping[str, Fit]) -> dict[str, Fit]:
        fits: dict[str, Fit] = {}
        for text, fit in found.items():
            own = [(text, Fit.SAME)] if self.exactly(text) == text else []
            for name, best in (*own, *self._others.get(text, ())):
                fits[name] = min(max(fit, best), fits.get(name, Fit.HINT))
        return fits

    def _with_hints(self, typed: str) -> dict[str, Fit]:
        """Whoever is awaited may have been written down under another surname."""
        words = words_of(typed)
        awaited = [name for name, near in self._near.items() if near == Near.AWAITED]
        is_whole = len(words) > 1 and all(map(str.isalpha, words)) and len(words[-1]) > 2
        hinted = [name for name in awaited if is_whole and words_of(name)[:1] == words[:1]]
        found = dict.fromkeys(self._index.alike(typed), Fit.HINT) | self._index.fits(typed)
        return dict.fromkeys(hinted, Fit.HINT) | self._meant(found)

    def _as_told(self, typed: str, fits: Mapping[str, Fit]) -> str:
        """One word, such as “Peggy”, holds only while it fits nobody else."""
        told = self._told.get(name_key(typed), "")
        is_open = len(words_of(typed)) == 1 and any(
            name != told and fit <= Fit.SLIP for name, fit in fits.items()
        )
        return told if told in fits and not is_open else ""

    def _has_a_namesake(self, name: str, fits: Mapping[str, Fit]) -> bool:
        """“Ann Lee (2)” calls herself Ann Lee, and “Ann” may be the first letters of someone who is here."""
        own, is_one_word = self.nearness(name), len(words_of(name)) == 1
        return any(
            self.nearness(other) >= min(own, Near.EXPECTED if own == Near.AWAITED else Near.MEMBER)
            if re.sub(r" \(\d+\)$", "", name_key(other)) == name_key(name)
            else is_one_word and fit <= Fit.LETTERS and own < Near.EXPECTED <= self.nearness(other)
            for other, fit in fits.items()
            if other != name
        )

    def _likely(self, fits: Mapping[str, Fit], worst: Fit) -> dict[str, Fit]:
        """Where someone who is awaited fits, members who gave no sign of coming are passed over."""
        is_awaited = any(fit <= worst and self.nearness(name) == Near.AWAITED for name, fit in fits.items())
        least = Near.EXPECTED if is_awaited else Near.RETIRED if worst == Fit.SAME else Near.MEMBER
        return {name: fit for name, fit in fits.items() if self.nearness(name) >= least}

    def _only_one(self, fits: Mapping[str, Fit], worst: Fit) -> str:
        fitting = [name for name, fit in self._likely(fits, worst).items() if fit <= worst]
        return fitting[0] if len(fitting) == 1 else ""

    def _by_letters(self, words: Sequence[str], fits: Mapping[str, Fit]) -> str:
        """Letters that fit one name may be a slip for another, or belong to a newcomer."""
        name = self._only_one(fits, Fit.LETTERS)
        if not name or self.nearness(name) == Near.DONE:
            return ""
        slips = [other for other, fit in self._likely(fits, Fit.LETTERS).items() if fit == Fit.SLIP]
        if fits[name] == Fit.WORDS:
            rivals = (word for other in slips for word in words_of(other))
            return "" if any(is_much_the_same(words[0], word) for word in rivals) else name
        is_a_first_name = other_forms(words[0]) and any(
            each.startswith(words[0]) for each in words_of(name)[1:][-1:]
        )
        return "" if slips or is_a_first_name or len("".join(words)) < FEWEST_LETTERS else name

    def _looks_whole(self, typed: str, fits: Mapping[str, Fit]) -> bool:
        """“Ann Lee” is not short for Ann Leeson, as “an le” is. “frank mil” is short, if he is expected."""
        *first, last = words_of(typed) or ("",)
        if not first or len(last) < FEWEST_LETTERS:
            return False
        if not typed.split()[-1].islower() or self._index.has_word(last) or other_forms(last):
            return True
        is_expected = any(
            fit == Fit.LETTERS and self.nearness(name) >= Near.EXPECTED for name, fit in fits.items()
        )
        is_a_first_name = bool(other_forms(first[0])) or self._index.has_word(first[0])
        return is_a_first_name and not (is_expected and len(last) == FEWEST_LETTERS)

    def _answer(self, typed: str, sure: str, fits: Mapping[str, Fit]) -> Answer:
        line = " ".join(words_of(typed))

        def likelihood(name: str) -> tuple[object, ...]:
            fit, order = fits[name], FIRST_OFFERED.index(self.nearness(name))
            unlike = -fuzz.ratio(line, " ".join(words_of(name))) if fit >= Fit.SLIP else 0
            return name != sure, fit, order, unlike, alphabetical(name)

        return Answer(typed, sure, {name: fits[name] for name in sorted(fits, key=likelihood)[:MOST_OFFERED]})
