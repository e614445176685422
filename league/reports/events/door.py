"""Who is expected, and who a few typed letters may mean."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from league.models import Event, Partnership, Player, SignUp
from league.names import alphabetical, name_key

Entrant = Player | Partnership
CLOSE_ENOUGH = 0.8


def matching(typed: str, entrants: list[Entrant]) -> list[Entrant]:
    """Those in whose name each typed word begins a word. The very name is the only match."""
    key = alphabetical(typed)
    named = sorted(((alphabetical(each.name), each) for each in entrants), key=lambda pair: pair[0])
    same = [each for name, each in named if name == key]
    return same or [
        each
        for name, each in named
        if all(any(part.startswith(word) for part in name.split()) for word in key.split())
    ]


def close_to(typed: str, entrants: list[Entrant]) -> list[Entrant]:
    """A slip away, or the same words in another order."""
    key = alphabetical(typed)
    words, named = _words(key), ((alphabetical(each.name), each) for each in entrants)
    return [
        each
        for name, each in named
        if _words(name) == words or SequenceMatcher(None, key, name).ratio() >= CLOSE_ENOUGH
    ]


def _words(name: str) -> list[str]:
    return sorted(re.findall(r"\w+", name))


def ids_of(entrant: Entrant) -> tuple[int | None, int | None]:
    """As an entry holds them: the player's, and the partnership's."""
    return (entrant.pk, None) if isinstance(entrant, Player) else (None, entrant.pk)


def expected(event: Event, absent: list[Entrant]) -> list[Entrant]:
    """Those of the `absent` who have an entry set aside. It keeps their wishes until they check in.

    Whoever has signed up is on that list instead.
    """
    signed = set(map(name_key, event.sign_ups.filter(set_aside=False).values_list("name", flat=True)))
    waiting: set[tuple[int | None, int | None]] = set(
        event.entries.filter(set_aside=True).values_list("player_id", "partnership_id")
    )
    listed: list[Entrant] = [
        each for each in absent if ids_of(each) in waiting and name_key(each.name) not in signed
    ]
    return sorted(listed, key=lambda each: alphabetical(each.name))


@dataclass(frozen=True)
class SignUps:
    """In the order of signing up. Someone waiting moves up by themself when a place comes free."""

    placed: list[SignUp]
    waiting: list[SignUp]
    places_left: int | None


def sign_ups(event: Event) -> SignUps:
    listed, limit = list(event.sign_ups.filter(set_aside=False)), event.sign_up_limit
    if limit is None:
        return SignUps(listed, [], None)
    return SignUps(listed[:limit], listed[limit:], max(0, limit - len(listed)))
