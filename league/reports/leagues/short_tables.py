"""Standings cut down to a place, a name and one figure: for a frame, an email or the club's page."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from league.models import Event
from league.reports.club.public import public_names
from league.reports.leagues import season_words
from league.reports.leagues.seasons import SeasonTable
from league.reports.standings import event_words
from league.reports.standings.columns import deciding_figure, deciding_heading
from league.reports.standings.live_standings import shown_standings
from league.reports.standings.rows import Standings


class ShortRow(NamedTuple):
    rank: int
    shared: bool
    name: str
    figure: str
    group: str = ""
    """Its title."""

    @property
    def place(self) -> str:
        return f"{self.rank}{'=' if self.shared else ''}"


@dataclass(frozen=True)
class ShortTable:
    """`heading` is the figure's. `more` counts the rows that were cut."""

    lead: str
    heading: str
    rows: list[ShortRow]
    more: int = 0

    def top(self, places: int) -> "ShortTable":
        """Those who share the last place shown all stay. Each group keeps its own top."""
        kept = [row for row in self.rows if row.rank <= places]
        return replace(self, rows=kept, more=len(self.rows) - len(kept))


def of_event(table: Standings) -> ShortTable:
    """It has no rows until a game has ended."""
    rows = [
        ShortRow(row.rank, row.shared, row.name, deciding_figure(table, row), row.group_title)
        for row in table.rows
        if table.rounds or table.cards
    ]
    return ShortTable(event_words.lead(table), deciding_heading(table), rows)


def public_short_table(event: Event) -> ShortTable | None:
    """None while the public may not see the standings."""
    with public_names(event.club):
        return of_event(shown_standings(event)) if Event.objects.public().contains(event) else None


def of_season(table: SeasonTable) -> ShortTable:
    total = table.scheme.measures[0]
    rows = [ShortRow(row.rank, row.shared, row.name, total.shown(row.total)) for row in table.rows]
    return ShortTable(season_words.lead(table), total.heading, rows)
