"""Mark fees as paid, and refund them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from league.actions.events.fees import pay_ahead, refund, set_paid
from league.models import Event
from league.views.organizer.access import event_button, for_event, organizer
from league.views.pages import attempt


@for_event
@require_POST
def paid(request: HttpRequest, event: Event, entry_id: int) -> HttpResponse:
    entry, by = get_object_or_404(event.entries, pk=entry_id), organizer(request)
    pressed, page = request.POST.get("paid"), request.POST.get("next", "")
    if not (page.startswith("/") and page.isprintable() and url_has_allowed_host_and_scheme(page, None)):
        page = reverse("door", args=[event.slug])
    back = f"{page}#entry-{entry.pk}"
    if pressed == "refund":
        return attempt(request, lambda: refund(entry, by=by), back)
    has_paid, at_the_door = pressed in ("yes", "door"), pressed == "door"
    return attempt(request, lambda: set_paid(entry, has_paid, by=by, at_the_door=at_the_door), back)


@event_button("door")
def paid_ahead(request: HttpRequest, event: Event, sign_up_id: int) -> None:
    pay_ahead(get_object_or_404(event.sign_ups, pk=sign_up_id), by=organizer(request))
