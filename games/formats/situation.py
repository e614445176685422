"""What a format is told."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from games.rules import Scores, Variant
from games.seating import Chart, Wishes
from games.seating.moves import COMPASS
from games.words import gettext_noop

Value = TypeVar("Value")
LARGEST_OPTION = 26


def option(
    usual: Value, label: str, choices: Mapping[Value, str] | None = None, *, is_fixed: bool = False
) -> Value:
    """The event form asks for it by this. One that `is_fixed` can't change once its stage has begun."""
    return field(default=usual, metadata={"label": label, "choices": choices, "is_fixed": is_fixed})


@dataclass(frozen=True)
class Options:
    """The organizer's choices within a format. Each format names those that it heeds."""

    leftovers: str = option(
        "sit-out",
        gettext_noop("Players left over"),
        {
            "sit-out": gettext_noop("Sit out, in turn"),
            "small": gettext_noop("Play two- or three-hand"),
            "six": gettext_noop("The same, but two over make a table of six"),
        },
    )
    winners_stay: bool = option(
        False, gettext_noop("Winners stay and losers move down, instead of winners moving up")
    )
    head_table: bool = option(True, gettext_noop("Table 1 is the head table: its winners keep it"))
    redraw: bool = option(False, gettext_noop("Draw new partners by lot at each table"))
    cycles: int = option(
        1, gettext_noop("Everyone meets"), {1: gettext_noop("Once"), 2: gettext_noop("Twice")}
    )
    groups: int = option(1, gettext_noop("Groups"), is_fixed=True)
    best_of: int = option(
        1,
        gettext_noop("A match is"),
        {
            1: gettext_noop("One game"),
            3: gettext_noop("Best of 3"),
            5: gettext_noop("Best of 5"),
            7: gettext_noop("Best of 7"),
            9: gettext_noop("Best of 9"),
        },
        is_fixed=True,
    )
    third_place: bool = option(False, gettext_noop("Play for third place"))
    second_final: bool = option(
        True, gettext_noop("Play a second final if the unbeaten side loses the first")
    )
    consolation: bool = option(
        False, gettext_noop("Those beaten in the first round play a knockout of their own")
    )
    moves: str = option(
        COMPASS, gettext_noop("Tables that north, east, south and west move up (or, with a minus, down)")
    )
    in_pairs: bool = option(False, gettext_noop("Partners stay together, and keep one card"))
    final_best_of: int | None = option(
        None,
        gettext_noop("The final is"),
        {
            None: gettext_noop("Like the other matches"),
            3: gettext_noop("Best of 3"),
            5: gettext_noop("Best of 5"),
            7: gettext_noop("Best of 7"),
            9: gettext_noop("Best of 9"),
        },
        is_fixed=True,
    )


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
    couples: tuple[tuple[int, ...], ...] = ()
    """Those who are partners in the first round."""

    @property
    def wished_for(self) -> set[int]:
        """Everyone whose places a wish has a say in."""
        wishes = self.wishes
        return set(wishes.stay).union(*wishes.apart, wishes.group, wishes.volunteers, *self.skips.values())

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(entry for entry in self.entries if entry not in self.left)
