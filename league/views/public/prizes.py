"""An event's prizes as the public sees them."""

from django.http import HttpRequest, HttpResponseBase

from league.models import Event
from league.reports.standings.draws import draw_lines
from league.reports.standings.prizes import prize_list
from league.views.pages import Context
from league.views.public.access import event_for, for_public
from league.views.public.events import event_page


@for_public(event_for)
def prizes_page(request: HttpRequest, event: Event) -> HttpResponseBase:

    def context() -> Context:
        return {"secret": event.is_hidden, "list": prize_list(event), "draws": draw_lines(event)}

    return event_page(request, event, "prizes", context)
