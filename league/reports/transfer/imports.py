"""What importing a file would do. Nothing is stored."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games import seating
from games.formats import FORMATS
from games.formats.situation import LARGEST_OPTION
from games.refusal import Refusal
from games.rules import Final, Rules, follow
from games.rules.leftovers import rules_for
from games.rules.wording import listed
from games.seating.tables import renamed
from league.files.exports import not_an_export, outline_as_games, read_json
from league.files.grids import read_grids
from league.files.kinds import CHART, GAMES, KINDS, MATCHES, PARTNERSHIPS, ROSTER, SQUADS
from league.files.leagues.matches import read_matches
from league.files.leagues.squads import read_squads
from league.files.matching import Typed, by_key
from league.files.nights import Night
from league.files.own_charts import is_bare_numbers, read_own_chart, rows_of_bare_numbers
from league.files.problems import Problems
from league.files.readings import Reading
from league.files.results import read_nights, read_sheets
from league.files.rosters import read_roster
from league.files.sheets import Layout
from league.models import Club
from league.names import checked_name, name_key
from league.reports.play.planning import StageProgress
from league.reports.play.rounds import entry_names
from league.reports.standings.ranking import standings
from league.reports.transfer.import_layouts import find_layouts
from league.reports.transfer.import_names import (
    match_names,
    match_nights,
    match_partnerships,
    match_roster,
    match_squads,
    match_teams,
)
from league.reports.transfer.import_preview import Preview
from league.reports.transfer.stored_rows import refuse_if_newer
from league.reports.who.lists import member_names
from league.who.pairs import pair_key


def preview(club: Club, content: bytes, reading: Reading) -> Preview:
    found = Preview(reading)
    try:
        _read(found, club, content)
    except Refusal as refusal:
        found.refusal = refusal
    return found


def _read(found: Preview, club: Club, content: bytes) -> None:
    reading, kinds = found.reading, [KINDS[key] for key in found.reading.kinds]
    outline = read_json(content, found.warnings, reading.encoding)
    if outline is not None and GAMES not in kinds:
        raise Problems([_("This is a JSON file. Use a spreadsheet, or import it as results.")])
    if outline and "stored" in outline:
        return _read_export(found, club, outline)
    grids = [outline_as_games(outline)] if outline else read_grids(content, found.warnings, reading.encoding)
    found.sheets = [grid.name for grid in grids]
    if CHART in kinds and len(grids) == 1 and is_bare_numbers(grids[0]):
        found.layout = Layout(grids[0], CHART, -1, [])
        return _read_chart(found, club, found.layout)
    sheets = find_layouts(found, club, grids, kinds)
    layout = sheets[0]
    if layout.kind is CHART:
        return _read_chart(found, club, layout)
    if layout.kind in (ROSTER, PARTNERSHIPS):
        found.people = read_roster(layout, found.warnings, member_names(club))
        return (match_roster if layout.kind is ROSTER else match_partnerships)(found, club)
    if layout.kind is SQUADS:
        found.squads = read_squads(layout, found.warnings)
        return match_squads(found, club)
    if layout.kind is MATCHES:
        return _read_matches(found, club, layout)
    if found.is_every_sheet:
        found.nights = read_sheets(sheets, reading, found.warnings)
    else:
        found.nights = read_nights(layout, reading, found.warnings)
    is_a_season = len(found.nights) > 1
    found.dates = [
        (night.date if is_a_season else reading.date or night.date) or club.today() for night in found.nights
    ]
    match_nights(found, club)
    _notice_repeats(found, club)
    if ahead := [date for date in found.dates if is_a_season and date > club.today()]:
        words = _(
            "Row {row}: the night of {date} is still to come. If the year is wrong, give the first date."
        )
        found.warnings.append(words.format(row=layout.grid.lines[max(layout.at, 0)][0], date=ahead[0]))
    return refuse_duplicates(club, reading.name, found.dates)


def _read_matches(found: Preview, club: Club, layout: Layout) -> None:
    found.matches = read_matches(layout, found.reading, found.warnings)
    words = _(
        "Row {row}: a match has at most {most} games. Give the games that each team won, not its points."
    )
    if long := [row for row in found.matches if sum(row.score or ()) > LARGEST_OPTION]:
        raise Problems([words.format(row=row.number, most=LARGEST_OPTION) for row in long])
    FORMATS["team-league"].check_variant(found.reading.rules.variant)
    found.dates = [found.matches[0].date or found.reading.date or club.today()]
    match_teams(found, club)
    refuse_duplicates(club, found.reading.name, found.dates)


def _scored(night: Night, rules: Rules) -> dict[str, int]:
    points = Counter({key: card.total for key, card in night.cards.items()})
    for keys, result in (table for each in night.rounds for table in each.tables):
        own = rules if night.of_partnerships else rules_for(len(keys), rules)
        scores = result.scores if isinstance(result, Final) else follow(result, own).scores
        points.update({key: scores[seat % len(scores)] for seat, key in enumerate(keys)})
    return {pair_key(night.names[key]): total for key, total in points.items() if total}


def _notice_repeats(found: Preview, club: Club) -> None:
    """By date, players and scores, whatever the file or the event is called."""
    nights, known = dict(zip(found.dates, found.nights, strict=True)), set()
    for event in club.events.filter(date__in=nights):
        there = {pair_key(row.name): row.record.scored for row in standings(event).rows if row.record.scored}
        if there and there == _scored(nights[event.date], found.reading.rules):
            words = _("“{name}” of {date} has the same players and scores. It may be this very night.")
            found.repeats.append(words.format(name=event.name, date=event.date))
            known.add(event.date)
    if found.reading.only_new and known and (new := [date for date in nights if date not in known]):
        words = _(
            "The club has these nights, with the same players and scores, so they are left out: {dates}."
        )
        found.warnings.append(words.format(dates=listed(sorted(known))))
        found.dates, found.nights, found.repeats = new, [nights[date] for date in new], []


def refuse_duplicates(club: Club, name: str, dates: Sequence[datetime.date]) -> None:
    for other, date in club.events.filter(date__in=dates).values_list("name", "date"):
        if name_key(other) == name_key(name):
            raise Refusal(
                "duplicate",
                "“{name}” of {date} is already here. If this is another event, give it another name or date.",
                field="name",
                name=name,
                date=date,
            )


def _read_export(found: Preview, club: Club, export: dict[str, Any]) -> None:
    try:
        refuse_if_newer(export["format"])
        found.dates = [found.reading.date or datetime.date.fromisoformat(export["date"])]
        members = [each for each in export["players"] if not each.get("stray")]
        names = by_key(Typed(checked_name(each["name"]), 1) for each in members)
        found.export = export | {"name": checked_name(export["name"])}
    except Refusal:
        raise
    except (LookupError, TypeError, ValueError, AttributeError):
        raise not_an_export() from None
    meant = match_names(found, club, names)
    for each in members:
        each["name"] = meant[name_key(each["name"])]
    refuse_duplicates(club, found.reading.name, found.dates)


def _read_chart(found: Preview, club: Club, layout: Layout) -> None:
    event = club.events.filter(slug=found.reading.event, finished=False).first()
    if event is None:
        raise Refusal(
            "event", "Choose the event that this chart is for. Enter its players first.", field="event"
        )
    stage_progress = StageProgress.of(event.stages.current())
    stage, here = stage_progress.stage, stage_progress.situation.present
    if not stage.format.partners_change or stage_progress.follows_results:
        raise Refusal("event", "A chart of your own can seat only a mixer.", field="event")
    if stage_progress.obstacle:
        raise stage_progress.obstacle
    names, variant = entry_names(event), event.rules.variant
    rows = (
        layout.rows(found.warnings)
        if layout.columns
        else rows_of_bare_numbers(layout.grid, variant.seats, variant.sides, found.reading.partners)
    )
    chart = read_own_chart(
        rows, [names[entry] for entry in here], event.rules.variant.seats, stage_progress.played + 1
    )
    seating.check(seating.Request(here, stage_progress.played + len(chart), event.rules.variant.seats))
    found.chart = renamed(chart, dict(enumerate(here, 1)))
    if len(chart[0].out) >= event.rules.variant.seats:
        words = _("Row {row}: the chart leaves {number} of the players without a seat. Is it for fewer?")
        found.warnings.append(words.format(row=rows[0].number, number=len(chart[0].out)))
