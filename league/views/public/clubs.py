"""A club as the public sees it."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase

from league.models import Club
from league.reports.club.club_page import open_events, past_events, winners
from league.reports.leagues.fixtures import coming_fixtures
from league.reports.leagues.seasons import public_seasons, public_table
from league.reports.leagues.short_tables import of_season
from league.views.pages import Context, public_club_page
from league.views.public.access import club_for, for_public

EVENTS_A_PAGE, SEASON_ROWS = 20, 5


@for_public(club_for)
def club_home(request: HttpRequest, club: Club) -> HttpResponseBase:
    today = club.today()

    def context() -> Context:
        page = Paginator(past_events(club), EVENTS_A_PAGE).get_page(request.GET.get("page"))
        won = winners(list(page))
        past = [(event, won.get(event.pk, [])) for event in page]
        shown: Context = {"today": today, "open_events": open_events(club), "page": page, "past": past}
        coming = coming_fixtures(club, today)
        shown["fixtures"] = [line for line in coming if line.fixture.date == coming[0].fixture.date]
        if seasons := list(public_seasons(club)):
            top = of_season(public_table(seasons[0])).top(SEASON_ROWS)
            return shown | {"season": seasons[0], "other_seasons": seasons[1:], "top": top}
        return shown

    return public_club_page(request, club, "public/club/home.html", context, today)
