"""New partners and opponents each round."""

from games import seating
from games.formats.format import Needs, Progress, RoundsFormat
from games.formats.situation import Options, Situation
from games.rules import Rules, Variant
from games.rules.leftovers import par
from games.seating.fresh import with_fresh_partners
from games.seating.moves import starting_together
from games.seating.tables import sides
from games.seating.wishes import unmet
from games.words import Translated, _, gettext_noop

USUAL_ROUNDS = 6


class Mixer(RoundsFormat):
    key = "mixer"
    name = Translated(gettext_noop("Mixer"))
    summary = Translated(gettext_noop("New partners each round. Everyone keeps their own score."))
    usual = Translated(gettext_noop("Usually {rounds} rounds, ranked by points."), rounds=USUAL_ROUNDS)
    options: tuple[str, ...] = ("leftovers",)
    partners_change = True
    usual_length = USUAL_ROUNDS
    rank_by = ("points",)

    def check_variant(self, variant: Variant) -> None:
        """Any will do."""

    def check(self, situation: Situation) -> None:
        seating.check(self.request(situation))

    def plan(self, situation: Situation, progress: Progress | None = None) -> seating.Chart:
        chart = seating.plan(self.request(situation), progress).chart
        if situation.history or situation.printed:
            return chart
        chart = starting_together(chart, situation.couples, situation.wished_for)
        pinned = situation.wished_for.union(*situation.couples)
        return with_fresh_partners(chart, situation.earlier_partners, pinned, situation.seed)

    def usual_rounds(self, situation: Situation) -> int:
        return USUAL_ROUNDS

    def needs(self, situation: Situation) -> Needs:
        request = self.request(situation)
        to_come = request.to_plan or [len(situation.history) + 1]
        return Needs(request.rounds, max(len(request.sizes(number)) for number in to_come), request.rounds)

    def unmet(self, situation: Situation, rounds: seating.Chart) -> tuple[seating.Unmet, ...]:
        first = [set(side) for table in rounds[0].tables for side in sides(table)] if rounds else []
        here = [
            each
            for each in situation.couples
            if set(each) <= set(situation.present) and not situation.history
        ]
        parted = (
            seating.Unmet("couples", each, (1,))
            for each in here
            if not any(set(each) <= side for side in first)
        )
        return (*unmet(self.request(situation, len(situation.history) + len(rounds)), rounds), *parted)

    def warnings(self, situation: Situation) -> list[str]:
        request = self.request(situation)
        players = len(request.players)
        forced = seating.first_forced_repeat(players, request.table_size)
        if forced and forced <= request.rounds:
            words = _("With {players} players, partners repeat from round {round}.")
            return [words.format(players=players, round=forced)]
        return []

    def describe(self, options: Options, rules: Rules) -> list[str]:
        if options.leftovers == "sit-out":
            return []
        words = _(
            "Players left over take turns at a table of another size. "
            "Four- and six-hand scores count as they are. "
            "A two- or three-hand game is played to its usual target: "
            "reaching it counts {points} points, and a lower score counts in proportion."
        )
        return [words.format(points=par(rules))]

    def request(self, situation: Situation, rounds: int | None = None) -> seating.Request:
        return seating.Request(
            players=situation.present,
            rounds=rounds or situation.rounds or USUAL_ROUNDS,
            table_size=situation.variant.seats,
            seed=situation.seed,
            history=situation.history,
            skips=situation.skips,
            wishes=situation.wishes,
            leftover_table=situation.options.leftovers != "sit-out",
            prefer_six=situation.options.leftovers == "six",
            printed=situation.printed,
        )
