"""A season's race, drawn."""

from games.line_chart import LineChart, Series, line_chart
from games.ranking.race import checkpoints, race
from league.reports.leagues.seasons import SeasonRow, SeasonTable

MOST_STEPS = 20
NAMED = 5
MOST_IN_THE_BACKGROUND = 24


def race_chart(table: SeasonTable, only: SeasonRow | None = None) -> LineChart | None:
    """The leaders' ranks night by night, or `only` one player's."""
    if not table.rows:
        return None
    nights = checkpoints(len(table.nights), MOST_STEPS)
    named = {row.record.entry for row in ([only] if only else table.rows[:NAMED])}
    lines = [
        Series(row.name, ranks, faint=row.record.entry not in named)
        for row, ranks in zip(table.rows, race(table.rows, table.scheme, nights), strict=True)
        if row.record.entry in named or len(table.rows) <= MOST_IN_THE_BACKGROUND
    ]
    return line_chart([night + 1 for night in nights], lines, ranks=True)
