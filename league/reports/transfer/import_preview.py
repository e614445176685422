"""What is found in a file that is to be imported."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from games import seating
from games.refusal import Refusal
from league.files.leagues.matches import MatchRow
from league.files.leagues.squads import ListedSquad
from league.files.left_out import LeftOut, warnings_besides
from league.files.matching import Doubt, Matching
from league.files.nights import Night, Side
from league.files.readings import Reading
from league.files.rosters import Listed
from league.files.sheets import Layout
from league.models import Partnership


@dataclass(frozen=True)
class DoubtfulSide:
    """It may be the people with these `names`, or a title. One that `is_stored` is a title in the club."""

    key: str
    row: int
    written: str
    names: Sequence[str]
    is_stored: bool
    is_taken_for_people: bool

    @property
    def warning(self) -> str:
        words = _(
            "Row {row}: {pair} is taken for a team's name. If it is people, link it under Partnerships."
        )
        return words.format(row=self.row, pair=self.written)


@dataclass
class Preview:
    """It has `people`, `nights`, `matches`, `squads`, an `export` or a `chart`; or else a `refusal`."""

    reading: Reading
    layout: Layout | None = None
    sheets: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    people: list[Listed] = field(default_factory=list)
    nights: list[Night] = field(default_factory=list)
    export: dict[str, Any] | None = None
    chart: seating.Chart = ()
    dates: list[datetime.date] = field(default_factory=list)
    new_names: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    refusal: Refusal | None = None
    is_every_sheet: bool = False
    are_columns_chosen: bool = False
    repeats: list[str] = field(default_factory=list)
    """Which of its nights the club seems to have."""
    matches: list[MatchRow] = field(default_factory=list)
    squads: list[ListedSquad] = field(default_factory=list)
    teams: dict[str, Side] = field(default_factory=dict)
    """Who each side of its matches is."""
    new_titles: list[str] = field(default_factory=list)
    doubtful_sides: list[DoubtfulSide] = field(default_factory=list)
    links: dict[Partnership, Sequence[str]] = field(default_factory=dict)
    """Pairs that the club has as a title alone, with the players whom the file shows them to be."""
    explained: dict[str, str] = field(default_factory=dict)
    """Names in the file, with the player whom the organizer says that each means."""

    def note(self, players: Matching) -> dict[str, str]:
        """Gives each key's name as it will be stored."""
        self.doubts += players.doubts
        self.warnings += players.warnings
        self.new_names += players.new_names
        self.explained |= players.explained
        return players.meant

    @property
    def other_warnings(self) -> list[str]:
        return warnings_besides(self.left_out, self.warnings)

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.key not in self.reading.same]

    @property
    def games(self) -> int:
        return sum(len(played.tables) for night in self.nights for played in night.rounds)

    @property
    def cards(self) -> int:
        return sum(len(night.cards) for night in self.nights)
