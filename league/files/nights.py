"""A night's results, as read from a file."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.refusal import Refusal
from games.rules import PRESETS, Final, GameState, Hand, Rules
from games.rules.score_cards import WrittenCard
from games.rules.scoring import dashed
from games.rules.wording import counted
from league.files.problems import Problems
from league.files.rows import Row
from league.files.stated import Bonus

Result = list[Hand] | Final
MOST_PROBLEMS_BESIDE_A_HINT = 3


class Side(NamedTuple):
    """A partnership's `title`, its members' `names`, or both. `name` is what the club will call it."""

    title: str
    names: Sequence[str] = ()
    name: str = ""


@dataclass
class NightRound:
    """Entries are named by key. A table is its entries clockwise, and their result.

    A sit-out's points are None for the entry's own average.
    """

    tables: list[tuple[list[str], Result]] = field(default_factory=list)
    sit_outs: dict[str, int | None] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict, compare=False)
    """Each partnership whose hands are known, as this round writes it. `seated` has its players in order."""
    seated: dict[str, list[str]] = field(default_factory=dict, compare=False)


@dataclass
class Night:
    """`names` has each key's commonest spelling, and `first_rows` where it first stands."""

    names: dict[str, str] = field(default_factory=dict)
    rounds: list[NightRound] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    of_partnerships: bool = False
    date: datetime.date | None = None
    week: int | None = None
    """Its number in the season, where the file gives one."""
    is_dated_by_week: bool = False
    """Its date is counted from week 1, as the file gives it none."""
    title: str = ""
    """What the file calls it, where a column tells events apart."""
    first_rows: dict[str, int] = field(default_factory=dict, compare=False)
    cards: dict[str, WrittenCard] = field(default_factory=dict)
    """By key, in place of `rounds`, where the file doesn't tell who met whom."""
    sides: dict[str, Side] = field(default_factory=dict)
    """By key, in a night of pairs, once its names are matched with the club's."""
    bonuses: list[Bonus] = field(default_factory=list)
    """Each names its entry by key."""
    is_swiss: bool = False
    """A bye is then a win."""

    def name_from(self, spellings: Iterable[tuple[str, str, int]]) -> None:
        """Each is a key, a name as it was typed, and its row."""
        typed = list(spellings)
        for (key, name), _count in Counter((key, name) for key, name, _row in typed).most_common():
            self.names.setdefault(key, name)
        self.first_rows = {key: row for key, _name, row in reversed(typed)}


def round_of(row: Row) -> int:
    if number := row.whole_number("round"):
        return number
    raise Refusal("round", "The round is missing. Number the rounds from 1.")


def twice_in_a_round(name: str, number: int, other_row: int, this_row: int) -> Refusal:
    if other_row == this_row:
        return Refusal("twice", "{name} is in this row twice. Check the names.", name=name)
    return Refusal(
        "twice",
        "{name} is in round {number} twice, here and in row {row}. Check the names and rounds.",
        name=name,
        number=number,
        row=other_row,
    )


def whole_game(hands: list[Hand], state: GameState, rules: Rules) -> list[Hand]:
    """An unchecked game ends where its rows do."""
    if hands and not rules.checked:
        return [*hands[:-1], replace(hands[-1], last=True)]
    refuse_unless_over(state)
    return hands


def refuse_unless_over(state: GameState) -> None:
    if state.undecided:
        raise Refusal(
            "who_won",
            "Two players went out level, and the file doesn't say who won. Enter this night on the site.",
        )
    if not state.finished:
        raise Refusal(
            "unfinished",
            "After {hands}, at {score}, the game isn't over under these rules. "
            "Check the hands and the rules.",
            hands=counted(len(state.points), "hand"),
            score=dashed(state.scores),
        )


class WrongRules(Problems):
    """The file fits other rules: the `preset`, played to its target or for a number of `deals`."""

    def __init__(self, problems: list[str], preset: str, deals: int | None) -> None:
        self.preset, self.deals = preset, deals
        super().__init__(problems[:MOST_PROBLEMS_BESIDE_A_HINT])

    @property
    def rules(self) -> Rules:
        return _rules(self.preset, self.deals)

    @property
    def options(self) -> str:
        return f"--rules {self.preset}" + (
            f" --set deals={self.deals} --set target=none" if self.deals else ""
        )


def _rules(preset: str, deals: int | None) -> Rules:
    return replace(PRESETS[preset], deals=deals, target=None) if deals else PRESETS[preset]


def refusal_for(
    problems: list[str], chosen: Rules, fits: Callable[[Rules], bool], deals: int = 0
) -> Problems:
    """Name other rules if the whole file fits them.

    `deals` is the number of hands that its games seem to have.
    """

    def others() -> Iterator[tuple[str, int | None]]:
        # Too many scores fit Bid Euchre by chance.
        likely = [
            key
            for key, each in PRESETS.items()
            if each.variant == chosen.variant or not each.variant.has_bids
        ]
        for preset in sorted(likely, key=lambda key: PRESETS[key].variant != chosen.variant):
            yield from (
                (preset, count)
                for count in dict.fromkeys([None, deals or None])
                if _rules(preset, count) != chosen
            )

    better = next((other for other in others() if fits(_rules(*other))), None)
    return WrongRules(problems, *better) if better else Problems(problems)
