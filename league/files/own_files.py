"""Take a file that Upcard wrote as it asks to be taken, or say that it is only for reading."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.formats import FORMATS
from games.ranking import measures_named
from games.refusal import Refusal
from games.rules.wording import headline
from league.files.games import read_games
from league.files.grids import Grid
from league.files.kinds import GAMES, MATCHES, RESULTS
from league.files.night_tables import places_and_points
from league.files.nights import Night
from league.files.own_tables import in_standings, is_an_own_table, is_only_for_reading
from league.files.problems import Ambiguous, Problems
from league.files.readings import Reading
from league.files.sheets import lay_out
from league.files.stated import Stated, take_stated
from league.names import name_key
from league.who.pairs import pair_key


def as_stated(grids: list[Grid], reading: Reading, warnings: list[str]) -> tuple[list[Grid], Reading, Stated]:
    """The sheets to choose from, and how to read them. Any other file comes back as it is."""
    if {kind.key for kind in (*RESULTS, MATCHES)}.isdisjoint(reading.kinds):
        return grids, reading, Stated()
    named = [grid for grid in grids if name_key(grid.name) == name_key(reading.sheet)]
    # An export's standings and hands stand beside the sheet that they come from, which is its second.
    is_an_export = len(grids) in (2, 3) and all(map(is_an_own_table, grids[::2]))
    chosen = named or (grids[1:2] if is_an_export and not reading.sheet else grids)
    if len(chosen) > 1:
        return grids, reading, Stated()
    grid, stated = take_stated(chosen[0], reading.typed_rules)
    own = replace(
        reading,
        kinds=[MATCHES.key] if stated.schedule else reading.kinds,
        rules=stated.rules or reading.rules,
        rank_by=reading.rank_by or stated.rank_by,
        partnerships=reading.partnerships or stated.partnerships,
    )
    is_for_reading = stated.only_for_reading or is_only_for_reading(chosen[0])
    if is_for_reading and not (is_an_export and _gives_the_standings(grid, grids[0], own)):
        question = _(
            "Upcard writes a file like this only for reading: importing it may give other places and points. "
            "To move an event, import the JSON file from its Share page."
        )
        reading.answer_to(Ambiguous(question, "only_for_reading", {"import": _("Import it all the same")}))
    if stated.rules and stated.rules != reading.rules:
        words = _("Row {row}: the file gives its own rules, and they are used: {rules}.")
        warnings.append(words.format(row=grid.lines[0][0], rules=headline(stated.rules)))
    return [grid], own, stated


def _gives_the_standings(games: Grid, standings: Grid, reading: Reading) -> bool:
    """Whether a workbook's games come to the places and points in its own first sheet."""
    usual = FORMATS["round-robin" if reading.partnerships else "mixer"].rank_by
    try:
        rows = lay_out([games], [GAMES]).rows([])
        night = read_games(rows, reading.rules, partnerships=reading.partnerships)
        measures = measures_named(reading.rank_by or usual)
    except Refusal:
        return False
    return places_and_points(night, reading.rules, measures) == in_standings(standings)


def add_stated(nights: Sequence[Night], stated: Stated) -> None:
    if stated.bonuses and len(nights) > 1:
        words = _("Row {row}: a file with bonuses or penalties can hold only one night. Split it up.")
        raise Problems([words.format(row=stated.bonuses[0].row)])
    for night in nights:
        key_of = pair_key if night.of_partnerships or night.cards else name_key
        night.bonuses, night.is_swiss = stated.bonuses_for(night.names, key_of), stated.swiss
