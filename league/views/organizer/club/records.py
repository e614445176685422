"""Players' records and ratings, with the events that the public can't see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.models import Club, Event, Job
from league.reports.club.ratings import rating_table
from league.reports.play.own_games import games_of_entry, games_of_player
from league.reports.play.rounds import TableLine
from league.views.careers import career_context, career_listing
from league.views.downloads import download
from league.views.organizer.access import for_club, for_event


@for_club
@require_safe
def ratings_page(request: HttpRequest, club: Club) -> HttpResponse:
    busy = club.jobs.filter(kind=Job.Kind.RATINGS, state__in=Job.UNFINISHED).exists()
    context = {"club": club, "tab": "ratings", "ratings": rating_table(club, public=False), "busy": busy}
    return render(request, "organizer/club/ratings.html", context)


@for_club
@require_safe
def record_page(request: HttpRequest, club: Club, player_id: int) -> HttpResponse:
    context = career_context(request, get_object_or_404(club.players, pk=player_id), public=False)
    return render(request, "organizer/club/record.html", {"club": club, "tab": "players"} | context)


@for_club
@require_safe
def record_file(request: HttpRequest, club: Club, player_id: int, table: str, kind: str) -> HttpResponse:
    player = get_object_or_404(club.players, pk=player_id)
    return download(career_listing(player, table, public=False), kind, player)


@for_event
@require_safe
def entry_games(request: HttpRequest, event: Event, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(event.entries, pk=entry_id)
    return _games_page(request, event, entry.name, games_of_entry(entry))


@for_event
@require_safe
def player_games(request: HttpRequest, event: Event, player_id: int) -> HttpResponse:
    player = get_object_or_404(event.club.players, pk=player_id)
    return _games_page(request, event, player.name, games_of_player(event, player))


def _games_page(request: HttpRequest, event: Event, name: str, lines: list[TableLine]) -> HttpResponse:
    context = {"event": event, "tab": "roster", "name": name, "lines": lines}
    return render(request, "organizer/event_form/own_games.html", context)
