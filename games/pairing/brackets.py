"""The shape of a knockout, and who stands where in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.words import _, gettext_noop

NOBODY = 0
"""An empty place. A place that isn't settled yet is None."""

Feed = tuple[str, int | str]
"""Where a side comes from: ("seed", 3), ("winner", slot key) or ("loser", slot key)."""


@dataclass(frozen=True)
class Title:
    """The name of a round, which is translated when it is shown."""

    template: str
    number: int = 0

    def __str__(self) -> str:
        return _(self.template).format(number=self.number)


FINAL = Title(gettext_noop("Final"))
SECOND_FINAL = Title(gettext_noop("Second final"))


@dataclass(frozen=True)
class Slot:
    """A match in the bracket. Whoever loses it gets at least as far as round `floor`.

    A `decider` is played only if the second side won the slot that feeds it.
    """

    key: str
    section: str
    named: Title
    round: int
    floor: int
    feeds: tuple[Feed, Feed]
    decider: bool = False

    @property
    def title(self) -> str:
        return str(self.named)


@dataclass(frozen=True)
class Result:
    """`winner` is None while the match is on, and NOBODY if neither side came."""

    entries: tuple[int, ...]
    winner: int | None


@dataclass(frozen=True)
class Tie:
    slot: Slot
    entries: tuple[int | None, int | None]
    winner: int | None
    loser: int | None

    @property
    def is_match(self) -> bool:
        """Both sides are known, and real."""
        return all(self.entries)


def depth(entries: int) -> int:
    return max(1, (entries - 1).bit_length())


def seed_order(entries: int) -> list[int]:
    """Seeds from the top of the draw down, placed so that the best meet last: 1, 8, 4, 5, 2, 7, 3, 6."""
    order = [1]
    for _level in range(depth(entries)):
        order = [seed for kept in order for seed in (kept, 2 * len(order) + 1 - kept)]
    return order


def column(
    key: str, section: str, title: Title, number: int, floor: int, feeds: Sequence[Feed]
) -> list[Slot]:
    """One round of one section, its feeds taken two by two."""
    pairs = zip(feeds[::2], feeds[1::2], strict=True)
    return [Slot(f"{key}.{at}", section, title, number, floor, each) for at, each in enumerate(pairs, 1)]


def winners(slots: Sequence[Slot]) -> list[Feed]:
    return [("winner", slot.key) for slot in slots]


def losers(slots: Sequence[Slot]) -> list[Feed]:
    return [("loser", slot.key) for slot in slots]


def resolve(slots: Sequence[Slot], seeded: Sequence[int], results: Mapping[str, Result]) -> list[Tie]:
    """A result counts only between the sides that belong in its slot.

    Slots come after their feeds.
    """
    ties: dict[str, Tie] = {}

    def arriving(feed: Feed) -> int | None:
        kind, source = feed
        if isinstance(source, int):
            return seeded[source - 1] if source <= len(seeded) else NOBODY
        return ties[source].winner if kind == "winner" else ties[source].loser

    for slot in slots:
        first, second = map(arriving, slot.feeds)
        if slot.decider:
            before = ties[str(slot.feeds[0][1])]
            if before.winner is not None and not (before.is_match and before.winner == before.entries[1]):
                first = second = NOBODY
        result = results.get(slot.key)
        winner = loser = None
        if NOBODY in (first, second):
            winner, loser = second if first == NOBODY else first, NOBODY
        elif result and result.entries == (first, second) and result.winner is not None:
            winner = result.winner
            loser = winner and (second if winner == first else first)
        ties[slot.key] = Tie(slot, (first, second), winner, loser)
    return list(ties.values())


_REACH_WORDS = {
    "in": gettext_noop("Still in"),
    "champion": gettext_noop("Champion"),
    "runner-up": gettext_noop("Runner-up"),
    "third": gettext_noop("Third"),
    "consolation": gettext_noop("Won the consolation"),
    "fourth": gettext_noop("Fourth"),
    "out": gettext_noop("Out: {round}"),
}


@dataclass(frozen=True)
class Reach:
    """How far an entry got. More is further. `key` is for programs, and `words` for people."""

    distance: int
    key: str
    last_round: Title

    @property
    def words(self) -> str:
        return _(_REACH_WORDS[self.key]).format(round=str(self.last_round).lower())


def reaches(ties: Sequence[Tie]) -> dict[int, Reach]:
    """An entry's last tie says how far it got: lost, still to be played, or won with none to follow."""
    found = {}
    for tie in ties:
        slot = tie.slot
        for entry in filter(None, tie.entries):
            if tie.winner is None:
                beyond, key = 1, "in"
            elif tie.winner == entry:
                beyond, key = 2, slot.section if slot.section in ("third", "consolation") else "champion"
            elif slot.section == "third":
                beyond, key = 0, "fourth"
            else:
                beyond, key = 0, "runner-up" if slot.named in (FINAL, SECOND_FINAL) else "out"
            found[entry] = Reach(3 * slot.floor + beyond, key, slot.named)
    return found


def series_winner(game_winners: Sequence[int | None], best_of: int) -> tuple[int | None, int]:
    """The winner of a match if it has one, and how many games it takes so far, the one to play included."""
    for played, winner in enumerate(game_winners, 1):
        if not winner or 2 * game_winners[:played].count(winner) > best_of:
            return winner, played
    return None, len(game_winners) + 1
