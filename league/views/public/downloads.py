"""The public tables as files. Each is open to just those who may see its page."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from league.files.listings import Listing
from league.models import Event, Game
from league.reports.caching.freshness import event_state
from league.tabular import event_listings
from league.tabular.fixtures import fixtures_listing
from league.views.downloads import public_download
from league.views.public.access import event_for, for_public

TABLES: dict[str, Callable[[Event], Listing]] = {
    "standings": event_listings.standings_listing,
    "adjustments": event_listings.adjustments_listing,
    "teams": event_listings.teams_listing,
    "cards": event_listings.cards_listing,
    "games": event_listings.games_listing,
    "hands": lambda event: event_listings.hands_listing(Game.of(event)),
    "seating": event_listings.seating_listing,
    "fixtures": fixtures_listing,
    "prizes": event_listings.prizes_listing,
    "fairness": event_listings.fairness_listing,
}
HIDDEN_WITH_THE_STANDINGS = ("standings", "teams", "cards", "adjustments", "prizes")


def _of_event(
    request: HttpRequest, event: Event, listing: Callable[[], Listing], kind: str
) -> HttpResponseBase:
    return public_download(request, event.club, event_state(event), listing, kind, event)


def _refuse_if_hidden(event: Event) -> None:
    if event.is_hidden:
        raise Http404


@for_public(event_for)
def event_table(request: HttpRequest, event: Event, table: str, kind: str) -> HttpResponseBase:
    if table not in TABLES:
        raise Http404
    if table in HIDDEN_WITH_THE_STANDINGS:
        _refuse_if_hidden(event)
    return _of_event(request, event, lambda: TABLES[table](event), kind)


@for_public(event_for)
def standings_after(request: HttpRequest, event: Event, number: int, kind: str) -> HttpResponseBase:
    _refuse_if_hidden(event)
    return _of_event(request, event, lambda: event_listings.standings_listing(event, number or None), kind)


@for_public(event_for)
def game_hands(request: HttpRequest, event: Event, game_id: int, kind: str) -> HttpResponseBase:
    game = get_object_or_404(Game.of(event), pk=game_id)
    return _of_event(
        request, event, lambda: event_listings.hands_listing(Game.of(event).filter(pk=game.pk)), kind
    )
