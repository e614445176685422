"""Know the tables that Upcard writes only for reading, by their headings in any of its languages."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import override

from games.formats import FORMATS
from games.ranking import MEASURES
from league.files.grids import Grid
from league.names import name_key


def is_an_own_table(grid: Grid) -> bool:
    """Standings are one too, even where they would import."""
    return _in_any_language(grid, standings_too=True)


def is_only_for_reading(grid: Grid) -> bool:
    return _in_any_language(grid, standings_too=False)


def in_standings(grid: Grid) -> dict[str, tuple[float, float]]:
    """Each place and its points, by the name's key. Empty unless these are one table's standings."""
    (_number, headings), *lines = grid.lines
    for code, _name in settings.LANGUAGES:
        with override(code), suppress(ValueError, IndexError):
            if headings[:2] == [_("Rank"), _("Name")]:
                at = headings.index(_("Points"))
                return {name_key(cells[1]): (float(cells[0]), float(cells[at])) for _number, cells in lines}
    return {}


def _in_any_language(grid: Grid, *, standings_too: bool) -> bool:
    headings = grid.lines[0][1]
    for code, _name in settings.LANGUAGES if len(headings) > 2 else ():
        with override(code):
            if any(
                headings[: len(first)] == first and headings[-1].startswith(last)
                for *first, last in _tables()
            ):
                return True
            if _are_standings(headings) and (standings_too or not _are_totals(grid)):
                return True
    return False


def _tables() -> list[list[str]]:
    """Each has its first headings, and its last."""
    place = [_("Round"), _("Table"), _("Game")]
    return [
        [*place, _("Side {letter}").format(letter="A"), _("Score {letter}").format(letter="A"), _("Note")],
        [*place, _("Hand"), _("Dealer"), _("Maker"), _("Points {letter}").format(letter="")],
        [_("Round"), _("Name"), _("Table"), _("Planned")],
        [_("Rank"), _("Team"), _("Total"), _("Members")],
        [_("Rank"), _("Name"), _("Rating"), _("Give or take"), _("Games")],
        [_("Rank"), _("Name"), _("Dropped")],
        [_("Name"), _("Round"), _("Points"), _("Reason")],
        [_("Name"), _("Meets"), _("As partners"), _("As opponents")],
        [_("Name"), _("Played"), _("Won"), _("Drawn"), _("Lost"), _("Against")],
        [_("Prize"), _("Winner"), _("Amount"), _("Note")],
        [_("When"), _("Who"), _("What happened"), _("Undone")],
        [_("Date"), _("Event"), _("Season"), _("Finished"), _("Published")],
        [_("Date"), _("Event"), _("Rank"), _("Played"), _("Against")],
        [_("Hands"), _("What happened"), _("Times"), _("Out of")],
    ]


def _are_standings(headings: Sequence[str]) -> bool:
    is_in_groups = headings[0] in {str(each.group_heading) for each in FORMATS.values()}
    rank, name, first, *_rest = [*headings[is_in_groups:], ""]
    measures = {_("Matches played"), *(each.heading for each in MEASURES.values())}
    return (rank, name) == (_("Rank"), _("Name")) and first in measures


def _are_totals(grid: Grid) -> bool:
    """Whether standings say no more than their points do, in whole and half points."""
    (_number, headings), *lines = grid.lines
    if _("Points") not in headings:
        return False
    rank, total = headings.index(_("Rank")), headings.index(_("Points"))
    is_by_points = total == 2 and {_("Why"), _("Reached")}.isdisjoint(headings)
    try:
        rows = [(float(cells[rank]), float(cells[total].replace(",", "."))) for _number, cells in lines]
    except (ValueError, IndexError):
        return True  # Someone has typed in it, so it is their sheet.
    ordered = sorted(points for _place, points in rows)
    return all(
        (2 * points).is_integer() and (is_by_points or place == 1 + len(rows) - bisect_right(ordered, points))
        for place, points in rows
    )
