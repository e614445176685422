"""What every format must answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb

from games.formats.schedule import Schedule
from games.formats.situation import Options, Situation
from games.pairing.brackets import NOBODY, Slot, resolve
from games.ranking import Measure, measures_named
from games.ranking.matches import Terms
from games.ranking.measures import REACHED
from games.refusal import Refusal
from games.rules import Rules, Variant
from games.rules.score_cards import WrittenCard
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
    mode: str
    """Names the classes that run, read and score a stage of it. See `league/modes.py`."""
    next_modes: tuple[str, ...] = ("rounds", "bracket")
    """Those of the stages that may follow it."""
    in_step = False
    """Everyone starts each round together, so there is one current round."""
    is_dated = False
    """Its matches are played on dates of their own, and not in one sitting."""
    eliminates = False
    """Entries go out as they lose."""
    seats_people = True
    has_league_table = False
    usual_schedule = Schedule()
    schedule_settings: tuple[str, ...] = ()
    """Those of a `Schedule` and its `Terms` that it heeds, besides the dates."""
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
    def takes_cards(self) -> bool:
        """Each entry can hand in a score card."""
        return False

    @property
    def keeps_games_of_defaulters(self) -> bool:
        """A defaulter who is a whole side takes their games out of a table, but not out of a bracket."""
        return self.partners_change or self.eliminates or not self.seats_people

    @property
    def has_match_scores(self) -> bool:
        """Two sides play all the games of a match, and it is won on their sum."""
        return self.has_league_table or self.takes_squads

    @property
    def has_a_length(self) -> bool:
        """The organizer says how many rounds it has."""
        return not (self.eliminates or self.is_dated)

    @property
    def seats_by_results(self) -> bool:
        """Who plays next, and where, is known only once results are in."""
        return self.eliminates or self.follows_results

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

    def length(self, situation: Situation) -> int | None:
        """The number of rounds, where that doesn't wait on the plan."""
        return situation.rounds or self.usual_rounds(situation)

    def has_all_started(self, rounds_started: int, is_past_the_last: bool) -> bool:
        return is_past_the_last

    def round_in_hand(self, unfinished: Sequence[int]) -> int | None:
        """Of the rounds that lack results, the one whose papers come in now. None where rounds overlap."""
        return unfinished[-1]

    def slots(self, entries: int, options: Options) -> list[Slot]:
        """The places in its bracket."""
        return []

    def measures(self, rank_by: Sequence[str]) -> list[Measure]:
        return measures_named(rank_by)

    def match_length(self, schedule: Schedule) -> int:
        """The games of a match that are all played."""
        return 1

    def terms(self, schedule: Schedule) -> Terms:
        return schedule.terms

    def match_terms(self, schedule: Schedule) -> list[str]:
        """Sentences on what a match is, and what it earns."""
        return []

    def match_title(self, round_title: str, table: int, names: Callable[[], list[str]]) -> str:
        return _("{round}, table {number}").format(round=round_title, number=table) if table else round_title

    def check_card(self, card: WrittenCard) -> None:
        if not card.scores:
            raise Refusal("games", "Type each game, so that the tables can be checked.", field="games")

    def check_sequence(self) -> None:
        """Refuse if it can't be one of several stages."""
        return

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

    mode = "rounds"
    in_step = True

    @property
    def takes_cards(self) -> bool:
        return self.partners_change

    @abstractmethod
    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        """The rounds played, then as many more as can be known."""

    @abstractmethod
    def usual_rounds(self, situation: Situation) -> int | None:
        """None where only the plan can tell."""


class BracketFormat(Format):
    """A match starts as soon as both its sides are free."""

    mode = "bracket"
    next_modes: tuple[str, ...] = ()
    eliminates = True
    allows_draws = False

    @abstractmethod
    def slots(self, entries: int, options: Options) -> list[Slot]: ...

    def length(self, situation: Situation) -> None:
        return None

    def has_all_started(self, rounds_started: int, is_past_the_last: bool) -> bool:
        return rounds_started > 0

    def round_in_hand(self, unfinished: Sequence[int]) -> None:
        return None

    def measures(self, rank_by: Sequence[str]) -> list[Measure]:
        return [REACHED, *super().measures(rank_by)]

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
