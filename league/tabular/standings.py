"""The standings. The measures that decide the order come first."""

from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import Any

import django_tables2 as tables
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, pgettext

from games.ranking import MEASURES
from games.ranking.measures import REACHED
from league.modes import mode_of
from league.names import alphabetical
from league.reports.standings.rows import Row, Standings

COUNTS = {
    "points": gettext_noop("Points"),
    "played": gettext_noop("Played"),
    "won": gettext_noop("Won"),
    "drawn": gettext_noop("Drawn"),
    "lost": gettext_noop("Lost"),
    "awarded": gettext_noop("Awarded"),
    "scored": gettext_noop("Scored"),
    "against": gettext_noop("Against"),
    "loners": gettext_noop("Loners"),
    "sat_out": gettext_noop("Sat out"),
}


class Figure(tables.Column):
    """Sorts from the highest down at the first click."""

    def __init__(self, heading: str, key: str, role: str) -> None:
        self.measure = MEASURES.get(key, MEASURES["points"])
        self.role = f"figure {role}"
        options = {"order_by": (f"-{key}", "rank"), "attrs": {"th": {"class": self.role}}, "default": "–"}
        super().__init__(heading, accessor=key, **options)  # type: ignore[no-untyped-call]

    def render(self, value: Fraction | int) -> str:
        return self.measure.shown(value)

    def cell(self, value: Fraction | int | None) -> str:
        return f'<td class="{self.role}">{"–" if value is None else self.render(value)}</td>'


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


def standings_tables(standings: Standings) -> list[tuple[str, StandingsTable]]:
    """One table for each group."""
    is_league, has_team_pages = (
        standings.stage.format.has_league_table,
        "fixtures" in mode_of(standings.stage).pages,
    )
    options = {"orderable": False, "attrs": {"class": "standings league"}} if is_league else {}
    return [
        (
            group,
            StandingsTable(
                [_record(row, standings, has_team_pages) for row in rows],
                extra_columns=_league_columns(standings) if is_league else _columns(standings),
                **options,
            ),
        )
        for group, rows in groupby(standings.rows, key=lambda row: row.group)
    ]


def _short_on_a_phone(short: str, heading: str) -> SafeString:
    return format_html(
        '<abbr class="narrow-only" title="{1}">{0}</abbr><span class="wide-only">{1}</span>', short, heading
    )


def _league_columns(standings: Standings) -> list[tuple[str, Figure]]:
    """As league tables are printed, and narrow enough for a phone."""
    stage = standings.stage
    on_points, first = stage.schedule.terms.on_points, stage.measures[0].key
    columns = {
        "matches_played": (pgettext("matches played, in one letter", "P"), _("Matches played")),
        "matches_won": (pgettext("won, in one letter", "W"), _("Won")),
        "matches_drawn": (pgettext("drawn, in one letter", "D"), _("Drawn")),
        "matches_lost": (pgettext("lost, in one letter", "L"), _("Lost")),
        "scored" if on_points else "won": (
            pgettext("for, in short", "F"),
            _("Points for") if on_points else _("Games for"),
        ),
        "against" if on_points else "lost": (
            pgettext("against, in short", "A"),
            _("Points against") if on_points else _("Games against"),
        ),
    }
    shown = ("match-points", "lot", *["wins"] * (not on_points))
    others = {
        each.key: each.heading for each in stage.measures if not each.among_level and each.key not in shown
    }
    points = _short_on_a_phone(_("Pts"), _("Match points"))
    return [
        *((key, Figure(_short_on_a_phone(*words), key, "")) for key, words in columns.items()),
        *(
            (key, Figure(heading, key, "deciding" if key == first else "wide"))
            for key, heading in others.items()
        ),
        ("match_points", Figure(points, "match_points", "deciding" if first == "match-points" else "")),
    ]


def _columns(standings: Standings) -> list[tuple[str, Figure]]:
    if standings.stage.format.takes_squads:
        return [
            ("won", Figure(_("Games for"), "won", "wide")),
            ("lost", Figure(_("Games against"), "lost", "wide")),
        ]
    measures = [each for each in standings.stage.measures if not each.among_level and each.key in MEASURES]
    deciding = {each.key: each.heading for each in measures if each.key != "lot"}
    records = [row.record for row in standings.rows]
    drawn = any(record.draws for record in records)
    useful = {
        "drawn": drawn,
        "awarded": standings.has_awards,
        "scored": standings.has_awards,
        "won": drawn or "wins" not in deciding,
        "sat_out": any(record.sit_outs for record in records),
        "loners": standings.event.rules.variant.has_partners,
    }
    if any(row.is_from_a_card for row in standings.rows):
        on_the_cards = {
            "played": any(each.played for each in records),
            "loners": any(row.loners_are_known for row in standings.rows),
        }
        useful |= dict.fromkeys(("won", "lost", "against"), False) | on_the_cards
    headings = deciding | {
        key: _(heading) for key, heading in COUNTS.items() if key not in deciding and useful.get(key, True)
    }
    by_reach = standings.stage.measures[0] is REACHED
    leading = [
        key
        for key in headings
        if key in deciding or key == ("won" if by_reach else "played" if standings.games else "loners")
    ]
    on_a_phone = leading[: 2 if standings.stage.entry_size == 1 else 1]
    first = None if by_reach else next(iter(deciding), None)
    return [
        (key, Figure(heading, key, "deciding" if key == first else "" if key in on_a_phone else "wide"))
        for key, heading in headings.items()
    ]


def _record(row: Row, standings: Standings, has_page: bool) -> dict[str, Any]:
    record = row.record
    return {
        "row": row,
        "rank": row.rank,
        "shown_rank": "–" if not standings.has_results else f"{row.rank}=" if row.shared else row.rank,
        "leads": row.rank == 1 and standings.has_results and row.reach_key in ("", "champion"),
        "name": _("{name} (left)").format(name=row.name) if row.left else row.name,
        "alphabetical": alphabetical(row.name),
        "points": row.points,
        "played": record.played or (None if row.is_from_a_card else 0),
        "won": record.wins + record.bye_wins,
        "drawn": record.draws,
        "lost": record.losses,
        "awarded": record.awarded,
        "scored": record.scored,
        "against": record.against,
        "sat_out": record.sit_outs,
        "page": reverse("team_fixtures", args=[standings.event.slug, record.entry]) if has_page else "",
        **row.match_figures,
        **row.values,
        **dict.fromkeys(("high-game", "points-per-game") if row.is_from_a_card and not record.played else ()),
        "loners": record.loners if row.loners_are_known else None,
    }
