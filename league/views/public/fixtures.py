"""A league's fixtures as the public sees them."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase

from league.models import Event, Stage
from league.names import alphabetical
from league.reports.leagues.averages import averages
from league.reports.leagues.bookings import matches_to_come
from league.reports.leagues.calendars import calendar
from league.reports.leagues.fixture_lists import own_venues
from league.reports.leagues.fixtures import league_lines, league_stage, page_of_fixtures
from league.reports.standings.live_standings import shown_standings
from league.views.downloads import attachment
from league.views.pages import Context
from league.views.public.access import event_for, for_public
from league.views.public.events import event_page


def _stage(event: Event, entry_id: int | None) -> Stage:
    stage = league_stage(event)
    if stage is None or (entry_id is not None and not event.live_entries().filter(pk=entry_id).exists()):
        raise Http404
    return stage


def _of_a_team(event: Event, entry_id: int) -> Context:
    league = shown_standings(event).with_the_league[-1]
    return {
        "team": event.live_entries().get(pk=entry_id),
        "home": own_venues(event).get(entry_id, ""),
        "row": next(
            (row for row in league.rows if row.record.entry == entry_id and league.has_results), None
        ),
        "averages": None if event.is_hidden else averages(event, entry_id),
    }


@for_public(event_for)
def fixtures_page(request: HttpRequest, event: Event, entry_id: int | None = None) -> HttpResponseBase:
    """With `entry_id`, one team's."""

    def context() -> Context:
        stage = _stage(event, entry_id)
        teams = sorted(event.stages.live()[0].field(), key=lambda entry: alphabetical(entry.name))
        return page_of_fixtures(stage, request.GET.get("page"), entry_id) | {
            "teams": teams,
            "chosen": entry_id,
            **(_of_a_team(event, entry_id) if entry_id else {"to_come": matches_to_come(stage)}),
        }

    return event_page(request, event, "fixtures", context)


@for_public(event_for)
def calendar_feed(request: HttpRequest, event: Event, entry_id: int | None = None) -> HttpResponse:
    lines = [each for each in league_lines(_stage(event, entry_id)) if entry_id in (None, *each.pair)]
    return attachment(calendar(event.name, event.club, lines), "ics", event)
