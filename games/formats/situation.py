"""What a format is told."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.rules import Scores, Variant
from games.seating import Chart, Wishes


@dataclass(frozen=True)
class Options:
    """The organizer's choices within a format. Each format names those that it heeds."""

    leftovers: str = "sit-out"
    """Or "small", for a table of another size; or "six", where two left over join a table of four."""
    winners_stay: bool = False
    head_table: bool = True
    redraw: bool = False
    cycles: int = 1
    groups: int = 1
    best_of: int = 1
    third_place: bool = False
    second_final: bool = True


@dataclass(frozen=True)
class Results:
    """The last round's `scores` and `winners` by table, and the standings after it.

    `forfeited` are the entries on either side of a forfeit, in any round of the stage.
    """

    scores: tuple[Scores, ...] = ()
    winners: tuple[int | None, ...] = ()
    order: tuple[int, ...] = ()
    half_wins: Mapping[int, int] = field(default_factory=dict)
    forfeited: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Situation:
    """Rounds are numbered within the stage."""

    variant: Variant
    entries: tuple[int, ...]
    """In seeded order, with those who have left."""
    left: frozenset[int] = frozenset()
    rounds: int | None = None
    """None for the usual number."""
    seed: int = 0
    history: Chart = ()
    options: Options = field(default_factory=Options)
    wishes: Wishes = field(default_factory=Wishes)
    skips: Mapping[int, frozenset[int]] = field(default_factory=dict)
    printed: Chart = ()
    """The earlier plan, if the new one is to differ from it as little as possible."""
    earlier_partners: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """How often two were partners on other nights."""
    results: Results | None = field(default_factory=Results)
    """None while some are missing."""

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(entry for entry in self.entries if entry not in self.left)
