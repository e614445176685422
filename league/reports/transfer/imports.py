"""What importing a file would do. Nothing is stored."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games import seating
from games.refusal import Refusal
from games.seating.tables import renamed
from league.files.exports import not_an_export, outline_as_games, read_json
from league.files.grids import read_grids
from league.files.kinds import CHART, GAMES, KINDS, MATCHES, PARTNERSHIPS, ROSTER, SQUADS
from league.files.leagues.squads import read_squads
from league.files.matching import Typed, by_key
from league.files.own_charts import is_bare_numbers, read_own_chart, rows_of_bare_numbers
from league.files.own_files import add_stated, as_stated
from league.files.problems import Problems
from league.files.readings import Reading
from league.files.results import read_nights, read_sheets
from league.files.rosters import read_roster
from league.files.season_sheets import is_a_season
from league.files.sheets import Layout
from league.models import Club
from league.names import checked_name, name_key
from league.reports.play.planning import StageProgress
from league.reports.play.rounds import entry_names
from league.reports.transfer.import_copies import original_of_export
from league.reports.transfer.import_layouts import find_layouts
from league.reports.transfer.import_leagues import read_league
from league.reports.transfer.import_names import (
    match_names,
    match_nights,
    match_partnerships,
    match_roster,
)
from league.reports.transfer.import_nights import (
    as_the_club_has_it,
    compare_nights,
    find_stored_nights,
    free_name,
    with_the_season,
)
from league.reports.transfer.import_preview import Preview
from league.reports.transfer.import_squads import match_squads
from league.reports.transfer.lost_names import (
    Lost,
    borne_out,
    lost_names_in,
    put_in_their_place,
    without_erased_names,
)
from league.reports.transfer.stored_rows import refuse_if_newer
from league.reports.who.lists import member_names


def preview(club: Club, content: bytes, reading: Reading) -> Preview:
    """Today is the club's, in a command or a job too."""
    with timezone.override(club.zone):
        return _preview(club, content, reading)


def _preview(club: Club, content: bytes, reading: Reading) -> Preview:
    """A sheet is read once more where the nights that the club has of it show how it is meant."""
    found, lost = Preview(with_the_season(club, reading)), None
    try:
        for is_last in (False, True):
            found.newest_event = club.events.aggregate(last=Max("pk"))["last"] or 0
            _read(found, club, content)
            if not found.nights:
                break
            meant, lost, is_as_read = _match(found, club, lost)
            if is_as_read or is_last:
                found.reading = meant
                _compare(found, club, lost)
                break
            found = Preview(meant)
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
    grids, found.reading, found.stated = as_stated(grids, reading, found.warnings)
    reading, kinds = found.reading, [KINDS[key] for key in found.reading.kinds]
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
        read_league(found, club, layout)
        return _name_the_copy(found, club)
    if found.is_every_sheet:
        found.nights = read_sheets(sheets, reading, found.warnings)
    else:
        found.nights = read_nights(layout, reading, found.warnings)
    add_stated(found.nights, found.stated)
    return None


def _is_a_sheet(found: Preview) -> bool:
    """It has a place for many nights, though only one may be filled in."""
    has_columns = found.layout and is_a_season(found.layout)
    return bool(found.nights[1:] or found.is_every_sheet or has_columns or found.nights[0].is_dated_by_week)


def _match(found: Preview, club: Club, lost: Lost | None) -> tuple[Reading, Lost, bool]:
    """Gives how the file is meant, which of its names are lost ones, and whether it was read like that."""
    tried = lost_names_in(club, found.nights) if lost is None else lost
    put_in_their_place(found.nights, tried)
    match_nights(found, club)
    find_stored_nights(found, club, is_a_sheet=_is_a_sheet(found))
    meant = as_the_club_has_it(found, is_a_sheet=_is_a_sheet(found))
    lost = borne_out(club, tried, found, asks=_is_a_sheet(found)) if lost is None else lost
    return meant, lost, (meant.week_1, lost) == (found.reading.week_1, tried)


def _compare(found: Preview, club: Club, lost: Lost) -> None:
    is_a_sheet, layout = _is_a_sheet(found), found.layout
    assert layout
    compare_nights(found, club)
    found.warnings += {each.name: each.warning for each in sorted(lost, key=lambda each: -each.row)}.values()
    if ahead := [each for each in found.added if is_a_sheet and each.date > club.today()]:
        words = (
            _("Row {row}: the night of {date} is still to come. If that is wrong, give the date of week 1.")
            if ahead[0].night.is_dated_by_week and found.reading.week_1
            else _(
                "Row {row}: the night of {date} is still to come. If the year is wrong, give the first date."
            )
        )
        found.warnings.append(words.format(row=layout.grid.lines[max(layout.at, 0)][0], date=ahead[0].date))
    leaving = [each.stored.event.pk for each in found.moved if each.stored]
    for name in dict.fromkeys(each.name for each in found.added):
        refuse_duplicates(club, name, [each.date for each in found.added if each.name == name], leaving)


def _name_the_copy(found: Preview, club: Club) -> None:
    """A name that is taken is no reason to refuse an event that the club has, as another would double it."""
    if found.reading.again:
        found.reading = replace(found.reading, name=free_name(club, found.reading.name, found.dates[0]))
    elif not found.original:
        refuse_duplicates(club, found.reading.name, found.dates)


def refuse_duplicates(
    club: Club, name: str, dates: Sequence[datetime.date], leaving: Sequence[int] = ()
) -> None:
    for other in club.events.filter(date__in=dates).exclude(pk__in=leaving):
        if name_key(other.name) != name_key(name):
            continue
        if not other.stages.filter(Q(rounds__isnull=False) | Q(cards__set_aside=False)).exists():
            raise Refusal(
                "duplicate",
                "“{name}” of {date} is already here, with no scores. "
                "Delete it in its settings, or give this one another name.",
                field="name",
                name=name,
                date=other.date,
            )
        raise Refusal(
            "duplicate",
            "“{name}” of {date} is already here. If this is another event, give it another name or date.",
            field="name",
            name=name,
            date=other.date,
        )


def _read_export(found: Preview, club: Club, export: dict[str, Any]) -> None:
    try:
        refuse_if_newer(export["format"])
        found.dates = [found.reading.date or datetime.date.fromisoformat(export["date"])]
        found.original = original_of_export(club, export, found.reading.date)
        export = without_erased_names(club, export, found)
        members = [each for each in export["players"] if not each.get("stray")]
        names = by_key(Typed(checked_name(each["name"]), 1) for each in members)
        found.export = export | {"name": checked_name(export["name"])}
    except Refusal:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise not_an_export() from None
    meant = match_names(found, club, names)
    for each in members:
        each["name"] = meant[name_key(each["name"])]
    _name_the_copy(found, club)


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
