"""Set an event's prizes, and print who wins them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.actions.events.prizes import set_prizes
from league.forms.prizes import PrizesForm, prizes_initial
from league.models import Event
from league.reports.standings.prizes import prize_list
from league.views.organizer.access import for_event, organizer, typed_in
from league.views.pages import attempt


@for_event
def prizes_page(request: HttpRequest, event: Event) -> HttpResponse:
    form = PrizesForm(typed_in(request), initial=prizes_initial(event))
    if form.is_valid():
        set_prizes(event, form.prizes, by=organizer(request))
        messages.success(request, _("The prizes are saved."))
        return redirect("set_prizes", event.slug)
    context = {"event": event, "tab": "prizes", "form": form, "list": prize_list(event)}
    return render(request, "organizer/events/prizes.html", context)


@for_event
@require_POST
def remove_prizes(request: HttpRequest, event: Event) -> HttpResponse:
    return attempt(
        request,
        lambda: set_prizes(event, None, by=organizer(request)),
        reverse("set_prizes", args=[event.slug]),
        done=_("This event has no prizes now."),
    )


@for_event
@require_safe
def prize_sheet(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"event": event, "tab": "print", "sheet": "prizes", "list": prize_list(event)}
    return render(request, "paper/prizes.html", context)
