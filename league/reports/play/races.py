"""A game's score hand by hand, and a night's ranks round by round."""

from games.line_chart import LineChart, Series, line_chart
from league.models import Event
from league.reports.play.games import Sheet
from league.reports.standings.ranking import round_by_round

NAMED, MOST_IN_THE_BACKGROUND = 5, 32


def game_chart(game_sheet: Sheet) -> LineChart | None:
    lines = [
        Series(side.name, [0, *(hand.totals[at] for hand in game_sheet.hands)], tag=side.initials)
        for at, side in enumerate(game_sheet.sides)
    ]
    return line_chart(range(len(game_sheet.hands) + 1), lines) if len(game_sheet.hands) > 1 else None


def night_chart(event: Event) -> LineChart | None:
    """The leaders are named. In a large field the others are left out."""
    tables = [] if event.is_hidden else round_by_round(event)
    if not tables:
        return None
    ranks = [{row.record.entry: row.rank for row in table.rows} for table in tables]
    rows = sorted(tables[-1].rows, key=lambda row: row.rank)
    lines = [
        Series(row.name, [each.get(row.record.entry) for each in ranks], faint=at >= NAMED)
        for at, row in enumerate(rows if len(rows) <= MOST_IN_THE_BACKGROUND else rows[:NAMED])
    ]
    return line_chart([table.after for table in tables], lines, ranks=True)
