"""The sheets of a workbook that an import doesn't read."""

from collections.abc import Sequence

from league.files.cell_contents import ROWS_SAMPLED, are_scores, by_column
from league.files.grids import Grid
from league.files.kinds import RESULTS
from league.files.layouts import Layout, is_named_as_a_night
from league.files.left_out import LeftOut, Why
from league.files.sheets import lay_out


def sheets_left_out(grids: Sequence[Grid], read: Sequence[Layout], *, is_chosen: bool) -> list[LeftOut]:
    """Unless the one that is `read` was chosen, a sheet that may hold a night is warned of."""
    names, found = {each.grid.name for each in read}, []
    is_open = not is_chosen and read[0].kind in RESULTS
    for grid in (each for each in grids if each.name not in names):
        layout, is_a_night = lay_out([grid], RESULTS), is_named_as_a_night(grid.name)
        if layout.has_rows:
            why, is_likely = Why.OTHER_SHEET, is_a_night or layout.at < 0 or len(read) > 1
        else:
            has_scores = any(map(are_scores, by_column(grid.lines[:ROWS_SAMPLED]).values()))
            why = Why.NO_RESULTS if read[0].kind in RESULTS else Why.OTHER_SHEET
            is_likely = is_a_night and has_scores and not layout.fits
        found.append(LeftOut(grid.lines[0][0], "", why, is_open and is_likely, sheet=grid.name))
    return found + [
        LeftOut(1, "", Why.HIDDEN, is_open and is_named_as_a_night(name), sheet=name)
        for name in grids[0].hidden_sheets
    ]
