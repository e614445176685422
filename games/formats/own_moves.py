"""Formats in which the hall moves as it always has."""

from dataclasses import replace

from games.formats.format import Needs, Progress, RoundsFormat
from games.formats.mixer import USUAL_ROUNDS, Mixer
from games.formats.progressive import how_winners_move
from games.formats.situation import Options, Situation
from games.refusal import Refusal
from games.rules import Rules
from games.rules.wording import listed
from games.seating import MOST_ROUNDS, Chart
from games.seating.moves import (
    at_their_tables,
    filled,
    first_repeat,
    groups_round_a_table,
    moved_by_result,
    moved_by_seat,
    read_moves,
    rotated,
    starting_together,
)
from games.words import Translated, _, gettext_noop


def _here_for(situation: Situation, number: int) -> list[int]:
    return [entry for entry in situation.present if entry not in situation.skips.get(number, ())]


def by_seat(situation: Situation, moves: tuple[int, ...]) -> Chart:
    chart, stay = situation.history, situation.wishes.stay
    for number in range(len(chart) + 1, (situation.rounds or USUAL_ROUNDS) + 1):
        wanted = moved_by_seat(chart[-1], moves) if chart else []
        coming = filled(wanted, _here_for(situation, number), len(moves), chart, stay)
        chart = (*chart, coming) if chart else starting_together((coming,), situation.couples, stay)
    return chart


class FixedMoves(Mixer):
    key = "moves"
    name = Translated(gettext_noop("Fixed moves"))
    summary = Translated(gettext_noop("After each round, each seat moves on by its own number of tables."))
    options = ("moves",)
    is_usual = False

    def check(self, situation: Situation) -> None:
        super().check(situation)
        read_moves(situation.options.moves, situation.variant.seats)

    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        return by_seat(situation, read_moves(situation.options.moves, situation.variant.seats))

    def warnings(self, situation: Situation) -> list[str]:
        if situation.history or not (number := first_repeat(self.plan(situation))):
            return []
        words = _("With {players} players, these moves repeat partners in round {round}.")
        return [words.format(players=len(situation.present), round=number)]

    def describe(self, options: Options, rules: Rules) -> list[str]:
        moves = [f"{move:+}" if move else "0" for move in read_moves(options.moves, rules.variant.seats)]
        words = _("Clockwise from the first dealer, the seats move by {moves} tables, round the room.")
        return [words.format(moves=listed(moves))]


class GroupsOfFour(Mixer):
    key = "fours"
    name = Translated(gettext_noop("Groups of four"))
    summary = Translated(
        gettext_noop("Each four, in the order entered, keep one table and partner each other in turn.")
    )
    options = ()
    is_usual = False

    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        chart, size = situation.history, situation.variant.seats
        for number in range(len(chart) + 1, (situation.rounds or USUAL_ROUNDS) + 1):
            groups = groups_round_a_table(situation.entries, set(_here_for(situation, number)), size)
            coming = at_their_tables(rotated(groups, size, chart), situation.wishes.stay)
            if not chart:
                together = [
                    each for each in situation.couples if any(set(each) <= set(group) for group in groups)
                ]
                tables = (
                    starting_together((replace(coming, tables=(table,), out=()),), together)
                    for table in coming.tables
                )
                coming = replace(coming, tables=tuple(each[0].tables[0] for each in tables))
            chart = (*chart, coming)
        return chart

    def warnings(self, situation: Situation) -> list[str]:
        return []


class StayAndMove(RoundsFormat):
    key = "stay-and-move"
    name = Translated(gettext_noop("Stay and move"))
    summary = Translated(
        gettext_noop("Partners stay together. At each table one pair stays, and the other moves on.")
    )
    usual = Translated(gettext_noop("Usually {rounds} rounds, ranked by points."), rounds=USUAL_ROUNDS)
    usual_length = USUAL_ROUNDS
    rank_by = ("points",)
    is_usual = False

    def check(self, situation: Situation) -> None:
        self.check_head_count(len(situation.present), situation.variant)
        if (situation.rounds or 0) > MOST_ROUNDS:
            raise Refusal("too_long", "This format has up to {most} rounds. Ask for fewer.", most=MOST_ROUNDS)

    def usual_rounds(self, situation: Situation) -> int:
        return USUAL_ROUNDS

    def needs(self, situation: Situation) -> Needs:
        rounds = situation.rounds or USUAL_ROUNDS
        return Needs(rounds, len(situation.present) // 2, rounds)

    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        return by_seat(situation, (0, 1))

    def warnings(self, situation: Situation) -> list[str]:
        if self.follows_results or situation.history or not (number := first_repeat(self.plan(situation))):
            return []
        words = _("With {count} in the field, round {round} must have rematches.")
        return [words.format(count=len(situation.present), round=number)]


class Ladder(StayAndMove):
    key = "ladder"
    name = Translated(gettext_noop("Ladder"))
    summary = Translated(gettext_noop("Partners stay together, and results decide who changes table."))
    options = ("winners_stay", "head_table")
    follows_results = True

    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        history, results, options = situation.history, situation.results, situation.options
        assert results
        wanted = []
        if history:
            # Dealing first is an advantage, so a draw goes to the other side.
            winners = [winner or 2 for winner in results.winners]
            wanted = moved_by_result(
                history[-1], winners, winners_stay=options.winners_stay, head_table=options.head_table
            )
        return (*history, filled(wanted, situation.present, 2, history, situation.wishes.stay))

    def describe(self, options: Options, rules: Rules) -> list[str]:
        return how_winners_move(options)
