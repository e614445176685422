"""A club's players as the public sees them."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from league.models import Player
from league.names import alphabetical
from league.reports.clubs import clubs_run_by
from league.reports.freshness import club_state
from league.reports.public import kept_record, public_names, public_players
from league.reports.ratings import rating_table
from league.tables.careers import ratings_listing
from league.views.careers import career_context, career_listing
from league.views.downloads import public_download
from league.views.pages import Context, public_club_page
from league.views.public.clubs import club_for


@require_safe
def players_page(request: HttpRequest, slug: str) -> HttpResponseBase:
    club = club_for(request, slug)

    def context() -> Context:
        rated = rating_table(club, public=True)
        others = public_players(club).filter(erased=False).exclude(pk__in=[each.player for each in rated])
        return {"ratings": rated, "unrated": sorted(others, key=lambda each: alphabetical(each.shown_name))}

    return public_club_page(request, club, "public/players.html", context)


@require_safe
def ratings_file(request: HttpRequest, slug: str, kind: str) -> HttpResponseBase:
    club = club_for(request, slug)
    return public_download(
        request, club, club_state(club), lambda: ratings_listing(rating_table(club, public=True)), kind, club
    )


def _player(request: HttpRequest, slug: str, player_id: int) -> Player:
    club = club_for(request, slug)
    return get_object_or_404(public_players(club), pk=kept_record(club, player_id))


@require_safe
def record_page(request: HttpRequest, slug: str, player_id: int) -> HttpResponseBase:
    player = _player(request, slug, player_id)
    if player.pk != player_id:
        return redirect(player)

    def context() -> Context:
        organizes = clubs_run_by(request.user).filter(pk=player.club_id).exists()
        return career_context(request, player, public=True) | {"organizes": organizes}

    return public_club_page(request, player.club, "public/player.html", context)


@require_safe
def record_file(request: HttpRequest, slug: str, player_id: int, table: str, kind: str) -> HttpResponseBase:
    player = _player(request, slug, player_id)
    club = player.club
    with public_names(club):
        name = player.shown_name
    return public_download(
        request, club, club_state(club), lambda: career_listing(player, table, public=True), kind, name
    )
