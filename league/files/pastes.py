"""A list that is typed or pasted into a box."""

from league.files.grids import read_grids
from league.files.kinds import PARTNERSHIPS, ROSTER
from league.files.rosters import read_roster
from league.files.sheets import lay_out
from league.names import tidy
from league.who.reading import STATUS, without_remarks

ONE_HEADING = ("name", "first", "title", "members")


def pasted_lines(text: str, *, of_pairs: bool = False) -> list[str]:
    """Cells copied with their headings are read as a file is. Of others, only what can be a name is kept."""
    lines = [line for line in text.splitlines() if tidy(line)]
    if len(lines) > 1 and (under_headings := _under_headings(lines, of_pairs)):
        return under_headings
    found = [line for each in lines if (line := _of_cells(each, of_pairs))]
    is_headed = found and any(kind.column_for(found[0]) in ONE_HEADING for kind in (ROSTER, PARTNERSHIPS))
    return found[1:] if is_headed else found


def _under_headings(lines: list[str], of_pairs: bool) -> list[str]:
    if "\t" not in lines[0] + lines[1] and "," not in lines[0]:
        return []
    grids = read_grids("\n".join(lines).encode("utf-8-sig"), [])
    layout = lay_out(grids, [ROSTER, PARTNERSHIPS])
    if not layout.fits or layout.at < 0 or len(layout.columns) < 2:
        return []
    return [": ".join(filter(None, [each.title, " & ".join(each.names)])) for each in read_roster(layout, [])]


def _of_cells(line: str, of_pairs: bool) -> str:
    """Two cells are a first name and a surname or, among pairs, two players."""
    cells = [cell for each in line.split("\t") if (cell := without_remarks(each))]
    if len(cells) > 1:
        cells = [cell for cell in cells if any(map(str.isalpha, cell))]
        cells = [cell for at, cell in enumerate(cells) if not (at and STATUS.fullmatch(cell))]
    return (" & " if of_pairs else " ").join(cells)
