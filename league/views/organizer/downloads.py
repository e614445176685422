"""The organizers' tables as files, with names in full."""

import io
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from league.files.listings import Listing
from league.models import Club, Event
from league.reports.club.ratings import rating_table
from league.reports.transfer.backups import write_backup
from league.tabular import club_listings, event_listings
from league.tabular.careers import ratings_listing
from league.tabular.exports import export
from league.views.downloads import attachment, download
from league.views.organizer.access import for_club, for_event, organizer
from league.views.public.downloads import TABLES

OF_AN_EVENT: dict[str, Callable[[Event], Listing]] = TABLES | {
    "roster": event_listings.roster_listing,
    "sign-ups": event_listings.sign_ups_listing,
    "log": event_listings.log_listing,
}
OF_A_CLUB: dict[str, Callable[[Club], Listing]] = {
    "events": club_listings.events_listing,
    "ratings": lambda club: ratings_listing(rating_table(club, public=False)),
    "players": club_listings.players_listing,
    "partnerships": club_listings.partnerships_listing,
    "squads": lambda club: club_listings.partnerships_listing(club, of_teams=True),
}


@for_event
@require_safe
def event_table(request: HttpRequest, event: Event, table: str, kind: str) -> HttpResponse:
    if table not in OF_AN_EVENT:
        raise Http404
    return download(OF_AN_EVENT[table](event), kind, event)


@for_club
@require_safe
def club_table(request: HttpRequest, club: Club, table: str, kind: str) -> HttpResponse:
    if table not in OF_A_CLUB:
        raise Http404
    return download(OF_A_CLUB[table](club), kind, club)


@for_event
@require_safe
def export_event(request: HttpRequest, event: Event, kind: str) -> HttpResponse:
    return attachment(export(event, kind), kind, event, event.date)


@for_club
@require_POST
def backup(request: HttpRequest, club: Club) -> HttpResponse:
    file = io.BytesIO()
    write_backup(file, club, for_user=organizer(request).user)
    return attachment(file.getvalue(), "zip", club, "backup", club.today())
