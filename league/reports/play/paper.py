"""What goes on paper: tally cards, the wall chart and the tables' signs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil

from games.formats import RoundsFormat, Situation
from games.formats.mixer import USUAL_ROUNDS
from games.rules import Rules
from games.rules.families import family_of
from games.rules.leftovers import rules_for
from games.seating import Chart
from games.seating.tables import named
from league.files.charts import chart_from_json
from league.models import Stage
from league.names import alphabetical
from league.reports.play.itineraries import Stop, itineraries, stops_in
from league.reports.play.planning import StageProgress, on_numbered_cards
from league.reports.play.rounds import entry_names

MOST_BOXES = 20

# In letters of a partner's name, on the narrower of Letter and A4: all the wall chart's rounds, and the
# least and the most that one round takes. A longer word than that is broken.
WALL_WIDTH, NARROWEST_ROUND, WIDEST_ROUND = 78, 6, 24

Games = list[tuple[Rules, list[int]]]
"""Each kind of game, with the rounds in which it is played."""


@dataclass(frozen=True)
class Card:
    """A round whose seats aren't known yet has no stop, and is filled in by hand.

    `other_games` are those at a table for leftover players.
    """

    entry: int
    name: str
    rounds: list[tuple[int, Stop | None]]
    other_games: Games
    number: int | None = None


def _rules_at_tables(stage_progress: StageProgress) -> dict[int, dict[int, Rules]]:
    """By table and round. Empty where partners are fixed, as every table then plays the event's game."""
    stage, found = stage_progress.stage, defaultdict[int, dict[int, Rules]](dict)
    if stage.format.partners_change:
        main, chart = stage.event.rules, (*stage_progress.situation.history, *stage_progress.upcoming)
        for number, each in enumerate(chart, stage.rounds_before + 1):
            for at, table in enumerate(each.tables, 1):
                found[at][number] = rules_for(len(table), main)
    return found


def _by_rules(rounds: Iterable[tuple[int, Rules]]) -> Games:
    found = defaultdict(list)
    for number, rules in rounds:
        found[rules].append(number)
    return list(found.items())


def games_to_come(stage_progress: StageProgress) -> dict[int, Games]:
    """By table: what is played there from the current round on, as far as is known."""
    return {
        table: _by_rules(each for each in rounds.items() if each[0] >= stage_progress.next_number - 1)
        for table, rounds in _rules_at_tables(stage_progress).items()
    }


def cards(stage_progress: StageProgress) -> list[Card]:
    stage, situation = stage_progress.stage, stage_progress.situation
    if stage_progress.obstacle and not stage_progress.played:
        return []
    names = entry_names(stage.event)
    stops = itineraries(stage_progress, names)
    last = (
        stage.rounds_before + (stage.format.needs(situation).rounds or USUAL_ROUNDS)
        if stage.format.eliminates or not stage.format.seats_people
        else stage_progress.last_number
    )
    held = {entry.pk: entry.number for entry in stage.field()} if stage.has_numbers else {}
    numbers = range(stage.rounds_before + 1, last + 1)
    here = sorted(situation.present, key=lambda entry: alphabetical(names[entry]))
    main, at_tables = stage.event.rules, _rules_at_tables(stage_progress)

    def card(entry: int) -> Card:
        seated = [(stop.round, stop.table) for stop in stops[entry].values() if stop.table]
        games = _by_rules((number, at_tables[table].get(number, main)) for number, table in seated)
        rounds = [(number, stops[entry].get(number)) for number in numbers]
        return Card(entry, names[entry], rounds, [game for game in games if game[0] != main], held.get(entry))

    return [card(entry) for entry in here]


def can_number(stage: Stage) -> bool:
    """Where results decide the seats, a number tells nothing."""
    return not stage.format.seats_by_results and stage.number == 1 and not stage.current_round()


def numbered_chart(stage: Stage, count: int) -> Chart:
    """The seats of cards 1 to `count`. Empty where the hall seats itself."""
    if not isinstance(stage.format, RoundsFormat):
        return ()
    numbers = tuple(range(1, count + 1))
    if named(printed := chart_from_json(stage.numbered_plan)) == set(numbers) and stage.length in (
        None,
        len(printed),
    ):
        return printed
    asked = Situation(
        stage.event.rules.variant, numbers, rounds=stage.length, seed=stage.seed, options=stage.options
    )
    stage.format.check(asked)
    return stage.format.plan(asked)


def nameless_cards(stage: Stage, count: int, chart: Chart | None) -> list[Card]:
    """Without a `chart` they have no numbers either."""
    numbers = range(1, count + 1)
    stops = stops_in(chart or (), {number: f"#{number}" for number in numbers}, 1)
    rounds = range(1, (len(chart or ()) or stage.length or USUAL_ROUNDS) + 1)
    return [
        Card(0, "", [(at, stops[number].get(at)) for at in rounds], [], None if chart is None else number)
        for number in numbers
    ]


def wall_sheets(whole: Sequence[Card]) -> list[list[Card]]:
    """The wall chart cut into runs of rounds, each as many as fit across a page."""
    if not whole or not (count := len(whole[0].rounds)):
        return []
    partners = {stop.partners for card in whole for _number, stop in card.rounds if stop}
    longest = max((len(word) for name in partners for word in name.split()), default=0)
    fit = WALL_WIDTH // min(max(longest + 1, NARROWEST_ROUND), WIDEST_ROUND)
    each = ceil(count / ceil(count / fit))
    return [
        [replace(card, rounds=card.rounds[first : first + each]) for card in whole]
        for first in range(0, count, each)
    ]


def changed_cards(stage_progress: StageProgress) -> list[int]:
    """The entries whose printed card is wrong, or lacks a round, in the rounds to come."""
    stage = stage_progress.stage
    if (
        not ((stage.printed_plan or stage.numbered_plan) and stage_progress.upcoming)
        or stage_progress.follows_results
    ):
        return []
    printed = chart_from_json(stage.printed_plan) or on_numbered_cards(stage, stage.field())
    if len(printed) < len(stage.plan):
        return list(stage_progress.situation.present)
    return list(stage_progress.moved_by(stage.chart, printed))


def numbers_that_hold(stage_progress: StageProgress) -> list[int]:
    """Of the cards printed without names, once some of them don't."""
    stage = stage_progress.stage
    if stage.printed_plan or not (stage.numbered_plan and (changed := changed_cards(stage_progress))):
        return []
    here = set(stage_progress.situation.present) - set(changed)
    return sorted(entry.number for entry in stage.field() if entry.number and entry.pk in here)


def boxes(rules: Rules) -> range:
    """One for each hand. A game to a target gets as many as a long one takes."""
    to_the_target = rules.target and family_of(rules).hands_to(rules.target, rules.variant)
    return range(1, min(filter(None, [rules.deals, to_the_target, MOST_BOXES])) + 1)
