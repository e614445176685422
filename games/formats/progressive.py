"""Winners move up, and partners split."""

from games.formats.format import Progress
from games.formats.mixer import Mixer
from games.formats.situation import Options, Situation
from games.rules import Rules
from games.seating import Chart, Round
from games.seating.moves import starting_together
from games.seating.progressive import Moves, displaced, next_round
from games.words import Translated, _, gettext_noop


class Progressive(Mixer):
    key = "progressive"
    name = Translated(gettext_noop("Progressive"))
    summary = Translated(
        gettext_noop("Results decide who changes table, and partners split after each game.")
    )
    options = ("leftovers", "winners_stay", "head_table", "redraw")
    follows_results = True

    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        results, moves = situation.results, _moves(situation.options)
        assert results
        chart = next_round(self.request(situation), results.scores, results.winners, moves).chart
        return (
            chart if situation.history else starting_together(chart, situation.couples, situation.wished_for)
        )

    def displaced(self, situation: Situation, seated: Round) -> list[tuple[int, int, int]]:
        results, moves = situation.results, _moves(situation.options)
        assert results
        return displaced(self.request(situation), results.scores, results.winners, moves, seated)

    def describe(self, options: Options, rules: Rules) -> list[str]:
        return super().describe(options, rules) + how_winners_move(options)

    def warnings(self, situation: Situation) -> list[str]:
        return []


def _moves(options: Options) -> Moves:
    return Moves("stay" if options.winners_stay else "move", options.head_table, options.redraw)


def how_winners_move(options: Options) -> list[str]:
    return [
        _("Winners stay, and losers move down a table.")
        if options.winners_stay
        else _("Winners move up a table, and losers stay."),
        _("For moving, a drawn game goes to the side that didn't deal first."),
    ]
