"""A list that is typed or pasted into a box."""

from collections.abc import Container

from games.refusal import Refusal
from league.files.error_cells import refuse_errors_among
from league.files.grids import read_grids
from league.files.kinds import PARTNERSHIPS, ROSTER
from league.files.labels import SUBHEADING
from league.files.rosters import read_roster
from league.files.sheets import lay_out
from league.names import tidy
from league.who.reading import PARTICLE, STATUS, without_remarks

OVER_NAMES = ("name", "name?", "first", "title", "members")
MOST_LINES, MOST_CHARACTERS = 10_000, 500_000


def refuse_if_too_long(text: str) -> None:
    """Before it is read, which takes time. A list has fewer entries than this, but headings and notes too."""
    if len(text) > MOST_CHARACTERS or sum(bool(line.strip()) for line in text.splitlines()) > MOST_LINES:
        raise Refusal(
            "long_paste",
            "A pasted list takes up to {lines:,} lines and {characters:,} characters. "
            "Paste a part at a time.",
            field="names",
            lines=MOST_LINES,
            characters=MOST_CHARACTERS,
        )


def pasted_lines(text: str, *, of_pairs: bool = False, members: Container[str] = ()) -> list[str]:
    """Cells copied with their headings are read as a file is. Of others, only what can be a name is kept."""
    refuse_if_too_long(text)
    lines = [line for line in text.splitlines() if tidy(line)]
    if len(lines) > 1 and (under_headings := _under_headings(lines, of_pairs, members)):
        return under_headings
    rows = [cells for line in lines if (cells := _cells(line, members))]
    if rows and any(kind.column_for(rows[0][0]) in OVER_NAMES for kind in (ROSTER, PARTNERSHIPS)):
        del rows[0]
    are_whole = 2 * sum(" " in cells[0] for cells in rows) > max(2, len(rows))
    found = [" & ".join(cells) if of_pairs else _one_player(cells, are_whole) for cells in rows]
    refuse_errors_among(" ".join(found))
    return [line for line in found if not SUBHEADING.fullmatch(line)]


def _under_headings(lines: list[str], of_pairs: bool, members: Container[str]) -> list[str]:
    if "\t" not in lines[0] + lines[1] and "," not in lines[0]:
        return []
    grids = read_grids("\n".join(lines).encode("utf-8-sig"), [])
    layout = lay_out(grids, [ROSTER, PARTNERSHIPS] if of_pairs else [ROSTER])
    widest = max(len(cells) for _number, cells in layout.grid.lines)
    if not layout.fits or layout.at < 0 or not 1 < len(layout.columns) >= widest:
        return []
    return [
        ": ".join(filter(None, [each.title, " & ".join(each.names)]))
        for each in read_roster(layout, [], members)
    ]


def _cells(line: str, members: Container[str]) -> list[str]:
    """Those that can be names. After Johnny, Cash is one."""
    cells = [cell for each in line.split("\t") if (cell := without_remarks(each, members=members))]
    if len(cells) > 1:
        cells = [cell for cell in cells if any(map(str.isalpha, cell))]
    is_a_surname = len(cells) > 1 and " " not in cells[0] and cells[1] == "Cash"
    return [cell for at, cell in enumerate(cells) if at <= is_a_surname or not STATUS.fullmatch(cell)]


def _one_player(cells: list[str], are_whole: bool) -> str:
    """A first name and a surname, or a whole name and a note, or two whole names that came together."""
    first, *rest = cells
    if rest and all(" " in cell and cell.istitle() and not PARTICLE.match(cell) for cell in cells):
        return " & ".join(cells)
    is_whole = " " in first and (are_whole or (bool(rest) and rest[0].islower() and not first.islower()))
    return first if is_whole else " ".join(cells)
