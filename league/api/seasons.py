"""Seasons and their tables."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from league.api.paging import Page, Paging, page_of
from league.api.reading import answers, of_club, published_club
from league.models import Season
from league.reports.leagues.seasons import public_seasons, public_table

router = Router(tags=["Seasons"])


class SeasonFacts(Schema):
    id: int
    name: str
    counts_by: str = Field(description="Such as `points` or `places`.")
    best: int | None = Field(description="How many of a player's nights count. Null for all.")
    least_nights: int = Field(description="The nights that it takes to qualify.")


class SeasonPage(Page):
    items: list[SeasonFacts]


class SeasonRow(Schema):
    """From `played` to `sit_outs`, the figures are those of the nights that count."""

    rank: int
    name: str
    played: int | None
    wins: int | None
    draws: int | None
    losses: int | None
    points: int | float
    against: int | None
    loners: int
    sit_outs: int | None
    total: int | float = Field(description="What the season ranks by.")
    nights: int
    dropped: int = Field(description="The nights that don't count.")
    qualified: bool
    why: str = Field("", description="Only where a tie was broken.")


class SeasonStandings(Schema):
    season: str
    counts_by: str
    best: int | None
    events: list[str] = Field(description="The slugs of the events that count, oldest first.")
    rows: list[SeasonRow]


def _season(season: Season) -> dict[str, Any]:
    return {name: getattr(season, name) for name in SeasonFacts.model_fields}


@router.get("/clubs/{slug:slug}/seasons", response=answers(SeasonPage))
def list_seasons(request: HttpRequest, response: HttpResponse, slug: str, paging: Query[Paging]) -> object:
    """The seasons that have a published event, the one played last first."""
    club = published_club(slug)
    return of_club(request, response, club, lambda: page_of(request, paging, public_seasons(club), _season))


@router.get("/clubs/{slug:slug}/seasons/{int:season_id}", response=answers(SeasonFacts))
def get_season(request: HttpRequest, response: HttpResponse, slug: str, season_id: int) -> object:
    """One season."""
    club = published_club(slug)
    season = get_object_or_404(public_seasons(club), pk=season_id)
    return of_club(request, response, club, lambda: _season(season))


@router.get(
    "/clubs/{slug:slug}/seasons/{int:season_id}/standings",
    response=answers(SeasonStandings),
    exclude_unset=True,
)
def season_standings(request: HttpRequest, response: HttpResponse, slug: str, season_id: int) -> object:
    """A season's table, all in one answer. Events count once finished, unless their standings are hidden."""
    club = published_club(slug)
    season = get_object_or_404(public_seasons(club), pk=season_id)
    return of_club(request, response, club, lambda: public_table(season).to_json())
