"""Fixed partnerships, or single players where the game has no partners: each meets all in its group."""

from dataclasses import replace

from games import seating
from games.formats.format import Needs, Progress, RoundsFormat
from games.formats.situation import Options, Situation
from games.pairing.catching_up import catch_up
from games.pairing.circle import circle_round, cycle_length
from games.pairing.groups import snake
from games.refusal import Refusal
from games.rules import Rules, Variant
from games.seating import Chart, Round
from games.seating.chart import together
from games.seating.moves import at_their_tables
from games.words import Translated, _, gettext_noop

MOST_PLANNED_GAMES = 50_000


class RoundRobin(RoundsFormat):
    key = "round-robin"
    name = Translated(gettext_noop("Round robin"))
    summary = Translated(gettext_noop("Partners stay together, and everyone plays everyone."))
    usual = Translated(
        gettext_noop("Usually until all have met, ranked by wins, then head-to-head, then point difference.")
    )
    options = ("cycles", "groups")
    rank_by = ("wins", "head-to-head", "difference")

    def check_variant(self, variant: Variant) -> None:
        """Any will do."""

    def check(self, situation: Situation) -> None:
        sides, groups = situation.variant.sides, situation.options.groups
        self.check_head_count(len(situation.present), situation.variant)
        if sides > 2 and groups > 1:
            raise Refusal("groups", "Three-hand is played in one group. Set the groups to 1.", field="groups")
        if len(situation.entries) < sides * groups:
            raise Refusal(
                "groups",
                "{groups} groups need at least {least} entries. Add more, or use fewer groups.",
                groups=groups,
                least=sides * groups,
            )
        needs = self.needs(situation)
        if sides > 2:
            seating.check(_three_at_a_table(situation, needs.rounds))
        elif needs.tables * needs.rounds > MOST_PLANNED_GAMES:
            raise Refusal(
                "too_long",
                "That round robin has more than {most:,} games. Use groups, or fewer rounds.",
                most=MOST_PLANNED_GAMES,
            )

    def groups(self, situation: Situation) -> list[tuple[int, ...]]:
        return snake(situation.entries, situation.options.groups)

    def usual_rounds(self, situation: Situation) -> None:
        return None

    def needs(self, situation: Situation) -> Needs:
        rounds = situation.rounds or self._whole_length(situation)
        return Needs(
            rounds, sum(len(group) // situation.variant.sides for group in self.groups(situation)), rounds
        )

    def _whole_length(self, situation: Situation) -> int:
        """Three at a table meet two opponents a round. With players over, each must sit out equally often."""
        here = len(situation.present)
        if situation.variant.sides > 2:
            return (here if here % 3 else here // 2) * situation.options.cycles
        return max(cycle_length(len(group)) for group in self.groups(situation)) * situation.options.cycles

    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        self.check(situation)
        if situation.variant.sides > 2:
            return _plan_threes(situation, self.needs(situation).rounds, progress)
        whole, played = self._whole_length(situation), len(situation.history)
        # Rounds past the whole are rematches for all. Up to it, a small group that has finished just rests.
        at_least = situation.rounds - played if situation.rounds and situation.rounds > whole else 0
        by_group = [_rest_of(group, situation, at_least) for group in self.groups(situation)]
        rounds = situation.rounds - played if situation.rounds else max(map(len, by_group))
        rest = (together(each[index] for each in by_group if index < len(each)) for index in range(rounds))
        return (*situation.history, *(at_their_tables(each, situation.wishes.stay) for each in rest))

    def describe(self, options: Options, rules: Rules) -> list[str]:
        groups = _("There are {groups} groups, each ranked by itself.").format(groups=options.groups)
        return [groups] * (options.groups > 1) + [_("Everyone meets twice.")] * (options.cycles > 1)

    def warnings(self, situation: Situation) -> list[str]:
        whole = self._whole_length(situation)
        if situation.rounds and situation.rounds < whole:
            words = _("The whole round robin takes at least {rounds} rounds, so this one is cut short.")
            return [words.format(rounds=whole)]
        if situation.rounds and situation.rounds > whole and situation.variant.sides == 2:
            return [
                _("Everyone has met after round {round}. Later rounds are rematches.").format(round=whole)
            ]
        return []


def _rest_of(group: tuple[int, ...], situation: Situation, at_least: int) -> list[Round]:
    """The circle, for as long as the group has followed it."""
    history, cycles = situation.history, situation.options.cycles
    length = max(cycle_length(len(group)) * cycles, at_least and len(history) + at_least)
    circle = [circle_round(group, index) for index in range(min(length, situation.rounds or length))]
    if all(
        set(map(frozenset, planned.tables)) <= set(map(frozenset, played.tables))
        for planned, played in zip(circle, history, strict=False)
    ):
        return circle[len(history) :]
    return catch_up(group, history, cycles, at_least)


def _three_at_a_table(situation: Situation, rounds: int) -> seating.Request:
    return seating.Request(
        situation.present,
        max(rounds, len(situation.history)),
        3,
        situation.seed,
        situation.history,
        wishes=situation.wishes,
    )


def _plan_threes(situation: Situation, rounds: int, progress: Progress | None) -> Chart:
    """The shortest chart isn't always there to be found, so a whole round robin grows until all have met."""
    request = _three_at_a_table(situation, rounds)
    players = len(request.players)
    while True:
        chart = seating.plan(request, progress).chart
        met = sum(situation.left.isdisjoint(each) for each in seating.meetings(chart)[1])
        if situation.rounds or met == players * (players - 1) // 2:
            return chart
        request = replace(request, rounds=request.rounds + 1)
