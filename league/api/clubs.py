"""Clubs and their players."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from league.api.paging import Page, Paging, page_of
from league.api.problems import Problem
from league.api.reading import answers, of_club, published_club
from league.models import Club, Player
from league.reports.club.public import kept_record, public_clubs, public_players

router = Router(tags=["Clubs"])


class ClubFacts(Schema):
    slug: str
    name: str
    about: str
    time_zone: str
    made_up: bool = Field(description="True for the demo club.")
    page: str = Field(description="The path of its public page.")


class ClubPage(Page):
    items: list[ClubFacts]


class PlayerFacts(Schema):
    id: int
    name: str = Field(description="In full, or a first name and an initial, as the club chooses.")


class PlayerPage(Page):
    items: list[PlayerFacts]


def _club(club: Club) -> dict[str, Any]:
    return {
        "slug": club.slug,
        "name": club.name,
        "about": club.about,
        "time_zone": club.zone.key,
        "made_up": club.is_demo,
        "page": club.get_absolute_url(),
    }


def player_facts(player: Player) -> dict[str, Any]:
    return {"id": player.pk, "name": player.shown_name}


@router.get("/clubs", response={200: ClubPage, 422: Problem})
def list_clubs(request: HttpRequest, paging: Query[Paging]) -> object:
    """The clubs that have published an event."""
    return page_of(request, paging, public_clubs().order_by("id"), _club)


@router.get("/clubs/{slug:slug}", response=answers(ClubFacts))
def get_club(request: HttpRequest, response: HttpResponse, slug: str) -> object:
    """One club."""
    club = published_club(slug)
    return of_club(request, response, club, lambda: _club(club))


@router.get("/clubs/{slug:slug}/players", response=answers(PlayerPage))
def list_players(request: HttpRequest, response: HttpResponse, slug: str, paging: Query[Paging]) -> object:
    """Those who are in a published event, in the order of their ids."""
    club = published_club(slug)
    players = public_players(club).order_by("id")
    return of_club(request, response, club, lambda: page_of(request, paging, players, player_facts))


@router.get("/clubs/{slug:slug}/players/{int:player_id}", response=answers(PlayerFacts))
def get_player(request: HttpRequest, response: HttpResponse, slug: str, player_id: int) -> object:
    """One player."""
    club = published_club(slug)
    player = get_object_or_404(public_players(club), pk=kept_record(club, player_id))
    return of_club(request, response, club, lambda: player_facts(player))
