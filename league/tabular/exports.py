"""A whole event as one file."""

from league.files.listings import Listing, as_csv, as_xlsx
from league.models import Event, Game
from league.reports.caching.freshness import cached, results_state
from league.reports.standings.ranking import standings
from league.reports.transfer.exports import whole_event
from league.reports.transfer.games_files import GamesFile, games_file
from league.reports.transfer.reading_back import cards_import
from league.reports.transfer.stored_rows import as_json, snapshot
from league.tabular.event_listings import (
    cards_listing,
    games_listing,
    hands_listing,
    side_headings,
    standings_listing,
)

EXPORTS = ("json", "csv", "xlsx")
MOST_GAMES_READ_BACK = 500


def export(event: Event, kind: str) -> bytes:
    with snapshot():
        event.refresh_from_db()
        if kind == "json":
            return as_json(whole_event(event)).encode()
        if not event.stages.current().format.seats_people:
            cards = cards_listing(event)
            return as_csv(cards) if kind == "csv" else as_xlsx(standings_listing(event), cards)
        if kind == "csv":
            return as_csv(_games_file(event).listing)
        return as_xlsx(standings_listing(event), _games_sheet(event), hands_listing(Game.of(event)))


def exports_that_import(event: Event) -> tuple[str, ...]:
    """To the same places and points. The other kinds of file are only for reading."""
    if not event.stages.current().format.seats_people:
        return EXPORTS if cards_import(standings(event)) else ("json",)
    if (file := _games_file(event)).stated.only_for_reading:
        return ("json",)
    # The workbook lists every game, also those that don't count yet, or any more.
    return EXPORTS if Game.of(event).count() == len(set(file.games) - {None}) else ("json", "csv")


def exports_to_offer(event: Event) -> tuple[str, ...]:
    """Those that a page says will import. Reading a very large event back would hold the page up."""
    return exports_that_import(event) if Game.of(event).count() <= MOST_GAMES_READ_BACK else ("json",)


def _games_file(event: Event) -> GamesFile:
    return cached(("games file", event.pk), results_state(event), lambda: games_file(event))


def _games_sheet(event: Event) -> Listing:
    """The table of games. If it can be imported, the games file's rows and columns are worked into it."""
    shown = games_listing(event)
    if "xlsx" not in exports_that_import(event):
        return shown
    file, by_game = (
        _games_file(event),
        dict(zip(Game.of(event).values_list("pk", flat=True), shown.rows, strict=True)),
    )
    columns = ["round", *(f"{stem}_{letter}" for letter in "abc" for stem in ("side", "score"))]
    called = dict(zip(columns, [shown.headings[0], *side_headings()], strict=True))
    own = [called.get(each, each) for each in file.rows.headings]
    # Its `ending` column, even if empty, tells it from the table that is only for reading.
    headings = list(dict.fromkeys([*shown.headings, "ending", *own]))
    rows = (
        dict(zip(shown.headings, by_game.get(game or 0, ()), strict=False)) | dict(zip(own, row, strict=True))
        for game, row in zip(file.games, file.rows.rows, strict=True)
    )
    return file.stated.added_to(
        Listing(shown.title, headings, [list(map(row.get, headings)) for row in rows])
    )
