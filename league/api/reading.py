"""What every read shares: only what is published, names as the club shows them, and an ETag."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response

from league.api.problems import READ_PROBLEMS
from league.models import Club, Event
from league.reports.caching.freshness import State, club_state, etag, event_state
from league.reports.club.public import as_the_public, public_clubs

Body = Callable[[], object]


def answers(schema: type) -> dict[int, type | None]:
    return {200: schema, 304: None, **READ_PROBLEMS}


def published_club(slug: str) -> Club:
    return get_object_or_404(public_clubs(), slug=slug)


def published_event(slug: str) -> Event:
    return get_object_or_404(Event.objects.public(even_if_hidden=True).select_related("club"), slug=slug)


def of_event(
    request: HttpRequest, response: HttpResponse, event: Event, body: Body, *, state: State | None = None
) -> object:
    """`state` is by default all of the event's."""
    return _unless_unchanged(request, response, event.club, etag(request, state or event_state(event)), body)


def of_club(request: HttpRequest, response: HttpResponse, club: Club, body: Body) -> object:
    return _unless_unchanged(request, response, club, etag(request, club_state(club)), body)


def _unless_unchanged(
    request: HttpRequest, response: HttpResponse, club: Club, tag: str, body: Body
) -> object:
    """`body` must put every name into words itself: the club's way with names ends when it returns."""
    response["ETag"] = tag
    response["Cache-Control"] = "private, no-cache"
    answer = get_conditional_response(request, etag=tag, response=response)
    if answer is not response:
        return answer
    with as_the_public(club, request.user):
        return body()
