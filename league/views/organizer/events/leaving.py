"""Taking someone out of an event, or out of one round."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actions.events.leaving import withdraw
from league.actions.play.seating import skip_round
from league.models import Event
from league.views.organizer.access import event_button, for_event, organizer
from league.views.pages import attempt, posted_number


@event_button("door")
def leave(request: HttpRequest, event: Event, entry_id: int) -> str:
    entry = get_object_or_404(event.entries, pk=entry_id)
    at_the_door = "not_here" in request.POST
    words = _("{name} is marked as not here.") if at_the_door else _("{name} is out of the rounds to come.")
    withdraw(entry, by=organizer(request))
    return words.format(name=entry.name)


@for_event
@require_POST
def skip(request: HttpRequest, event: Event, entry_id: int) -> HttpResponse:
    entry, number = get_object_or_404(event.entries, pk=entry_id), posted_number(request, "round")
    then = reverse("console", args=[event.slug])
    return attempt(
        request,
        lambda: skip_round(entry, number, by=organizer(request)),
        reverse("door", args=[event.slug]),
        done=_("{name} misses round {number}.").format(name=entry.name, number=number),
        then=then,
    )
