"""Find a sheet's row of headings, and what each of them means."""

import re
from itertools import count

from league.files.absences import is_an_absence
from league.files.bare_lists import name_columns
from league.files.cell_contents import ROWS_SAMPLED, are_scores, by_column, cell_at, mostly
from league.files.date_texts import looks_like_a_day, month_in, week_in
from league.files.dates import bare_days
from league.files.grids import Grid, NumberedRow
from league.files.kinds import CARDS, GAMES, ROSTER, TOTALS, Kind
from league.files.labels import TITLE, label_of
from league.files.night_headings import nights_with_more
from league.files.score_columns import NAMES, is_a_night, is_a_score_column, without_worked_out
from league.names import alphabetical

MOST_ROWS_ABOVE_HEADINGS = 30
OCCASION = re.compile(r"(?:game |club )?night|day|session|when|played(?: on)?|wk|month|noche|dia|sesion|mes")
PARTNER = re.compile(r"partner|companer[oa]")
# Fewer numbers than this, counting from 1, could be a player's scores.
NUMBERS_THAT_ARE_HEADINGS = 4
KINDS_OF_SCORE = 4


def find_headings(grid: Grid, kind: Kind) -> tuple[int, list[str]]:
    """The index and columns of the row that reads most like this kind's headings, or else of the widest."""
    first = grid.lines[:MOST_ROWS_ABOVE_HEADINGS]
    read = [_meanings(cells, kind) for _number, cells in first]

    def merit(found: tuple[int, list[str]]) -> tuple[bool, int, int]:
        fits = kind.is_met_by(columns := found[1])
        return fits, len(set(columns) - {""}), 0 if fits else len(columns)

    at, columns = max(enumerate(_settled(each, kind) for each in read), key=merit)
    if kind in (TOTALS, CARDS, ROSTER) and not kind.is_met_by(columns):
        named = [(row, _with_names(grid, row, kind, each)) for row, each in enumerate(read) if any(each)]
        at, columns = max([(at, columns), *(each for each in named if kind.is_met_by(each[1]))], key=merit)
    if kind in (TOTALS, CARDS, GAMES):
        columns = _with_occasion(columns, grid.lines[at : at + ROWS_SAMPLED], kind)
    if kind is not TOTALS:
        return at, columns
    lines = grid.lines[at : at + ROWS_SAMPLED]
    return at, without_worked_out(_with_partners(_with_months(columns, lines), lines), lines)


def _with_months(columns: list[str], lines: list[NumberedRow]) -> list[str]:
    """Beside nights, “Oct” and “Nov” are subtotals. Over a few numbers again and again, they are dues."""
    if set(NAMES).isdisjoint(columns) or any(map(is_a_night, columns)):
        return columns
    held = by_column(lines[1:])
    months = [at for at, heading in enumerate(lines[0][1]) if not columns[at] and month_in(heading)]
    cells = [cell for at in months for cell in held[at]]
    if not are_scores(cells) or len(set(cells)) < min(len(cells), KINDS_OF_SCORE):
        return columns
    return [f"day{months.index(at) + 1}" if at in months else column for at, column in enumerate(columns)]


def _with_partners(columns: list[str], lines: list[NumberedRow]) -> list[str]:
    """A row is a pair's if it names a partner who has no row of their own."""
    beside = [at for at, heading in enumerate(lines[0][1]) if PARTNER.fullmatch(alphabetical(heading))]
    if not beside or "name" not in columns or {"last", "round", "player1", "player2"}.intersection(columns):
        return columns
    held, first = by_column(lines[1:]), columns.index("name")
    names, partners = held[first], held[beside[0]]
    if 2 * len(partners) <= len(names) or set(map(alphabetical, names)) & set(map(alphabetical, partners)):
        return columns
    return [{first: "player1", beside[0]: "player2"}.get(*each) for each in enumerate(columns)]


def _with_occasion(columns: list[str], lines: list[NumberedRow], kind: Kind) -> list[str]:
    """“Night” or “Day” tells nights apart if it holds dates or weeks, and not if it says “Tuesday”."""
    if {"date", "week"}.intersection(columns) or any(map(is_a_night, columns)):
        return columns
    for at, heading in enumerate(lines[0][1]):
        if not cell_at(columns, at) and OCCASION.fullmatch(alphabetical(heading)):
            cells = by_column(lines[1:])[at]
            if mostly(cells, lambda cell: looks_like_a_day(cell) or month_in(cell)):
                return [*columns[:at], "date", *columns[at + 1 :]]
            are_weeks = alphabetical(heading) in ("night", "noche", "wk") and mostly(cells, str.isdecimal)
            if kind is TOTALS and "total" in columns and (are_weeks or mostly(cells, week_in)):
                return [*columns[:at], "week", *columns[at + 1 :]]
    return columns


def _meanings(cells: list[str], kind: Kind) -> list[str]:
    """“Players, 12” is a head count, though each cell would pass for a heading."""
    label, *rest = filter(None, cells)
    if rest and rest[0] != "1" and all(map(str.isdecimal, rest)) and label_of(label).is_sure:
        return [""] * len(cells)
    columns = list(map(kind.column_for, cells))
    if kind is not TOTALS:
        return columns
    nights = nights_with_more(cells)
    nights |= dict.fromkeys(bare_days(cells, are_headings=not set(NAMES).isdisjoint(columns)), "day")
    if columns[0] == "week" and cells[1:3] == ["1", "2"]:
        nights |= {at: f"week{cell}" for at, cell in enumerate(cells) if cell == str(at)}
    return [nights.get(at, column) for at, column in enumerate(columns)]


def _with_names(grid: Grid, at: int, kind: Kind, read: list[str]) -> list[str]:
    """A row's columns if the first that holds names is Name, whatever stands over it."""
    cells, below = grid.lines[at][1], grid.lines[at + 1 : at + ROWS_SAMPLED]
    held, names = by_column(below), name_columns(below)
    first = min(names, default=len(cells))
    if any(cell_at(cells, each) for each in names if each != first):
        names = {first: "name"}
    if first >= len(cells) or set(read) & set(NAMES):
        return []
    columns = _settled([names.get(each, column) for each, column in enumerate(read)], kind)
    is_a_corner = not cells[first] or bool(TITLE.search(cells[first]) or read[first])
    if kind is not TOTALS:
        return columns if is_a_corner and not read[first] and len(set(columns) - {""}) > len(names) else []
    scored = [each for each, column in enumerate(columns) if is_a_score_column(column)]
    if not any(are_scores(held[each]) for each in scored) or min(scored) < first:
        return []
    if not all(cells[each].isdecimal() for each in scored):
        return columns
    is_counting = [cells[each] for each in scored] == [str(number) for number in range(1, len(scored) + 1)]
    has_words = any(
        cell[:1].isalpha() and not is_an_absence(cell) and are_scores(held[each])
        for each, cell in enumerate(cells)
    )
    return (
        columns
        if is_counting and (is_a_corner or has_words or len(scored) >= NUMBERS_THAT_ARE_HEADINGS)
        else []
    )


def _if_wanted(column: str, before: list[str], columns: list[str]) -> str:
    plain = column.removesuffix("?")
    rivals = {"name", "first", "last"} if plain in ("name", "first", "last") else {plain}
    return plain if rivals.isdisjoint(columns) and column not in before else ""


def _settled(columns: list[str], kind: Kind) -> list[str]:
    """What a heading means can depend on the others. A second phone number or date is passed over."""
    columns = [
        _if_wanted(column, columns[:at], columns) if column.endswith("?") else column
        for at, column in enumerate(columns)
    ]
    if "side_a" in columns:
        columns = ["" if column.startswith("member_") else column for column in columns]
    spare = ("contact", "email", "phone", "date", "week")
    columns = [
        "" if column in spare and column in columns[:at] else column for at, column in enumerate(columns)
    ]
    if {"name", "first", "last", "title", "player1"}.isdisjoint(columns):
        # Any row of scores would pass for numbered headings.
        columns = [re.sub(r"^(?:game\d+|day)$", "", column) for column in columns]
    scores = ["score_a", "score_b", "score_c"] if columns.count("scores") > 1 else ["scores"]
    if "score_a" in columns or "score_b" in columns:
        scores = [] if "score_a" in columns else ["score_a"]
    turns = {"scores": iter(scores), "day": (f"day{number}" for number in count(1))}
    instead = {"week": "" if "round" in columns else "round", "game0": ""}
    if kind is TOTALS or (kind in (GAMES, CARDS) and "round" in columns):
        del instead["week"]
    if "member_b1" not in columns:
        instead["member_a2"] = "member_b1"
    return [next(turns[column], "") if column in turns else instead.get(column, column) for column in columns]
