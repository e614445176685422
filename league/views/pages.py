"""What views of every audience share: live pages, buttons that act, and asking before a big change."""

import gzip
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response

from games.refusal import Refusal
from league.actors import Consent, NeedsConfirming
from league.models import Club, Event
from league.reports.caching.freshness import State, club_state, etag, event_state
from league.reports.club.public import public_names
from league.runtime.shared_cache import made_once
from league.shown import Shown

Context = dict[str, Any]


def live_page(
    request: HttpRequest,
    event: Event,
    template: str,
    context: Callable[[], Context],
    *also: object,
    state: State | None = None,
    public: bool = False,
) -> HttpResponseBase:
    """A page that polls itself, and costs almost nothing while it is unchanged.

    `state` is by default all of the event's. Only a public page may be kept by the browser: the others hold
    forms and messages meant for one showing.
    """
    tag = etag(request, state or event_state(event), *also)
    if (response := get_conditional_response(request, etag=tag)) is None:
        with public_names(event.club) if public else nullcontext():
            response = render(request, template, {"event": event, "etag": tag} | context())
    response["ETag"] = tag
    response["Cache-Control"] = "private, no-cache" if public else "no-store"
    return response


def shared_page(
    request: HttpRequest,
    club: Club,
    state: State,
    template: str,
    context: Callable[[], Context],
    *also: object,
) -> HttpResponseBase:
    """A public page that is the same for all who ask, and so is made and compressed once.

    Check access first.
    """
    tag = etag(request, state, *also)

    def make() -> bytes:
        with public_names(club):
            return gzip.compress(render_to_string(template, {"etag": tag} | context(), request).encode(), 4)

    if (response := get_conditional_response(request, etag=tag)) is None:
        page = make() if hasattr(request, "is_for_a_copy") else made_once(tag, make)
        if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response = HttpResponse(page, headers={"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
        else:
            response = HttpResponse(gzip.decompress(page))
    response["ETag"] = tag
    response["Cache-Control"] = "private, no-cache"
    return response


def public_club_page(
    request: HttpRequest, club: Club, template: str, context: Callable[[], Context], *also: object
) -> HttpResponseBase:
    """A public page that spans events. `context` must draw on published events only."""
    return shared_page(
        request, club, club_state(club), template, lambda: {"club": club, "etag": None} | context(), *also
    )


def consent(request: HttpRequest) -> Consent:
    """The questions that were answered on the way to this request."""
    return Consent(request.POST.get("confirmed", ""))


def posted(request: HttpRequest, *but: str) -> list[tuple[str, str]]:
    """What was sent, to be sent again in hidden fields."""
    dropped = ("csrfmiddlewaretoken", "confirmed", *but)
    return [(name, value) for name, values in request.POST.lists() if name not in dropped for value in values]


def posted_number(request: HttpRequest, name: str) -> int:
    """A number from a hidden field or a button. 0 names nothing."""
    return number_in(request.POST, name)


def number_in(sent: QueryDict, name: str) -> int:
    text = sent.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 18 else 0


def ask_first(request: HttpRequest, asking: NeedsConfirming, back: str) -> HttpResponse:
    """A question's own tick box decides, so no hidden field repeats it."""
    context = {
        "asking": asking,
        "posted": posted(request, "offered") if asking.offer else posted(request),
        "is_asked_again": asking.words_token in consent(request).tokens,
        "back": back,
    }
    return render(request, "confirm.html", context)


def attempt(
    request: HttpRequest, action: Callable[[], object], back: str, *, done: str = "", then: str = ""
) -> HttpResponse:
    """Carry out a button's action, and say how it went."""
    try:
        action()
    except NeedsConfirming as asking:
        return ask_first(request, asking, back)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    if done:
        messages.success(request, done)
    return redirect(then or back)


def shown(request: HttpRequest) -> Shown:
    return Shown.sent_in(request.POST)


def with_messages(
    request: HttpRequest, action: Callable[[], bool], done: str, idle: str
) -> Callable[[], None]:
    """Wrap an action so that it reports `done`, or `idle` if a stale page left it nothing to do."""

    def act_and_tell() -> None:
        if not action():
            messages.warning(request, idle)
        elif done:
            messages.success(request, done)

    return act_and_tell
