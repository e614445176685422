"""What is found in a file that is to be imported."""

import datetime
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from games import seating
from games.refusal import Refusal
from league.files.leagues.matches import MatchRow
from league.files.leagues.squads import ListedSquad
from league.files.left_out import LeftOut, warnings_besides
from league.files.matching import Doubt, Matching, Stranger
from league.files.nights import Night, Side
from league.files.readings import Reading
from league.files.rosters import Listed
from league.files.sheets import Layout
from league.files.stated import Stated
from league.models import Event, LogEntry, Partnership, Verb
from league.reports.transfer.night_differences import Changes
from league.reports.transfer.night_results import NightResults
from league.reports.transfer.stored_nights import StoredNight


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
class FileNight:
    """A night in a file, and what becomes of it. `name` and `date` are those that it gets if it is added.

    `told_date` is what the file or the organizer said, if anything.
    """

    night: Night
    name: str
    date: datetime.date
    told_date: datetime.date | None
    results: NightResults
    stored: StoredNight | None = None
    changes: Changes = field(default_factory=Changes)
    last_change: LogEntry | None = None
    """To the stored night's results, where they differ."""
    prizes: list[str] = field(default_factory=list)
    """Those that would change hands, in words."""
    other_date: datetime.date | None = None
    """One to which the stored night could move, to be where the file has it."""
    is_moved: bool = False
    is_added: bool = False
    is_updated: bool = False

    @property
    def is_changed(self) -> bool:
        return bool(self.changes.differences)

    @property
    def is_scored_here(self) -> bool:
        """The stored results were last changed by a person, and not by a file."""
        return bool(self.last_change and self.last_change.verb != Verb.UPDATED_FROM_A_FILE)

    @property
    def title(self) -> str:
        """As the club knows it."""
        name, date = (
            (self.stored.event.name, self.stored.event.date) if self.stored else (self.name, self.date)
        )
        return _("“{name}” of {date}").format(name=name, date=date)


@dataclass
class Preview:
    """It has `people`, nights, `matches`, `squads`, an `export` or a `chart`; or else a `refusal`.

    All its nights are `compared` with the club's. `nights` and `dates` are of those that are to be added.
    """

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
    compared: list[FileNight] = field(default_factory=list)
    deleted: list[FileNight] = field(default_factory=list)
    """Nights that were deleted on the site, and are left out."""
    original: Event | None = None
    """The club's event that its export or its matches are a copy of."""
    newest_event: int = 0
    """The id of the club's, as this was worked out."""
    strangers: list[Stranger] = field(default_factory=list)
    matches: list[MatchRow] = field(default_factory=list)
    squads: list[ListedSquad] = field(default_factory=list)
    filled: list[ListedSquad] = field(default_factory=list)
    """Teams that the club has, with no players yet."""
    stated: Stated = field(default_factory=Stated)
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
        self.strangers += players.strangers
        self.explained |= players.explained
        return players.meant

    @property
    def other_warnings(self) -> list[str]:
        return warnings_besides(self.left_out, self.warnings)

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.key not in self.reading.same]

    @property
    def added(self) -> list[FileNight]:
        return [each for each in self.compared if each.is_added]

    @property
    def updated(self) -> list[FileNight]:
        return [each for each in self.compared if each.is_updated]

    @property
    def moved(self) -> list[FileNight]:
        return [each for each in self.compared if each.is_moved]

    @property
    def changed(self) -> list[FileNight]:
        return [each for each in self.compared if each.is_changed]

    @property
    def left_as_they_are(self) -> list[FileNight]:
        """Those that differ, and whose changes are not taken."""
        return [each for each in self.changed if not (each.is_updated or each.is_added)]

    @property
    def is_a_repeat(self) -> bool:
        """The club has every night in it."""
        return bool(self.original or (self.compared and all(each.stored for each in self.compared)))

    @property
    def does_nothing(self) -> bool:
        return self.is_a_repeat and not (self.reading.again or self.updated or self.moved)

    @property
    def changes_key(self) -> str:
        """The same for the same differences, in any language."""
        changes = [(each.stored and each.stored.event.pk, each.changes.differences) for each in self.changed]
        return hashlib.sha256(repr(changes).encode()).hexdigest()[:16] if changes else ""

    @property
    def has_unseen_changes(self) -> bool:
        return bool(self.changed) and self.reading.changes_seen not in (None, self.changes_key)

    @property
    def games(self) -> int:
        return sum(len(played.tables) for night in self.nights for played in night.rounds)

    @property
    def cards(self) -> int:
        return sum(len(night.cards) for night in self.nights)
