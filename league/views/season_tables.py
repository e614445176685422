"""What a season's pages show, to the public and to organizers alike."""

import re

from django.http import Http404

from league.reports.club.public import kept_record
from league.reports.leagues.season_race import race_chart
from league.reports.leagues.season_words import how_it_counts, lead
from league.reports.leagues.seasons import SeasonTable
from league.tabular.seasons import nights_short, season_card, season_grid, shown
from league.views.pages import Context


def table_context(table: SeasonTable, address: str) -> Context:
    return {
        "season": table.season,
        "table": table,
        "grid": season_grid(table, address),
        "lead": lead(table),
        "counting": how_it_counts(table),
        "chart": race_chart(table),
    }


def card_context(table: SeasonTable, who: str) -> Context:
    if named := re.fullmatch(r"player-(\d{1,17})", who):
        who = f"player-{kept_record(table.season.club, int(named[1]))}"
    row = next((row for row in table.rows if row.slug == who), None)
    if row is None:
        raise Http404
    scheme = table.scheme
    return {
        "season": table.season,
        "row": row,
        "lines": season_card(table, row),
        "heading": scheme.counting.heading,
        "turning_up": shown(scheme.turning_up * row.record.nights) if scheme.turning_up else "",
        "total": shown(row.total),
        "short": nights_short(row) if row.short else "",
        "counting": how_it_counts(table),
        "chart": race_chart(table, row),
    }
