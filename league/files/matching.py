"""Put a whole list of names to the resolver, and gather the questions that are left."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.names import name_key
from league.who.resolver import Resolver
from league.who.words import plain, words_of

# The search for slips takes as long as the names sought times the names searched.
MOST_COMPARISONS = 1_000_000
THE_LIST = frozenset({"list"})


class Typed(NamedTuple):
    """Two names that share one of their `places`, such as a round, are two people.

    If it is nobody's for sure, it `may_be` those members', however unlike. That answer isn't remembered.
    """

    name: str
    row: int
    places: Set[Hashable] = THE_LIST
    may_be: Sequence[str] = ()


@dataclass(frozen=True)
class Doubt:
    """`name` may be one of the `others`, or stands there itself where a roster lists it twice.

    One with `evidence` is of a night that the club has, and no import goes on without its answer.
    """

    row: int
    name: str
    others: tuple[str, ...]
    evidence: str = ""

    @property
    def is_a_repeat(self) -> bool:
        return self.others == (self.name,)

    @property
    def key(self) -> str:
        return f"{self.row}:{name_key(self.name)}" if self.is_a_repeat else name_key(self.name)

    @property
    def apart(self) -> str:
        """The name that it gets as another person."""
        return f"{self.name} ({self.row})" if self.is_a_repeat else self.name


class Stranger(NamedTuple):
    """A name that matches nobody, and who it is `meant` to be, given the organizer's answers."""

    name: str
    row: int
    meant: str
    is_a_title: bool = False


def by_key(names: Iterable[Typed]) -> dict[str, Typed]:
    """Each name once, as it first stands, with all its places."""
    found, places = dict[str, Typed](), defaultdict[str, set[Hashable]](set)
    for each in names:
        places[key := name_key(each.name)].update(each.places)
        found.setdefault(key, each._replace(places=places[key]))
    return found


class Matching:
    """`known` has the club's names by key, and `same` the organizer's answers, which change no question.

    `meant` has each key's name as it will be stored, and `explained` the names that were said to be another.
    """

    def __init__(
        self,
        typed: Mapping[str, Typed],
        known: Mapping[str, str],
        resolver: Resolver,
        same: Mapping[str, str],
        *,
        asks_about_twins: bool = False,
    ) -> None:
        self.meant, self.explained, self.warnings = dict[str, str](), dict[str, str](), list[str]()
        self._typed, self._offered = typed, defaultdict[str, list[str]](list)
        self._at = defaultdict[Hashable, set[str]](set)
        for key in typed.keys() & known.keys():
            self._take(key, known[key])
        if known:
            self._search_the_club(resolver, len(known), contested=self._take_the_sure(resolver))
        new = self._open()
        new.sort(key=lambda key: (" " not in key, -len(typed[key].places)))
        for key in filter(lambda key: typed[key].may_be, new):
            self._offered[key] += [name for name in typed[key].may_be if name not in self._beside(key)]
        self._search_the_list(new)
        if asks_about_twins:
            self._offer_twins(new)
        self.doubts = [
            Doubt(each.row, each.name, tuple(dict.fromkeys(others)))
            for key, each in typed.items()
            if (others := self._offered.get(key))
        ]
        self._heed(same, known, new)
        self.strangers = [Stranger(typed[key].name, typed[key].row, self.meant[key]) for key in new]
        stored = known.keys() | map(name_key, known.values())
        names = {name_key(self.meant[key]): self.meant[key] for key in typed if key not in known}
        self.new_names = [name for key, name in names.items() if key not in stored]

    def _open(self) -> list[str]:
        return [key for key in self._typed if key not in self.meant]

    def _take(self, key: str, name: str) -> None:
        self.meant[key] = name
        for place in self._typed[key].places:
            self._at[place].add(name)

    def _beside(self, key: str) -> set[str]:
        return reduce(or_, [self._at[place] for place in self._typed[key].places] or [set()])

    def _take_the_sure(self, resolver: Resolver) -> set[str]:
        """Gives the keys of those who are two people, and would both be one member."""
        claims, contested = defaultdict[str, list[str]](list), set[str]()
        for key in self._open():
            if (sure := resolver.surely(self._typed[key].name)) and sure not in self._beside(key):
                claims[sure].append(key)
        for name, keys in claims.items():
            places = [place for key in keys for place in self._typed[key].places]
            if len(set(places)) < len(places):
                contested.update(keys)
                continue
            for key in keys:
                self._take(key, name)
        return contested

    def _within_bounds(self, keys: list[str], searched: int) -> list[str]:
        most = max(20, MOST_COMPARISONS // searched)
        if keys[most:] and not self.warnings:
            words = _(
                "Row {row} and later: there are too many new names to check each for a slip. "
                "If someone then appears twice, merge the two afterwards."
            )
            self.warnings.append(words.format(row=min(self._typed[key].row for key in keys[most:])))
        return keys[:most]

    def _search_the_club(self, resolver: Resolver, members: int, contested: Set[str]) -> None:
        for key in self._within_bounds(self._open(), members):
            answer = resolver.written(self._typed[key].name, but=self._beside(key))
            if answer.sure and key not in contested:
                self._take(key, answer.sure)
            else:
                self._offered[key] += answer.offered

    def _search_the_list(self, new: list[str]) -> None:
        """Each is offered those before it, so whole names and the commonest spellings must come first."""
        if len(new) < 2 or reduce(and_, (self._typed[key].places for key in new)):
            return
        order = {self._typed[key].name: at for at, key in enumerate(new)}
        for key in new:
            for place in self._typed[key].places:
                self._at[place].add(self._typed[key].name)
        resolver = Resolver(order)
        for key in self._within_bounds(new, len(new)):
            name = self._typed[key].name
            offered = resolver.written(name, but=self._beside(key) | {name}).offered
            self._offered[key] += [other for other in offered if order[other] < order[name]]

    def _offer_twins(self, new: list[str]) -> None:
        """Those that differ only in accents, signs or “Last, First” from another in the list."""
        first = {plain(name): name for name in self.meant.values()} if new else {}
        for key in new:
            name = self._typed[key].name
            if words_of(name) and (twin := first.setdefault(plain(name), name)) != name:
                self._offered[key].insert(0, twin)

    def _heed(self, same: Mapping[str, str], known: Mapping[str, str], new: list[str]) -> None:
        self.meant |= {key: self._typed[key].name for key in new}
        for key in dict.fromkeys([*new, *self._typed]) if same else ():
            name = self._typed[key].name
            if key in known or not (answer := same.get(name_key(name))):
                continue
            if (other := name_key(answer)) == name_key(name):
                self.meant[key] = answer
            else:
                self.meant[key] = known.get(other) or self.meant.get(other, answer)
                self.explained |= {} if self._typed[key].may_be else {name: self.meant[key]}
