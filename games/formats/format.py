"""What every format must answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb

from games.formats.situation import Options, Situation
from games.pairing.brackets import NOBODY, Slot, resolve
from games.ranking import Measure
from games.refusal import Refusal
from games.rules import Rules, Variant
from games.seating import MOST_PLAYERS, Chart, Round, Unmet
from games.words import Translated, _, gettext_noop

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Needs:
    """`games_in_a_row` is what the clock depends on."""

    rounds: int
    tables: int
    games_in_a_row: float


class Format(ABC):
    key: str
    name: Translated
    summary: Translated
    usual: Translated
    options: tuple[str, ...] = ()
    rank_by: tuple[str, ...] = ()
    partners_change = False
    bye_is_a_win = False
    allows_draws = True
    way = "rounds"
    """How a stage of it is run: in "rounds", in a "bracket", on "fixtures", as a "cup" or on "cards"."""
    takes_squads = False
    """Its entries are teams of any size, which name their pairs for each match."""
    usual_length: int | None = None
    """Its rounds unless others are asked for, where that doesn't rest on the head count."""
    is_usual = True
    """The event form shows it without being asked."""
    follows_results = False
    """Each round is planned from the results before it, instead of all at the start."""
    group_heading = Translated(gettext_noop("Group"))

    @property
    def is_dated(self) -> bool:
        """Its matches are played on dates of their own, and not in one sitting."""
        return self.way in ("fixtures", "cup")

    @abstractmethod
    def check(self, situation: Situation) -> None:
        """Refuse at once what can't be played."""

    @abstractmethod
    def needs(self, situation: Situation) -> Needs: ...

    def warnings(self, situation: Situation) -> list[str]:
        """What the organizer should know before play."""
        return []

    def groups(self, situation: Situation) -> list[tuple[int, ...]]:
        """Each group is ranked by itself."""
        return [situation.entries]

    def describe(self, options: Options, rules: Rules) -> list[str]:
        """The options that were chosen, for the Rules page."""
        return []

    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        """The rounds played, then as many more as can be known."""
        return situation.history

    def usual_rounds(self, situation: Situation) -> int | None:
        """None where only the plan can tell, or there is none."""
        return None

    def slots(self, entries: int, options: Options) -> list[Slot]:
        """The places in its bracket."""
        return []

    def unmet(self, situation: Situation, rounds: Chart) -> tuple[Unmet, ...]:
        """The organizer's wishes that these coming rounds don't keep."""
        found = []
        for entry, table in situation.wishes.stay.items():
            elsewhere = tuple(
                number
                for number, each in enumerate(rounds, len(situation.history) + 1)
                if any(entry in seats for at, seats in enumerate(each.tables, 1) if at != table)
            )
            found += [Unmet("stay", (entry,), elsewhere)] * bool(elsewhere)
        return tuple(found)

    def displaced(self, situation: Situation, seated: Round) -> list[tuple[int, int, int]]:
        """Who is `seated` elsewhere than the last results lead: each with their table and the one earned."""
        return []

    def forces_a_rematch(self, situation: Situation) -> bool:
        """The format avoids rematches, and after this history the rounds to come can't."""
        return False

    def entry_size(self, variant: Variant, options: Options | None = None) -> int:
        """The number of players that an entry seats."""
        return 1 if self.partners_change else variant.side_size

    def entry_noun(self, variant: Variant, options: Options | None = None) -> str:
        """A key of `COUNTS`."""
        if self.takes_squads:
            return "team"
        return "player" if self.entry_size(variant, options) == 1 else "partnership"

    def check_ranking(self, measures: Sequence[Measure]) -> None:
        """Refuse any that its results can't tell."""
        return

    def check_variant(self, variant: Variant) -> None:
        """Most formats are about one side meeting another."""
        if variant.sides > 2:
            raise Refusal(
                "two_sides",
                "{format} needs a game with two sides. For three-hand, choose a mixer or a round robin.",
                field="format_key",
                format=self.name,
            )

    def check_head_count(self, count: int, variant: Variant) -> None:
        self.check_variant(variant)
        if self.takes_squads:
            too_few = gettext_noop("This format needs at least {least} teams, and has {count}. Add more.")
            too_many = gettext_noop("An event takes up to {most:,} teams. Split it in two.")
        elif variant.has_partners:
            too_few = gettext_noop(
                "This format needs at least {least} partnerships, and has {count}. Add more."
            )
            too_many = gettext_noop("An event takes up to {most:,} partnerships. Split it in two.")
        else:
            too_few = gettext_noop("This format needs at least {least} players, and has {count}. Add more.")
            too_many = gettext_noop("An event takes up to {most:,} players. Split it in two.")
        if count < variant.sides:
            raise Refusal("too_few", too_few, least=variant.sides, count=count)
        if count > MOST_PLAYERS:
            raise Refusal("too_many", too_many, most=MOST_PLAYERS)


class RoundsFormat(Format):
    """Everyone starts each round together.

    A table lists entries clockwise: one a seat where partners change, otherwise one a side. An entry that
    has left may stay in the plan, and then forfeits its games.
    """

    @abstractmethod
    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        """The rounds played, then as many more as can be known."""

    @abstractmethod
    def usual_rounds(self, situation: Situation) -> int | None:
        """None where only the plan can tell."""


class BracketFormat(Format):
    """A match starts as soon as both its sides are free."""

    way = "bracket"
    allows_draws = False

    @abstractmethod
    def slots(self, entries: int, options: Options) -> list[Slot]: ...

    def describe(self, options: Options, rules: Rules) -> list[str]:
        sentences = [_("A game can't be drawn: level sides play an extra hand.")]
        if options.best_of > 1:
            sentences.append(_("A match is the best of {games} games.").format(games=options.best_of))
        if options.final_best_of not in (None, options.best_of):
            sentences.append(_("The final is the best of {games} games.").format(games=options.final_best_of))
        return sentences

    def check(self, situation: Situation) -> None:
        self.check_head_count(len(situation.entries), situation.variant)

    def needs(self, situation: Situation) -> Needs:
        slots = self.slots(len(situation.entries), situation.options)
        real = [tie.slot.round for tie in resolve(slots, situation.entries, {}) if NOBODY not in tie.entries]
        # The games that a match between even sides takes on average: 2.5 for a best of 3.
        wins = situation.options.best_of // 2 + 1
        games = sum(
            (wins + lost) * comb(wins - 1 + lost, lost) / 2 ** (wins + lost - 1) for lost in range(wins)
        )
        return Needs(len(set(real)), len(situation.entries) // 2, len(set(real)) * games)
