"""Mark fees as paid."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.actions.events.fees import set_paid
from league.models import Event
from league.views.organizer.access import for_event, organizer
from league.views.pages import attempt


@for_event
@require_POST
def paid(request: HttpRequest, event: Event, entry_id: int) -> HttpResponse:
    entry, has_paid = get_object_or_404(event.entries, pk=entry_id), request.POST.get("paid") == "yes"
    return attempt(
        request,
        lambda: set_paid(entry, has_paid, by=organizer(request)),
        reverse("door", args=[event.slug]) + f"#entry-{entry.pk}",
    )
