"""The one place where an ETag or a cache key is made."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar, cast

from django.db.models import Count, Sum
from django.http import HttpRequest
from django.utils.translation import get_language

from league import __version__
from league.models import Club, Event
from league.public_names import way_with_names
from league.runtime.polls import WATCH, Kind, Watch

Value = TypeVar("Value")
State = tuple[object, ...]
"""Equal for as long as nothing has changed."""

MOST_SLOTS = 200


def clubs_own_state(club: Club) -> State:
    """Of its people and settings, without its events."""
    return club.edition, club.revision


def event_state(event: Event) -> State:
    return *clubs_own_state(event.club), event.pk, event.revision


def results_state(event: Event) -> State:
    """A hand in a game that goes on leaves this as it was."""
    return *clubs_own_state(event.club), event.pk, "results", event.results_revision


def club_state(club: Club) -> State:
    """Of the club and the results of all its events. It takes one query."""
    events = club.events.aggregate(count=Count("id"), revisions=Sum("results_revision"))
    return *clubs_own_state(club), events["count"], events["revisions"]


def etag(request: HttpRequest, state: State, *also: object) -> str:
    """`also` is whatever else the page shows that no revision counts."""
    parts = (__version__, get_language(), state, request.get_full_path(), request.user.pk, also)
    return f'"{hashlib.sha256(repr(parts).encode()).hexdigest()[:24]}"'


@dataclass
class _Slot:
    turn: Lock = field(default_factory=Lock)
    state: State | None = None
    value: Any = None


@lru_cache(MOST_SLOTS)
def _slot_for(*key: Hashable) -> _Slot:
    return _Slot()


def _slot(name: Hashable) -> _Slot:
    return _slot_for(name, get_language(), way_with_names())


def last_cached(slot: Hashable) -> Any:
    """The slot's value, however old, or None."""
    return _slot(slot).value


def cached(slot: Hashable, state: State, compute: Callable[[], Value]) -> Value:
    """A slot holds its latest value in this process, made once however many ask at that moment.

    Each language and way of showing names has its own. The value is shared, so nobody may change it.
    """
    held = _slot(slot)
    with held.turn:
        if held.state != state:
            held.value, held.state = compute(), state
        return cast(Value, held.value)


def watch(
    request: HttpRequest,
    event: Event,
    state_of: Callable[[int], State],
    part: int | None = None,
    *,
    shows_hands: bool,
) -> None:
    """Let this page's polls be answered from memory. All that it shows must change with a revision.

    The page of one table or entry names that `part`, and `state_of` gives any part's state without a query.
    A page with no part must be the same for every visitor.
    """
    route = request.resolver_match and request.resolver_match.route
    kind = Kind(event.club_id, event.pk, shows_hands, (route, get_language()))
    request.META[WATCH] = Watch(kind, event_state(event), results_state(event), part, state_of)
