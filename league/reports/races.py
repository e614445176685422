"""A game's score hand by hand, and a night's ranks round by round."""

from games.line_chart import Line, LineChart, line_chart
from league.models import Event
from league.reports.games import Sheet
from league.reports.standings import round_by_round

NAMED, MOST_IN_THE_BACKGROUND = 5, 32


def game_chart(told: Sheet) -> LineChart | None:
    lines = [
        Line(side.name, [0, *(hand.totals[at] for hand in told.hands)], tag=side.initials)
        for at, side in enumerate(told.sides)
    ]
    return line_chart(range(len(told.hands) + 1), lines) if len(told.hands) > 1 else None


def night_chart(event: Event) -> LineChart | None:
    """The leaders are named. In a large field the others are left out."""
    tables = [] if event.is_hidden else round_by_round(event)
    if not tables:
        return None
    ranks = [{row.record.entry: row.rank for row in table.rows} for table in tables]
    rows = sorted(tables[-1].rows, key=lambda row: row.rank)
    lines = [
        Line(row.name, [each.get(row.record.entry) for each in ranks], faint=at >= NAMED)
        for at, row in enumerate(rows if len(rows) <= MOST_IN_THE_BACKGROUND else rows[:NAMED])
    ]
    return line_chart([table.after for table in tables], lines, ranks=True)
