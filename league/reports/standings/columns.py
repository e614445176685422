"""The one set of columns of a table of standings. Page, print, download and command all show these."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.ranking import MEASURES, Measure
from games.ranking.matches import Figure
from league.reports.standings.rows import Row, Standings

DECIDING, ON_A_PHONE, WIDE = "deciding", "", "wide"


@dataclass(frozen=True)
class Column:
    """A `value` is None where it isn't known. `short` is the heading on a phone, if it has another there."""

    key: str
    heading: str
    value: Callable[[Row], Figure | None]
    short: str = ""
    weight: str = WIDE
    measure: Measure = MEASURES["points"]

    def shown(self, value: Figure | None) -> str:
        return "–" if value is None else self.measure.shown(value)


def titled_tables(standings: Standings) -> list[tuple[Standings, list[tuple[str, list[Row]]]]]:
    """The stage and any league before it, each with its groups and their titles. A lone table has none."""
    untitled = [_("Play-offs"), _("The league's table")] if standings.league else [""]
    return [
        (table, [(title or usual, rows) for title, rows in table.groups])
        for table, usual in zip(standings.with_the_league, untitled, strict=True)
    ]


def columns(table: Standings) -> list[Column]:
    if table.stage.format.has_league_table:
        return _of_a_league(table)
    if table.stage.format.takes_squads:
        return [_of_a_measure(MEASURES["wins"]), _games_lost()]
    deciding = [_of_a_measure(each) for each in table.measures if each.has_a_column]
    ranked_by = {each.key for each in deciding}
    found = [*deciding, *(each for each in _counts(table, ranked_by) if each.key not in ranked_by)]
    has_a_bracket = table.stage.format.eliminates
    beside = "won" if has_a_bracket else "played" if table.games else "loners"
    leading = [each.key for each in found if each.key in (*ranked_by, beside)]
    weights = dict.fromkeys(leading[: 2 if table.stage.entry_size == 1 else 1], ON_A_PHONE)
    weights |= {each.key: DECIDING for each in deciding[:1] if not has_a_bracket}
    return [replace(each, weight=weights.get(each.key, WIDE)) for each in found]


def _of_a_measure(measure: Measure) -> Column:
    def value(row: Row) -> Figure | None:
        if (row.is_from_a_card or measure.key == "loners") and not measure.is_told(row.record):
            return 0 if measure.key == "points" else None
        return row.values[measure.key] if measure.key in row.values else _by_itself(measure, row)

    return Column(measure.key, measure.heading, value, measure=measure)


def _by_itself(measure: Measure, row: Row) -> Figure | None:
    """For a measure that this row wasn't ranked by."""
    return None if measure.key == "opponents-wins" else measure.compute(row.record, {})


def _games_lost() -> Column:
    return Column("lost", _("Games lost"), lambda row: row.record.losses)


def _counts(table: Standings, ranked_by: set[str]) -> list[Column]:
    """Those that tell something of this table."""
    records = [row.record for row in table.rows]
    on_cards, has_draws = any(row.is_from_a_card for row in table.rows), any(each.draws for each in records)
    has_points = not table.has_results or any(map(MEASURES["points"].is_told, records)) or on_cards
    has_loners = any(each.knows_loners for each in records) or not on_cards
    wanted = [
        (_of_a_measure(MEASURES["points"]), has_points),
        (
            Column("played", _("Played"), lambda row: row.record.played or (None if on_cards else 0)),
            not on_cards or any(each.played for each in records),
        ),
        (
            Column("won", _("Won"), lambda row: row.record.wins + row.record.bye_wins),
            not on_cards and (has_draws or "wins" not in ranked_by),
        ),
        (Column("drawn", _("Drawn"), lambda row: row.record.draws), has_draws),
        (Column("lost", _("Lost"), lambda row: row.record.losses), not on_cards),
        (Column("awarded", _("Awarded"), lambda row: row.record.awarded), table.has_awards),
        (Column("scored", _("Scored"), lambda row: row.record.scored), table.has_awards),
        (Column("against", _("Against"), lambda row: row.record.against), has_points and not on_cards),
        (_of_a_measure(MEASURES["loners"]), has_loners and table.event.rules.variant.has_partners),
        (
            Column("sat_out", _("Sat out"), lambda row: row.record.sit_outs),
            any(each.sit_outs for each in records),
        ),
    ]
    return [column for column, is_wanted in wanted if is_wanted]


def _of_a_league(table: Standings) -> list[Column]:
    """As league tables are printed, and narrow enough for a phone."""

    def matches(key: str, heading: str, short: str) -> Column:
        return Column(key, heading, lambda row: int(row.match_figures[key]), short)

    short_for, short_against = pgettext("for, in short", "F"), pgettext("against, in short", "A")
    found = [
        matches("matches_played", _("Matches played"), pgettext("matches played, in one letter", "P")),
        matches("matches_won", _("Matches won"), pgettext("won, in one letter", "W")),
        matches("matches_drawn", _("Matches drawn"), pgettext("drawn, in one letter", "D")),
        matches("matches_lost", _("Matches lost"), pgettext("lost, in one letter", "L")),
        Column("scored", _("Points for"), lambda row: row.record.scored, short_for)
        if table.stage.terms.on_points
        else replace(_of_a_measure(MEASURES["wins"]), short=short_for),
        Column("against", _("Points against"), lambda row: row.record.against, short_against)
        if table.stage.terms.on_points
        else replace(_games_lost(), short=short_against),
    ]
    keys = {"match-points", *(each.key for each in found)}
    found += [_of_a_measure(each) for each in table.measures if each.has_a_column and each.key not in keys]
    adjusted = Counter[int]()
    for _name, each in table.adjustments:
        adjusted[each.entry_id] += each.points * each.in_league_points
    if any(adjusted.values()):
        found.append(
            Column(
                "adjusted",
                _("Bonus or penalty"),
                lambda row: adjusted[row.record.entry],
                measure=MEASURES["difference"],
            )
        )
    found.append(replace(_of_a_measure(MEASURES["match-points"]), short=_("Pts")))
    first = table.measures[0].key
    return [
        replace(each, weight=DECIDING if each.key == first else ON_A_PHONE if each.short else WIDE)
        for each in found
    ]


def deciding_figure(table: Standings, row: Row) -> str:
    """For a table with room for one: how far the entry got, or its first measure."""
    first = next((each for each in table.measures if each.has_a_column), None)
    return row.reach or (first.shown(row.values[first.key]) if first and first.key in row.values else "")


def deciding_heading(table: Standings) -> str:
    shown = (each for each in table.measures if each.has_a_column or each.key == "reached")
    return next((each.heading for each in shown), "")
