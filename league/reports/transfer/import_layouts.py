"""Settle how a file's sheets are read, by what the organizer says now or said last time."""

from collections.abc import Sequence
from dataclasses import replace

from league.files.grids import Grid
from league.files.kinds import Kind
from league.files.layouts import Layout
from league.files.left_out import warnings_of
from league.files.other_sheets import sheets_left_out
from league.files.remembered_columns import as_last_time
from league.files.sheets import EVERY_SHEET, as_answered, lay_out, lay_out_nights
from league.models import Club, Import
from league.reports.transfer.import_preview import Preview


def find_layouts(found: Preview, club: Club, grids: Sequence[Grid], kinds: Sequence[Kind]) -> list[Layout]:
    """The sheets that are read. The first is noted as the preview's, with all that is left out of them."""
    reading = found.reading
    nights = lay_out_nights(grids, kinds, reading.sheet)
    first = nights[0] if nights else lay_out(grids, kinds, reading.sheet)
    if not nights:
        remembered = club.imports.filter(state=Import.State.DONE).exclude(layout={})
        known = as_last_time(first, kinds, remembered.values_list("layout", flat=True), reading)
        first, found.are_columns_chosen = known, known is not first
    first = as_answered(first, [first.kind] if nights else kinds, reading)
    if len(reading.columns) == len(first.columns) and list(reading.columns) != first.columns:
        first, found.are_columns_chosen = replace(first, columns=list(reading.columns)), True
    layouts = [replace(first, prefix="sheet-1-" if nights[1:] else "")]
    for number, each in enumerate(nights[1:], 2):
        is_alike = (each.mark, len(each.columns)) == (first.mark, len(first.columns))
        prefix = f"sheet-{number}-"
        layouts.append(
            replace(each, columns=first.columns, reading=reading, prefix=prefix)
            if is_alike
            else as_answered(each, [each.kind], replace(reading, columns=()), prefix)
        )
    others = sheets_left_out(grids, layouts, is_chosen=reading.sheet not in ("", EVERY_SHEET))
    found.layout, found.is_every_sheet = layouts[0], bool(nights)
    found.left_out = others + [
        replace(each, sheet=layout.grid.name if nights else "")
        for layout in layouts
        for each in layout.left_out
    ]
    found.left_out.sort(key=lambda each: not each.may_hold_results)
    found.warnings += warnings_of(others)
    return layouts
