"""An event's standings, in the shape that the `standings` command prints."""

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Field, Router, Schema

from league.api.reading import answers, of_event
from league.reports.caching.freshness import results_state
from league.reports.club.clubs import visible_event
from league.reports.standings.live_standings import shown_standings

router = Router(tags=["Events"])


class StandingsRow(Schema):
    """What score cards don't tell is null."""

    rank: int
    name: str
    played: int | None
    wins: int | None
    draws: int | None
    losses: int | None
    points: int | float = Field(
        description="Scored in games, plus awards for sit-outs, missed rounds, bonuses and penalties."
    )
    against: int | None
    loners: int | None = Field(description="All five tricks taken alone.")
    sit_outs: int | None
    matches_played: int = Field(0, description="This and the next four come only in a league's table.")
    matches_won: int = 0
    matches_drawn: int = 0
    matches_lost: int = 0
    match_points: int | float = 0
    group: str = Field("", description="A letter, or a division's own name. Only where there are any.")
    reached: str = Field("", description="How far they got. Only with a knockout or a second stage.")
    why: str = Field("", description="Only where a tie was broken.")


class TeamRow(Schema):
    rank: int
    name: str
    members: list[str]
    total: int | float = Field(description="Of the first measure.")


class EventStandings(Schema):
    event: str
    rows: list[StandingsRow]
    teams: list[TeamRow] = Field([], description="Only where entries have team labels.")
    league: list[StandingsRow] = Field([], description="The league's table, once play-offs follow it.")
    hidden: bool = Field(False, description="True, with no rows, while the organizer keeps them secret.")


@router.get(
    "/events/{slug:slug}/standings",
    response=answers(EventStandings),
    url_name="standings",
    exclude_unset=True,
)
def event_standings(request: HttpRequest, response: HttpResponse, slug: str) -> object:
    """An event's standings, all in one answer."""
    event = visible_event(slug, request.user)
    if event is None:
        raise Http404

    def body() -> object:
        if event.is_hidden:
            return {"event": event.slug, "rows": [], "hidden": True}
        return shown_standings(event).to_json()

    return of_event(request, response, event, body, state=results_state(event))
