"""A season's table."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.ranking import MEASURES, Measure
from league.files.listings import Cell, Listing
from league.reports.leagues.seasons import Night, SeasonRow, SeasonTable

MOST_NIGHTS = 12
# These need the meetings, which are read only for those who are level.
ONLY_IN_WHY = ("head-to-head", "opponents-wins", "lot", "nights")

shown = MEASURES["points"].shown


@dataclass(frozen=True)
class SeasonGrid:
    """`nights` are the latest, each with its number in the season."""

    headings: list[str]
    nights: list[tuple[int, Night]]
    body: SafeString


class GridRow(NamedTuple):
    """`figures` follow the total. Each says whether it is a night that was dropped."""

    row: SeasonRow
    name: SafeString
    total: str
    figures: list[tuple[str, bool]]


def season_grid(table: SeasonTable, address: str) -> SeasonGrid:
    """`address` is the season's page, under which each player has their own."""
    total, *tie_breaks = table.scheme.measures
    tie_breaks = [each for each in tie_breaks if each.key not in ONLY_IN_WHY]
    nights = list(enumerate(table.nights, 1))[-MOST_NIGHTS:]
    has_parts, rows = _needs_parts(table), []
    for row in table.rows:
        record = row.record
        parts = (row.total - record.scored, record.scored, record.against) if has_parts else ()
        sums = [
            str(record.nights),
            *(shown(part) for part in parts),
            *(_figure(each, row) for each in tie_breaks),
        ]
        by_night = [
            (_worth(record.worth(number - 1)), number - 1 in record.dropped) for number, _night in nights
        ]
        rows.append(
            GridRow(row, _name(row, address), shown(row.total), [(each, False) for each in sums] + by_night)
        )
    of_parts = (_("Awarded"), _("Scored"), _("Against")) if has_parts else ()
    headings = [total.heading, _("Nights"), *of_parts, *(each.heading for each in tie_breaks)]
    return SeasonGrid(headings, nights, joined_rows(rows))


def joined_rows(rows: list[GridRow]) -> SafeString:
    """A template's loop over thousands of cells would take most of the page's time: see `docs/speed.md`."""
    dropped = f'<span class="spoken"> {escape(_("dropped"))}</span>'
    return mark_safe(
        "\n".join(
            f'<tr class="{"leader" * (row.rank == 1)}"><td class="rank">{row.rank}{"=" * row.shared}</td>'
            f'<th scope="row" class="name">{name}</th><td class="figure deciding">{total}</td>'
            + "".join(
                f'<td class="figure">{f"<s>{figure}</s>{dropped}" if is_dropped else figure}</td>'
                for figure, is_dropped in figures
            )
            + "</tr>"
            for row, name, total, figures in rows
        )
    )


def _needs_parts(table: SeasonTable) -> bool:
    """A total with awards in it stands beside a figure that is made from the games' scores alone."""
    scheme = table.scheme
    return (
        scheme.counts_by == "points"
        and not {"difference", "points-share"}.isdisjoint(scheme.tie_breaks)
        and any(row.total != row.record.scored for row in table.rows)
    )


def _worth(worth: Fraction | None) -> str:
    return "–" if worth is None else shown(worth)


def _figure(measure: Measure, row: SeasonRow) -> str:
    return measure.shown(measure.compute(row.record, {}))


def _name(row: SeasonRow, address: str) -> SafeString:
    cell = format_html('<a href="{}nights/{}/">{}</a>', address, row.slug, row.name)
    if row.why:
        cell += format_html(' <details class="why"><summary>{}</summary>{}</details>', _("why?"), row.why)
    if row.short:
        cell += format_html('<span class="hint">{}</span>', nights_short(row))
    return cell


def season_listing(table: SeasonTable) -> Listing:
    """Every night has a column. The last names those that were dropped."""
    nights = [f"{number}: {night.date}" for number, night in enumerate(table.nights, 1)]
    rows: list[list[Cell]] = [
        [
            *(row.rank, row.name, row.total, row.record.nights, not row.short),
            *(row.record.worth(at) for at in range(len(nights))),
            " ".join(str(at + 1) for at in sorted(row.record.dropped)),
        ]
        for row in table.rows
    ]
    headings = [_("Rank"), _("Name"), table.scheme.counting.heading, _("Nights"), _("Qualified")]
    return Listing(_("Season"), [*headings, *nights, _("Dropped")], rows)


def nights_short(row: SeasonRow) -> str:
    words = ngettext("needs {number} more night", "needs {number} more nights", row.short)
    return words.format(number=row.short)


@dataclass(frozen=True)
class CardLine:
    number: int
    night: Night
    worth: str
    dropped: bool


def season_card(table: SeasonTable, row: SeasonRow) -> list[CardLine]:
    """Every night that one player played."""
    record = row.record
    return [
        CardLine(at + 1, table.nights[at], _worth(record.worth(at)), at in record.dropped)
        for at in record.worths
    ]
