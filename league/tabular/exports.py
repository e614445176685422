"""A whole event as one file."""

from league.files.listings import as_csv, as_xlsx
from league.models import Event, Game
from league.reports.transfer.exports import games_file, whole_event
from league.reports.transfer.stored_rows import as_json, snapshot
from league.tabular.event_listings import cards_listing, games_listing, hands_listing, standings_listing

EXPORTS = ("json", "csv", "xlsx")


def export(event: Event, kind: str) -> bytes:
    with snapshot():
        event.refresh_from_db()
        if kind == "json":
            return as_json(whole_event(event)).encode()
        if not event.stages.current().format.seats_people:
            cards = cards_listing(event)
            return as_csv(cards) if kind == "csv" else as_xlsx(standings_listing(event), cards)
        if kind == "csv":
            return as_csv(games_file(event))
        return as_xlsx(standings_listing(event), games_listing(event), hands_listing(Game.of(event)))
