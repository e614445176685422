"""Each round, entries meet others who have done as well."""

from games.formats.format import Needs, Progress, RoundsFormat
from games.formats.situation import Situation
from games.pairing.brackets import depth
from games.pairing.circle import cycle_length
from games.pairing.swiss import can_avoid_rematches, swiss_round
from games.refusal import Refusal
from games.seating import MOST_ROUNDS, Chart
from games.seating.moves import at_their_tables
from games.words import Translated, _, gettext_noop


class Swiss(RoundsFormat):
    key = "swiss"
    name = Translated(gettext_noop("Swiss"))
    summary = Translated(
        gettext_noop(
            "Partners stay together, and each round meet others with a like record. A bye counts as a win."
        )
    )
    usual = Translated(
        gettext_noop("Usually 4 to 6 rounds, ranked by wins, then opponents' wins, then point difference.")
    )
    rank_by = ("wins", "opponents-wins", "difference")
    bye_is_a_win = True
    follows_results = True

    def check(self, situation: Situation) -> None:
        self.check_head_count(len(situation.present), situation.variant)
        if (situation.rounds or 0) > MOST_ROUNDS:
            raise Refusal("too_long", "A Swiss has up to {most} rounds. Ask for fewer.", most=MOST_ROUNDS)

    def usual_rounds(self, situation: Situation) -> int:
        """One more than it takes to leave a single entry unbeaten, for Euchre has much luck in it."""
        here = max(2, len(situation.present))
        return min(depth(here) + 1, cycle_length(here))

    def needs(self, situation: Situation) -> Needs:
        rounds = situation.rounds or self.usual_rounds(situation)
        return Needs(rounds, len(situation.present) // 2, rounds)

    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        results, history = situation.results, situation.history
        assert results
        order = [entry for entry in results.order or situation.entries if entry not in situation.left]
        rounds_left = self.needs(situation).rounds - len(history)
        paired = swiss_round(order, results.half_wins, history, rounds_left, results.forfeited)
        return (*history, at_their_tables(paired, situation.wishes.stay))

    def forces_a_rematch(self, situation: Situation) -> bool:
        rounds_left = self.needs(situation).rounds - len(situation.history)
        return rounds_left > 0 and not can_avoid_rematches(situation.present, situation.history, rounds_left)

    def warnings(self, situation: Situation) -> list[str]:
        here = len(situation.present)
        if (situation.rounds or 0) > cycle_length(here):
            words = _("With {count} in the field, round {round} must have rematches.")
            return [words.format(count=here, round=cycle_length(here) + 1)]
        return []
