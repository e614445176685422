"""A season as the public sees it."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from league.models import Club, Season
from league.reports.caching.freshness import club_state
from league.reports.club.clubs import clubs_run_by
from league.reports.leagues.seasons import public_seasons, public_table
from league.tabular.seasons import season_listing
from league.views.downloads import public_download
from league.views.pages import public_club_page
from league.views.public.access import club_for, for_public
from league.views.season_tables import card_context, table_context


def _season_for(request: HttpRequest, club: Club, season_id: int) -> Season:
    """A season with no published event exists only for its club's organizers."""
    seasons = club.seasons.all() if clubs_run_by(request.user).contains(club) else public_seasons(club)
    return get_object_or_404(seasons, pk=season_id)


@for_public(club_for)
def season_page(request: HttpRequest, club: Club, season_id: int) -> HttpResponseBase:
    season = _season_for(request, club, season_id)
    return public_club_page(
        request,
        season.club,
        "public/club/season.html",
        lambda: table_context(public_table(season), season.get_absolute_url()),
    )


@for_public(club_for)
def card_page(request: HttpRequest, club: Club, season_id: int, who: str) -> HttpResponseBase:
    season = _season_for(request, club, season_id)
    return public_club_page(
        request, season.club, "public/club/season_card.html", lambda: card_context(public_table(season), who)
    )


@for_public(club_for)
def season_file(request: HttpRequest, club: Club, season_id: int, kind: str) -> HttpResponseBase:
    season = _season_for(request, club, season_id)
    return public_download(
        request, club, club_state(club), lambda: season_listing(public_table(season)), kind, season
    )
