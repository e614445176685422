"""In “Ann & Ed Wu”, Ann may be Ann Wu, or a member who has another surname."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from league.files.matching import Typed
from league.models import Club
from league.names import name_key
from league.who.pairs import People
from league.who.words import words_of


def names_of_sides(club: Club, sides: Iterable[tuple[Typed, People]]) -> Iterator[Typed]:
    """A borrowed name may be the only member of that first name, or one who has played with that partner."""
    called = defaultdict[tuple[str, ...], list[str]](list)
    for name in club.players.filter(erased=False).values_list("name", flat=True):
        called[words_of(name)[:1]].append(name)
    for side, people in sides:
        may_be = called[words_of(people.borrowed)[:1]] if people.borrowed else []
        if people.borrowed in may_be:
            may_be = []
        elif len(may_be) > 1:
            pairs = club.partnerships.filter(is_squad=False, members__key=name_key(people.names[1]))
            partners = club.players.filter(name__in=may_be, partnerships__in=pairs).distinct()
            may_be = list(partners.values_list("name", flat=True))
        for name in people.names:
            yield side._replace(name=name, may_be=may_be if name == people.borrowed else ())
