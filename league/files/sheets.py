"""The one reader: choose a file's sheet, and tell which kind it is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.rules.wording import listed
from league.files.bare_lists import columns_without_headings
from league.files.bare_totals import ROSTER_ONLY, bare_totals, unknown_headings
from league.files.cell_contents import cell_at
from league.files.dates import bare_days
from league.files.grids import Grid
from league.files.headings import find_headings
from league.files.kinds import (
    CARDS,
    CHART,
    GAMES,
    HANDS,
    MATCHES,
    PARTNERSHIPS,
    RESULTS,
    ROSTER,
    SQUADS,
    TOTALS,
    Kind,
)
from league.files.layouts import Layout as Layout
from league.files.layouts import is_named_as_a_night
from league.files.problems import Ambiguous
from league.files.readings import Reading
from league.files.stacked_headings import with_one_row_of_headings
from league.files.typed_lines import with_scores_apart
from league.files.unknown_columns import answers_about_columns, with_unknown_columns
from league.names import name_key

EVERY_SHEET = "*"
SUMMING_UP = re.compile(
    r"(?i)(?:(?:season|league|grand|overall|final) )?"
    r"(?:totals?|standings|summary|leaderboard|overall|season|totales|resumen|clasificaci[oó]n|general)"
)


def lay_out_nights(grids: Sequence[Grid], kinds: Sequence[Kind], sheet: str) -> list[Layout]:
    """The sheets of a workbook that has one for each night, if asked for or named by dates or weeks."""
    if len(grids) < 2 or sheet not in ("", EVERY_SHEET):
        return []
    fitting = [each for grid in grids if (each := _best_kind(grid, kinds)).fits and each.kind in RESULTS]
    fitting = [each for each in fitting if not SUMMING_UP.fullmatch(each.grid.name)] or fitting
    bare = bare_days([each.grid.name for each in fitting])
    dated = [each for at, each in enumerate(fitting) if at in bare or is_named_as_a_night(each.grid.name)]
    headed = [each for each in fitting if each.at >= 0] or fitting
    chosen = dated if len(dated) > 1 else headed if sheet else []
    # A sheet may be ready for a night that is still to come.
    return [each for each in chosen if each.has_rows] or chosen


def lay_out(grids: Sequence[Grid], kinds: Sequence[Kind], sheet: str = "") -> Layout:
    """The one sheet that is of one of these kinds. If none is, the nearest, which doesn't fit."""
    names = {grid.name: grid.name for grid in grids}
    chosen = [grid for grid in grids if name_key(grid.name) == name_key(sheet)] if sheet else grids
    if not chosen:
        raise Ambiguous(_("The file has no sheet called “{name}”.").format(name=sheet), "sheet", names)
    layouts = [_best_kind(grid, kinds) for grid in chosen]
    fitting = [each for each in layouts if each.fits and each.at >= 0] or [
        each for each in layouts if each.fits
    ]
    if ROSTER not in kinds:
        # Totals beside a sheet of games were worked out from it.
        fitting = [each for each in fitting if each.kind is not TOTALS] or fitting
    if len(fitting) > 1:
        ways = {each.grid.name: each.grid.name for each in fitting}
        question = _("The sheets {names} could each be meant. Say which.")
        question = question.format(names=listed([f"“{name}”" for name in ways]))
        if all(each.kind in RESULTS for each in fitting):
            ways[EVERY_SHEET] = _("Every sheet, as a night of its own")
        raise Ambiguous(question, "sheet", ways)
    return (fitting or layouts)[0]


def _best_kind(grid: Grid, kinds: Sequence[Kind]) -> Layout:
    grid = with_scores_apart(grid)
    joined = with_one_row_of_headings(grid) if TOTALS in kinds else grid
    layouts = [
        Layout(own, kind, *find_headings(own, kind))
        for kind in kinds
        for own in [joined if kind is TOTALS else grid]
    ]
    fits = {each.kind.key: each for each in layouts if each.fits}
    fitting = [each for each in fits.values() if not _gives_way(each, fits)]
    lists = [each for each in fitting if each.kind in (ROSTER, PARTNERSHIPS)]
    bare = [kind for kind in kinds if kind in (ROSTER, PARTNERSHIPS)]
    if lists and all(len(each.columns) == 1 for each in fitting) and bare_totals(grid, may_be_a_roster=True):
        # One word, such as “Players”, stands over names and numbers.
        return _as_bare_totals(grid, kinds) or _as_bare_list(grid, bare, lists[0].at)
    if fitting and fitting[0] in lists:
        return max(lists, key=lambda each: (_lists_pairs(each), each.kind is ROSTER))
    if fitting:
        return fitting[0]
    nearest = max(layouts, key=lambda each: len(set(each.columns) - {""}))
    known = set(nearest.columns) - {"", "email", "phone", "contact"}
    at = unknown_headings(grid) if len(known) < 2 else nearest.at
    if at < 0 and (totals := _as_bare_totals(grid, kinds)):
        return totals
    if len(known) < 2 and bare:
        return _as_bare_list(grid, bare, at)
    return nearest


def _as_bare_list(grid: Grid, kinds: Sequence[Kind], at: int = -1) -> Layout:
    at = at if grid.lines[at + 1 :] else -1
    kind, columns = columns_without_headings(replace(grid, lines=grid.lines[at + 1 :]), kinds)
    width = len(grid.lines[at][1]) if at >= 0 else 0
    return Layout(grid, kind, at, columns + [""] * (width - len(columns)))


def _as_bare_totals(grid: Grid, kinds: Sequence[Kind]) -> Layout | None:
    totals = TOTALS in kinds and bare_totals(grid, may_be_a_roster=ROSTER in kinds)
    return Layout(grid, TOTALS, -1, totals.columns()) if totals else None


def as_answered(layout: Layout, kinds: Sequence[Kind], reading: Reading, prefix: str = "") -> Layout:
    """Ask what the columns hold, where that is in doubt, unless the organizer has chosen the columns."""
    layout = replace(layout, reading=reading, prefix=prefix)
    if len(reading.columns) == len(layout.columns):
        return layout
    if layout.at >= 0:
        return with_unknown_columns(layout, kinds)
    if layout.kind is not TOTALS:
        return layout
    totals = bare_totals(layout.grid, may_be_a_roster=ROSTER in kinds)
    assert totals
    answers = answers_about_columns(totals.questions(prefix), reading, are_offered=not prefix)
    names, numbers = (answers.get(f"{prefix}{key}", "") for key in ("names", "numbers"))
    if numbers == ROSTER_ONLY:
        return _as_bare_list(layout.grid, [kind for kind in kinds if kind in (ROSTER, PARTNERSHIPS)])
    return replace(layout, columns=totals.columns(names, numbers))


def _gives_way(layout: Layout, fitting: dict[str, Layout]) -> bool:
    """Tally cards that name no partner are totals, and a total beside addresses is what someone paid."""
    columns = set(layout.columns)
    if layout.kind is SQUADS:
        return len(fitting) > 1 and columns.isdisjoint(("home", "captain", "player5"))
    if layout.kind is MATCHES:
        return len(fitting) > 1 and "date" not in columns and not _is_a_fixture_list(layout)
    if layout.kind is CARDS:
        return TOTALS.key in fitting and not any(
            re.match("partner|opponent|called", each) for each in columns
        )
    if layout.kind is TOTALS and (roster := fitting.get(ROSTER.key)):
        is_a_sum = not any(re.match("game|week|day|loners|round", each) for each in columns)
        has_addresses = bool({"email", "phone", "contact"}.intersection(roster.columns))
        return is_a_sum and has_addresses and "total" in map(name_key, layout.headings)
    if (
        layout.kind in (GAMES, CHART)
        and (matches := fitting.get(MATCHES.key))
        and _is_a_fixture_list(matches)
    ):
        return True
    return layout.kind is GAMES and "round" not in columns and HANDS.key in fitting


def _is_a_fixture_list(layout: Layout) -> bool:
    """It has dates or home sides, and no score yet; or both, and a league's own columns."""
    scores = [at for at, column in enumerate(layout.columns) if column.startswith("score")]
    cells = (cell_at(cells, at) for _number, cells in layout.grid.lines[layout.at + 1 :] for at in scores)
    signs = ["date" in layout.columns, not {"home", "local"}.isdisjoint(map(name_key, layout.headings))]
    if re.search(r"\d", "".join(cells)):
        return all(signs) and not {"time", "venue", "division"}.isdisjoint(layout.columns)
    return any(signs)


def _lists_pairs(layout: Layout) -> bool:
    together = (
        example
        for column, example in zip(layout.columns, layout.examples, strict=True)
        if column == "members"
    )
    return "player2" in layout.columns or any(re.search(r"&| and | y ", example) for example in together)
