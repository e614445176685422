"""Who may open an organizer's page. Another club's page is a 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actors import Actor, NeedsConfirming
from league.audience import as_an_organizer
from league.models import ActorRole, Club, Event
from league.reports.club.clubs import clubs_run_by
from league.runtime.guards import turn_away
from league.runtime.second_folder import is_a_laptop
from league.views.organizer.once import View, once
from league.views.pages import ask_first, attempt, consent


def _asking_first(view: View) -> View:
    """A question that the view lets through is put to the organizer. Saying no leads back to its page."""

    def asking(request: HttpRequest, **more: Any) -> HttpResponseBase:
        try:
            return view(request, **more)
        except NeedsConfirming as question:
            return ask_first(request, question, request.get_full_path())

    return asking


def for_organizers(view: View) -> View:
    """Each form is taken once. Whoever sends one after being logged out is told that it wasn't taken."""
    guarded = login_required(once(_asking_first(view)))

    @wraps(view)
    def checked(request: HttpRequest, **more: Any) -> HttpResponseBase:
        if request.method == "POST" and not request.user.is_authenticated:
            messages.warning(request, _("You were logged out, so that wasn't done. Log in, and do it again."))
        with as_an_organizer():
            return guarded(request, **more)

    return checked


def for_club(view: View) -> View:
    """The view is given the club that the address names, and shows times in the club's zone."""

    @for_organizers
    @wraps(view)
    def checked(request: HttpRequest, slug: str, **more: Any) -> HttpResponseBase:
        club = get_object_or_404(clubs_run_by(request.user), slug=slug)
        with timezone.override(club.zone):
            return view(request, club, **more)

    return checked


def owns(request: HttpRequest, club: Club) -> bool:
    return club.owners.filter(pk=request.user.pk or 0).exists()


def runs_the_laptop(request: HttpRequest) -> bool:
    """One owner may touch the machine itself, and only on a laptop."""
    return is_a_laptop() and getattr(request.user, "is_staff", False)


def for_owners(view: View) -> View:
    @for_club
    @wraps(view)
    def checked(request: HttpRequest, club: Club, **more: Any) -> HttpResponseBase:
        if not owns(request, club):
            advice = _("Ask one of the club's owners.")
            return turn_away(request, 403, "not_owner", _("Only an owner can do that"), advice)
        return view(request, club, **more)

    return checked


def for_event(view: View) -> View:
    """The view is given the event that the address names, and shows times in the club's zone."""

    @for_organizers
    @wraps(view)
    def checked(request: HttpRequest, slug: str, **more: Any) -> HttpResponseBase:
        events = Event.objects.filter(club__in=clubs_run_by(request.user)).select_related("club")
        event = get_object_or_404(events, slug=slug)
        with timezone.override(event.club.zone):
            return view(request, event, **more)

    return checked


def event_button(page: str) -> Callable[[Callable[..., str | None]], View]:
    """The view only acts, and may return words that say so. Its button leads back to the event's `page`."""

    def decorate(act: Callable[..., str | None]) -> View:
        @for_event
        @require_POST
        @wraps(act)
        def pressed(request: HttpRequest, event: Event, **more: Any) -> HttpResponseBase:
            def act_and_tell() -> None:
                if done := act(request, event, **more):
                    messages.success(request, done)

            return attempt(request, act_and_tell, reverse(page, args=[event.slug]))

        return pressed

    return decorate


def organizer(request: HttpRequest) -> Actor:
    assert isinstance(request.user, User)
    return Actor(ActorRole.ORGANIZER, request.user, consent=consent(request))


def typed_in(request: HttpRequest) -> Any:
    """What to bind a form to. An empty POST is still a POST."""
    return request.POST if request.method == "POST" else None
