"""A list that is typed or pasted into a box."""

from league.files.grids import read_grids
from league.files.kinds import PARTNERSHIPS, ROSTER
from league.files.rosters import SUBHEADING, read_roster
from league.files.sheets import lay_out
from league.names import tidy
from league.who.reading import STATUS, without_remarks

OVER_NAMES = ("name", "name?", "first", "title", "members")


def pasted_lines(text: str, *, of_pairs: bool = False) -> list[str]:
    """Cells copied with their headings are read as a file is. Of others, only what can be a name is kept."""
    lines = [line for line in text.splitlines() if tidy(line)]
    if len(lines) > 1 and (under_headings := _under_headings(lines, of_pairs)):
        return under_headings
    rows = [cells for line in lines if (cells := _cells(line))]
    if rows and any(kind.column_for(rows[0][0]) in OVER_NAMES for kind in (ROSTER, PARTNERSHIPS)):
        del rows[0]
    found = [(" & " if of_pairs else " ").join(cells) for cells in rows]
    return [line for line in found if not SUBHEADING.fullmatch(line)]


def _under_headings(lines: list[str], of_pairs: bool) -> list[str]:
    if "\t" not in lines[0] + lines[1] and "," not in lines[0]:
        return []
    grids = read_grids("\n".join(lines).encode("utf-8-sig"), [])
    layout = lay_out(grids, [ROSTER, PARTNERSHIPS] if of_pairs else [ROSTER])
    widest = max(len(cells) for _number, cells in layout.grid.lines)
    if not layout.fits or layout.at < 0 or not 1 < len(layout.columns) >= widest:
        return []
    return [": ".join(filter(None, [each.title, " & ".join(each.names)])) for each in read_roster(layout, [])]


def _cells(line: str) -> list[str]:
    """Two are a first name and a surname or, among pairs, two players."""
    cells = [cell for each in line.split("\t") if (cell := without_remarks(each))]
    if len(cells) > 1:
        cells = [cell for cell in cells if any(map(str.isalpha, cell))]
    return [cell for at, cell in enumerate(cells) if not (at and STATUS.fullmatch(cell))]
