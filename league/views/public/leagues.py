"""A league's grid of results, and its averages."""

from django.http import HttpRequest, HttpResponseBase

from league.models import Event
from league.modes import mode_of
from league.reports.leagues.averages import averages
from league.reports.leagues.results_grid import results_grids
from league.views.pages import Context
from league.views.public.access import event_for, for_public
from league.views.public.events import event_page


@for_public(event_for)
def results_page(request: HttpRequest, event: Event) -> HttpResponseBase:
    def context() -> Context:
        leagues = [
            stage
            for stage in event.stages.live()
            if "results" in mode_of(stage).pages and stage.current_round()
        ]
        return {"grids": [grid for stage in leagues for grid in results_grids(stage)]}

    return event_page(request, event, "results", context, "public/leagues")


@for_public(event_for)
def averages_page(request: HttpRequest, event: Event) -> HttpResponseBase:
    return event_page(
        request,
        event,
        "averages",
        lambda: {} if event.is_hidden else {"averages": averages(event)},
        "public/leagues",
    )
