"""A club's players as the public sees them."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from league.models import Club, Player
from league.names import alphabetical
from league.reports.caching.freshness import club_state
from league.reports.club.clubs import clubs_run_by
from league.reports.club.public import kept_record, public_players
from league.reports.club.ratings import rating_table
from league.tabular.careers import ratings_listing
from league.views.careers import career_context, career_listing
from league.views.downloads import public_download
from league.views.pages import Context, public_club_page
from league.views.public.access import club_for, for_public


@for_public(club_for)
def players_page(request: HttpRequest, club: Club) -> HttpResponseBase:

    def context() -> Context:
        rated = rating_table(club, public=True)
        others = public_players(club).filter(erased=False).exclude(pk__in=[each.player for each in rated])
        return {"ratings": rated, "unrated": sorted(others, key=lambda each: alphabetical(each.shown_name))}

    return public_club_page(request, club, "public/club/players.html", context)


@for_public(club_for)
def ratings_file(request: HttpRequest, club: Club, kind: str) -> HttpResponseBase:
    return public_download(
        request, club, club_state(club), lambda: ratings_listing(rating_table(club, public=True)), kind, club
    )


def _player(club: Club, player_id: int) -> Player:
    return get_object_or_404(public_players(club), pk=kept_record(club, player_id))


@for_public(club_for)
def record_page(request: HttpRequest, club: Club, player_id: int) -> HttpResponseBase:
    player = _player(club, player_id)
    if player.pk != player_id:
        return redirect(player)

    def context() -> Context:
        organizes = clubs_run_by(request.user).filter(pk=player.club_id).exists()
        return career_context(request, player, public=True) | {"organizes": organizes}

    return public_club_page(request, player.club, "public/club/player.html", context)


@for_public(club_for)
def record_file(request: HttpRequest, club: Club, player_id: int, table: str, kind: str) -> HttpResponseBase:
    player = _player(club, player_id)
    return public_download(
        request, club, club_state(club), lambda: career_listing(player, table, public=True), kind, player
    )
