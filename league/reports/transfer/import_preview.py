"""What is found in a file that is to be imported."""

import datetime
from dataclasses import dataclass, field
from typing import Any

from games import seating
from games.refusal import Refusal
from league.files.leagues.matches import MatchRow
from league.files.leagues.squads import ListedSquad
from league.files.nights import Night
from league.files.readings import Reading
from league.files.rosters import Listed
from league.files.sheets import Layout
from league.names import name_key


@dataclass(frozen=True)
class Doubt:
    """`name` may be the same person as `other`. Both are the same where a roster lists a name twice."""

    row: int
    name: str
    other: str

    @property
    def key(self) -> str:
        return f"{self.row}:{name_key(self.name)}" if self.name == self.other else name_key(self.name)

    @property
    def apart(self) -> str:
        """The name that it gets as another person."""
        return f"{self.name} ({self.row})" if self.name == self.other else self.name


@dataclass
class Preview:
    """It has `people`, `nights`, `matches`, `squads`, an `export` or a `chart`; or else a `refusal`."""

    reading: Reading
    layout: Layout | None = None
    sheets: list[str] = field(default_factory=list)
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

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.key not in self.reading.same]

    @property
    def games(self) -> int:
        return sum(len(played.tables) for night in self.nights for played in night.rounds)

    @property
    def cards(self) -> int:
        return sum(len(night.cards) for night in self.nights)
