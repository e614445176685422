"""An event's pages for the room: the projector, rulings and finding a seat."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from league.models import Event
from league.reports.caching.freshness import results_state
from league.reports.play.ceremony import ceremony
from league.reports.play.hall import clocks
from league.reports.play.projector import people_are_finding_seats, screen
from league.reports.play.rounds import progress
from league.views.pages import live_page
from league.views.player.seats import find_my_name
from league.views.public.access import event_for, for_public
from league.views.public.events import frame
from league.views.rulings import rulings_page


@for_public(event_for)
def projector(request: HttpRequest, event: Event) -> HttpResponseBase:
    seating, now = people_are_finding_seats(event), clocks(event)
    return live_page(
        request,
        event,
        "public/projector.html",
        lambda: {
            "screen": screen(event, seating),
            "ceremony": ceremony(event),
            "clocks": now,
            "progress": progress(event),
        },
        seating,
        now,
        state=results_state(event),
        public=True,
    )


@for_public(event_for)
def rulings(request: HttpRequest, event: Event) -> HttpResponse:
    return rulings_page(request, event.rules, "public/rulings.html", frame(request, event, "rules"))


@for_public(event_for)
def find(request: HttpRequest, event: Event) -> HttpResponse:
    return find_my_name(request, event)
