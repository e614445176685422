"""Events, who is in them, and their rounds."""

import datetime
from typing import Any

from django.db.models import Count, Prefetch, Q
from django.http import HttpRequest, HttpResponse
from ninja import Field, Query, Router, Schema

from league.api.clubs import PlayerFacts, player_facts
from league.api.paging import Page, Paging, page_of
from league.api.reading import answers, of_club, of_event, published_club, published_event
from league.models import Entry, Event, Place, Round
from league.models.base import LIVE

router = Router(tags=["Events"])

RulesFacts = dict[str, bool | int | str | None]


class EventFacts(Schema):
    slug: str
    name: str
    club: str = Field(description="The club's slug.")
    date: datetime.date
    finished: bool
    sign_up_open: bool
    standings_hidden: bool
    page: str = Field(description="The path of its public page.")


class EventPage(Page):
    items: list[EventFacts]


class StageFacts(Schema):
    number: int
    format: str = Field(description="Such as `mixer` or `knockout`.")
    rank_by: list[str] = Field(description="The measures, in order.")


class EventInFull(EventFacts):
    rules: RulesFacts = Field(description="The `variant`, and the house rules as `--set` names them.")
    stages: list[StageFacts]


class EntryFacts(Schema):
    id: int
    name: str
    players: list[PlayerFacts] = Field(description="Empty for a partnership whose members are unknown.")
    left: bool


class EntryPage(Page):
    items: list[EntryFacts]


class RoundFacts(Schema):
    number: int = Field(description="Rounds are numbered through the whole event.")
    stage: int
    games: int
    finished_games: int
    out: list[str] = Field(description="Who sits out or has a bye.")


class RoundPage(Page):
    items: list[RoundFacts]


def event_facts(event: Event) -> dict[str, Any]:
    return {
        "slug": event.slug,
        "name": event.name,
        "club": event.club.slug,
        "date": event.date,
        "finished": event.finished,
        "sign_up_open": event.sign_up_open and not event.finished,
        "standings_hidden": event.hide_standings,
        "page": event.get_absolute_url(),
    }


def _in_full(event: Event) -> dict[str, Any]:
    stages = [
        {"number": stage.number, "format": stage.format_key, "rank_by": stage.rank_by}
        for stage in event.stages.live()
    ]
    return event_facts(event) | {"rules": event.rules.to_json(), "stages": stages}


def _entry(entry: Entry) -> dict[str, Any]:
    players = [player_facts(player) for player in entry.players]
    return {"id": entry.pk, "name": entry.name, "players": players, "left": entry.left}


def _round(started: Any) -> dict[str, Any]:
    return {
        "number": started.number,
        "stage": started.stage.number,
        "games": started.game_count,
        "finished_games": started.finished_count,
        "out": [place.entry.name for place in started.places.all()],
    }


@router.get("/clubs/{slug:slug}/events", response=answers(EventPage))
def list_events(request: HttpRequest, response: HttpResponse, slug: str, paging: Query[Paging]) -> object:
    """A club's published events, the latest first."""
    club = published_club(slug)
    events = club.events.public(even_if_hidden=True)
    return of_club(request, response, club, lambda: page_of(request, paging, events, event_facts))


@router.get("/events/{slug:slug}", response=answers(EventInFull))
def get_event(request: HttpRequest, response: HttpResponse, slug: str) -> object:
    """One event, with its rules and stages."""
    event = published_event(slug)
    return of_event(request, response, event, lambda: _in_full(event))


@router.get("/events/{slug:slug}/entries", response=answers(EntryPage))
def list_entries(request: HttpRequest, response: HttpResponse, slug: str, paging: Query[Paging]) -> object:
    """Who is ranked in an event: its players or its partnerships."""
    event = published_event(slug)
    return of_event(request, response, event, lambda: page_of(request, paging, event.live_entries(), _entry))


@router.get("/events/{slug:slug}/rounds", response=answers(RoundPage))
def list_rounds(request: HttpRequest, response: HttpResponse, slug: str, paging: Query[Paging]) -> object:
    """The rounds that have started."""
    event = published_event(slug)
    out = Place.objects.filter(LIVE, match=None).select_related("entry__player", "entry__partnership")
    live = Q(matches__games__set_aside=False)
    rounds = (
        Round.objects.filter(LIVE, stage__event=event)
        .annotate(
            game_count=Count("matches__games", filter=live),
            finished_count=Count("matches__games", filter=live & Q(matches__games__finished=True)),
        )
        .select_related("stage")
        .prefetch_related(Prefetch("places", out), "places__entry__partnership__members")
        .order_by("number")
    )
    return of_event(request, response, event, lambda: page_of(request, paging, rounds, _round))
