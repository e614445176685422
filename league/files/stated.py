"""What a file that Upcard wrote states beside its rows, so that it imports to the same table.

Its settings are words in one cell, and its bonuses and penalties a list of their own in three more columns.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import zip_longest
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.formats.schedule import Schedule
from games.formats.situation import LARGEST_OPTION
from games.ranking import measures_named
from games.ranking.matches import Terms
from games.refusal import Refusal
from games.rules import PRESETS, Rules, preset
from league.files.grids import Grid
from league.files.listings import Cell, Listing
from league.files.problems import Problems, noting
from league.files.rows import Row

SETTINGS, BONUS = "upcard_import", ("bonus_for", "bonus_points", "bonus_reason")
FLAGS = ("only_for_reading", "partnerships", "swiss")
OF_A_MATCH = "match."
LONGEST_REASON = 200


class Bonus(NamedTuple):
    """Below zero it is a penalty."""

    name: str
    points: int
    reason: str
    row: int = 0


@dataclass(frozen=True)
class Stated:
    """A league has a `schedule`, of which only the games and terms of a match are told."""

    rules: Rules | None = None
    rank_by: Sequence[str] = ()
    partnerships: bool = False
    swiss: bool = False
    schedule: Schedule | None = None
    only_for_reading: bool = False
    bonuses: Sequence[Bonus] = ()

    def added_to(self, listing: Listing) -> Listing:
        """Only the columns that have something to say."""
        headings, beside = list(listing.headings), list[list[Cell]]()
        if self.bonuses:
            headings += BONUS
            beside = [[each.name, each.points, each.reason] for each in self.bonuses]
        if settings := " ".join(self._words()):
            headings.append(SETTINGS)
            beside[:1] = [[*(beside[0] if beside else ()), settings]]
        empty = [None] * len(listing.headings)
        rows = [[*(own or empty), *(more or ())] for own, more in zip_longest(listing.rows, beside)]
        return Listing(listing.title, headings, [row + [None] * (len(headings) - len(row)) for row in rows])

    def _words(self) -> Iterator[str]:
        yield from (flag for flag in FLAGS if getattr(self, flag))
        values: dict[str, object] = _as_a_preset(self.rules) if self.rules else {}
        if self.rank_by:
            values["rank_by"] = ",".join(self.rank_by)
        if self.schedule:
            terms = asdict(self.schedule.terms).items() - asdict(Terms()).items()
            values |= {
                OF_A_MATCH + key: value for key, value in [("games", self.schedule.games), *sorted(terms)]
            }
        for key, value in values.items():
            yield f"{key}={('no', 'yes')[value] if isinstance(value, bool) else str(value).lower()}"

    def bonuses_for(self, keys: Collection[str], key_of: Callable[[str], str]) -> list[Bonus]:
        """Each under its name's key, which must be one of these."""
        words = _("Row {row}: {name} has a bonus or penalty, but no result. Check the name.")
        if unknown := [each for each in self.bonuses if key_of(each.name) not in keys]:
            raise Problems([words.format(row=each.row, name=each.name) for each in unknown])
        return [each._replace(name=key_of(each.name)) for each in self.bonuses]


def _as_a_preset(rules: Rules) -> dict[str, object]:
    """The nearest, and the house rules that differ from it."""
    own = rules.house_rules()
    ways = (
        {
            "rules": name,
            **{key: own[key] for key in own if key != "rules_text" and own[key] != getattr(each, key)},
        }
        for name, each in PRESETS.items()
        if each.variant == rules.variant
    )
    nearest = min(ways, key=len)
    return {**nearest}


def take_stated(grid: Grid, typed_rules: Mapping[str, str]) -> tuple[Grid, Stated]:
    """The sheet without those columns, and what they say."""
    headings = grid.lines[0][1]
    own = {at: heading for at, heading in enumerate(headings) if heading in (SETTINGS, *BONUS)}
    if not own:
        return grid, Stated()
    stated, bonuses, problems = Stated(), list[Bonus](), list[str]()
    for number, cells in grid.lines[1:]:
        row = Row(number, {heading: cells[at] for at, heading in own.items() if cells[at:]})
        with noting(problems, number):
            stated = _settings(row.text(SETTINGS), typed_rules) if row.text(SETTINGS) else stated
            if points := row.points(BONUS[1], below_zero=True):
                reason = row.text(BONUS[2])[:LONGEST_REASON] or _("as in the imported file")
                bonuses.append(Bonus(row.text(BONUS[0]), points, reason, number))
    if problems:
        raise Problems(problems)
    lines = [
        (number, [cell for at, cell in enumerate(cells) if at not in own]) for number, cells in grid.lines
    ]
    return replace(grid, lines=[line for line in lines if any(line[1])]), replace(stated, bonuses=bonuses)


def _settings(cell: str, typed_rules: Mapping[str, str]) -> Stated:
    values = dict(word.partition("=")[::2] for word in cell.split())
    flags: dict[str, Any] = {flag: values.pop(flag, None) is not None for flag in FLAGS}
    rank_by = [each.key for each in measures_named(filter(None, values.pop("rank_by", "").split(",")))]
    of_a_match = {
        key.removeprefix(OF_A_MATCH): values.pop(key) for key in [*values] if key.startswith(OF_A_MATCH)
    }
    values |= typed_rules if values else {}
    rules = preset(values.pop("rules", "four"), **values) if values else None
    return Stated(rules, rank_by, schedule=_schedule(of_a_match) if of_a_match else None, **flags)


def _schedule(typed: dict[str, str]) -> Schedule:
    usual, values = asdict(Terms()) | {"games": 1}, dict[str, Any]()
    for key, text in typed.items():
        is_a_switch = isinstance(usual.get(key), bool)
        if key not in usual or not re.fullmatch("yes|no" if is_a_switch else r"-?[0-9]{1,4}", text):
            raise _changed(f"{OF_A_MATCH}{key}={text}")
        values[key] = text == "yes" if is_a_switch else int(text)
    if not 1 <= (games := values.pop("games", 1)) <= LARGEST_OPTION:
        raise _changed(f"{OF_A_MATCH}games={games}")
    return Schedule(games=games, terms=Terms(**values))


def _changed(word: str) -> Refusal:
    return Refusal(
        "stated", "Upcard doesn't know the setting “{text}”. Download the file again.", text=word[:40]
    )
