"""Find the titles, subheadings, totals and notes among the rows of a list or a sheet of games."""

import re
from collections.abc import Sequence

from league.files.cell_contents import by_column, cell_at
from league.files.error_cells import is_an_error
from league.files.grids import NumberedRow
from league.files.kinds import PARTNERSHIPS, ROSTER, SQUADS, Kind
from league.files.labels import GROUP, SUBHEADING, TITLE, label_of
from league.files.left_out import LeftOut, Why, is_a_ruled_line, row_left_out

FIGURE = re.compile(r"[\d.,%\s-]*")


def remarks_among(
    lines: list[NumberedRow], kind: Kind, columns: Sequence[str], headings: list[str]
) -> list[LeftOut]:
    found = {}
    for line in lines:
        if line[1] == headings:
            found[line[0]] = row_left_out(line, Why.REPEATED)
        elif is_a_ruled_line(line[1]):
            found[line[0]] = row_left_out(line, Why.UNUSED)
        elif _is_a_summary(line[1], kind, columns):
            found[line[0]] = row_left_out(line, Why.SUMMARY if line[1][1:] else Why.REMARK)
        elif not any(cell_at(line[1], at) for at, column in enumerate(columns) if column) and columns[1:]:
            found[line[0]] = row_left_out(line, Why.UNUSED)
    rest = [line for line in lines if line[0] not in found]
    if min(map(len, kind.needs)) > 1:
        return [*found.values(), *_at_the_foot(rest)]
    return [*found.values(), *_in_a_list(rest, kind, has_headings=bool(headings))]


def _is_a_summary(cells: list[str], kind: Kind, columns: Sequence[str]) -> bool:
    """Its only words are a label, or it has one in place of a round or a date and lacks what a row needs."""
    words = [at for at, cell in enumerate(cells) if not (FIGURE.fullmatch(cell) or is_an_error(cell))]
    if not words or not (label := label_of(cells[words[0]])).is_whole:
        return False
    column = cell_at(columns, words[0])
    if label.is_sure and not words[1:] and (column or not any(cells[: words[0]])):
        return True
    filled = [column for column, cell in zip(columns, cells, strict=False) if cell]
    return column in ("round", "date", "week") and not kind.is_met_by(filled)


def _at_the_foot(lines: list[NumberedRow]) -> list[LeftOut]:
    """Words in the first cell alone, or sums with no label."""
    found = []
    while len(lines) > 1:
        last = (line := lines.pop())[1]
        if len(last) == 1 and (" " in last[0] or last[0].startswith("#")):
            found.append(row_left_out(line, Why.REMARK, may_hold_results=True))
        elif not last[0] and _are_sums(last, lines):
            found.append(row_left_out(line, Why.SUMMARY))
        else:
            break
    return found


def _are_sums(cells: list[str], lines: list[NumberedRow]) -> bool:
    held = by_column(lines)
    return all(
        cell in ("", str(sum(int(each) for each in held[at] if each.isdecimal() and len(each) < 9)))
        for at, cell in enumerate(cells)
    )


def _in_a_list(lines: list[NumberedRow], kind: Kind, *, has_headings: bool) -> list[LeftOut]:
    """A roster without headings may begin with a title, and any may end with a note. Either may be a name."""
    found = []
    for end in (-1,) if has_headings else (0, -1):
        while kind is ROSTER and len(lines) > 1 and _is_a_title(lines[end][1]):
            found.append(row_left_out(lines.pop(end), Why.REMARK, may_hold_results=True))
    is_mixed_case = 2 * sum(cells[0].isupper() for _number, cells in lines) <= len(lines)
    has_more_cells = 2 * sum(len(cells) > 1 for _number, cells in lines) > len(lines)

    def is_a_subheading(text: str) -> bool:
        if kind is not ROSTER:
            return kind in (PARTNERSHIPS, SQUADS) and bool(GROUP.fullmatch(text))
        stands_out = is_mixed_case and has_more_cells and text.isupper() and len(text) > 3 and " " not in text
        return stands_out or bool(SUBHEADING.fullmatch(text))

    return found + [
        row_left_out(line, Why.SUBHEADING, may_hold_results=True)
        for line in lines
        if not any(line[1][:-1]) and is_a_subheading(line[1][-1])
    ]


def _is_a_title(cells: list[str]) -> bool:
    return len(cells) == 1 and bool(TITLE.search(cells[0])) and " & " not in cells[0]
