"""What the public may open. A view without this sees no hidden standings, and only initials."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.views.decorators.http import require_http_methods

from league.models import Club, Event
from league.reports.club.clubs import visible_event
from league.reports.club.public import as_the_public, visible_club

View = Callable[..., HttpResponseBase]
Find = Callable[[HttpRequest, str], Event | Club]


def event_for(request: HttpRequest, slug: str) -> Event:
    if event := visible_event(slug, request.user):
        return event
    raise Http404


def club_for(request: HttpRequest, slug: str) -> Club:
    if club := visible_club(slug, request.user):
        return club
    raise Http404


def for_public(find: Find, methods: Sequence[str] = ("GET", "HEAD")) -> Callable[[View], View]:
    """The view is given the event or club that the address names, and names people as that club does."""

    def decorate(view: View) -> View:
        @require_http_methods(methods)
        @wraps(view)
        def checked(request: HttpRequest, slug: str, **more: Any) -> HttpResponseBase:
            found = find(request, slug)
            with as_the_public(found.club if isinstance(found, Event) else found, request.user):
                return view(request, found, **more)

        return checked

    return decorate
