"""The standings. The measures that decide the order come first."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import django_tables2 as tables
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.modes import mode_of
from league.names import alphabetical
from league.reports.standings.columns import Column, columns, titled_tables
from league.reports.standings.event_words import notes
from league.reports.standings.rows import Row, Standings


class Figure(tables.Column):
    """Sorts from the highest down at the first click."""

    def __init__(self, column: Column) -> None:
        self.column, self.role, heading = column, f"figure {column.weight}", column.heading
        if column.short:
            both = '<abbr class="narrow-only" title="{1}">{0}</abbr><span class="wide-only">{1}</span>'
            heading = format_html(both, column.short, heading)
        options = {"order_by": (f"-{column.key}", "rank"), "attrs": {"th": {"class": self.role}}}
        super().__init__(heading, accessor=column.key, empty_values=(), **options)  # type: ignore[no-untyped-call]

    def render(self, value: Fraction | int | None) -> str:
        return self.column.shown(value)

    def cell(self, value: Fraction | int | None) -> str:
        return f'<td class="{self.role}">{self.render(value)}</td>'


class StandingsTable(tables.Table):
    rank = tables.Column("#", attrs={"th": {"class": "rank"}})
    name = tables.Column(gettext_lazy("Name"), order_by="alphabetical")

    class Meta:
        template_name = "parts/table.html"
        attrs = {"class": "standings"}

    @property
    def body(self) -> SafeString:
        """django-tables2 sorts and pages the rows. Its own cells are too slow: see `docs/speed.md`."""
        figures = [(each.name, each.column) for each in self.columns if isinstance(each.column, Figure)]
        rows = []
        for record in (row.record for row in self.paginated_rows):
            cells = "".join(column.cell(record.get(key)) for key, column in figures)
            rows.append(
                f'<tr class="{"leader" * record["leads"]}"><td class="rank">{self.render_rank(record)}</td>'
                f'<td class="name">{self.render_name(record)}</td>{cells}</tr>'
            )
        return mark_safe("\n".join(rows))

    def render_rank(self, record: dict[str, Any]) -> SafeString:
        rose = record["row"].rose
        if not rose:
            return mark_safe(str(record["shown_rank"]))
        way, mark = ("up", "▲") if rose > 0 else ("down", "▼")
        label = escape(self.moves[way].format(places=abs(rose)))
        moved = f'<span class="moved {way}" role="img" aria-label="{label}">{mark}{abs(rose)}</span>'
        return mark_safe(f"{record['shown_rank']} {moved}")

    @cached_property
    def moves(self) -> dict[str, str]:
        return {"up": _("up {places}"), "down": _("down {places}")}

    def render_name(self, record: dict[str, Any]) -> SafeString:
        row: Row = record["row"]
        cell = format_html("<span>{}</span>", record["name"])
        if record["page"]:
            cell = format_html('<a class="alone" href="{}">{}</a>', record["page"], record["name"])
        if row.reach:
            cell += format_html('<span class="hint">{}</span>', row.reach)
        if row.record.sit_outs:
            sat_out = _("sat out {number}").format(number=row.record.sit_outs)
            cell += format_html('<span class="hint narrow-only">{}</span>', sat_out)
        if row.why:
            cell += format_html(
                ' <details class="why" id="why-{}"><summary>{}</summary>{}</details>',
                row.record.entry,
                _("why?"),
                row.why,
            )
        return cell


@dataclass(frozen=True)
class Section:
    """The tables of one stage, each under its title, and what a reader of them needs to know."""

    tables: list[tuple[str, StandingsTable]]
    notes: str


def sections(standings: Standings) -> list[Section]:
    """One for the stage and, where it follows a league, one for that."""
    return [
        Section([(title, _table(each, rows)) for title, rows in groups], " ".join(notes(each)))
        for each, groups in titled_tables(standings)
    ]


def _table(standings: Standings, rows: list[Row]) -> StandingsTable:
    shown, has_team_pages = columns(standings), "fixtures" in mode_of(standings.stage).pages
    is_league = standings.stage.format.has_league_table
    return StandingsTable(
        [
            _record(row, standings, has_team_pages) | {each.key: each.value(row) for each in shown}
            for row in rows
        ],
        extra_columns=[(each.key, Figure(each)) for each in shown],
        **({"orderable": False, "attrs": {"class": "standings league"}} if is_league else {}),
    )


def _record(row: Row, standings: Standings, has_page: bool) -> dict[str, Any]:
    return {
        "row": row,
        "rank": row.rank,
        "shown_rank": "–" if not standings.has_results else f"{row.rank}=" if row.shared else row.rank,
        "leads": row.rank == 1 and standings.has_results and row.reach_key in ("", "champion"),
        "name": _("{name} (left)").format(name=row.name) if row.left else row.name,
        "alphabetical": alphabetical(row.name),
        "page": reverse("team_fixtures", args=[standings.event.slug, row.record.entry]) if has_page else "",
    }
