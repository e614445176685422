"""Lose twice and you are out."""

from games.formats.format import BracketFormat
from games.formats.situation import Options
from games.pairing.brackets import (
    FINAL,
    SECOND_FINAL,
    Feed,
    Slot,
    Title,
    column,
    depth,
    losers,
    seed_order,
    winners,
)
from games.rules import Rules
from games.words import Translated, _, gettext_noop

WINNERS_ROUND = gettext_noop("Winners' round {number}")
LOSERS_ROUND = gettext_noop("Losers' round {number}")
WINNERS_FINAL = Title(gettext_noop("Winners' final"))
LOSERS_FINAL = Title(gettext_noop("Losers' final"))


class DoubleKnockout(BracketFormat):
    key = "double-knockout"
    name = Translated(gettext_noop("Double knockout"))
    summary = Translated(
        gettext_noop(
            "Partners stay together. One loss sends you to the losers' side, and a second puts you out."
        )
    )
    usual = Translated(gettext_noop("The top seeds get any byes. Ranked by how far each gets."))
    options = ("best_of", "second_final")

    def describe(self, options: Options, rules: Rules) -> list[str]:
        return [
            *super().describe(options, rules),
            _("If the unbeaten side loses the final, a second one is played.")
            if options.second_final
            else _("One final decides it."),
        ]

    def slots(self, entries: int, options: Options) -> list[Slot]:
        last = depth(entries)
        upper = column(
            "W1", "winners", Title(WINNERS_ROUND, 1), 1, 2, [("seed", seed) for seed in seed_order(entries)]
        )
        slots, survivors = list(upper), losers(upper)

        def lower(number: int, feeds: list[Feed]) -> list[Feed]:
            title = LOSERS_FINAL if number == 2 * last - 2 else Title(LOSERS_ROUND, number)
            added = column(f"L{number}", "losers", title, number + 1, number + 1, feeds)
            slots.extend(added)
            return winners(added)

        for number in range(2, last + 1):
            title = WINNERS_FINAL if number == last else Title(WINNERS_ROUND, number)
            upper = column(f"W{number}", "winners", title, number, 2 * number - 1, winners(upper))
            slots += upper
            survivors = lower(2 * number - 3, survivors)
            # Those who drop come in from alternate ends, which puts rematches off.
            dropping = losers(upper)[:: 1 if number % 2 else -1]
            survivors = lower(
                2 * number - 2, [feed for both in zip(dropping, survivors, strict=True) for feed in both]
            )
        final = 2 * last
        slots += column("F1", "final", FINAL, final, final, winners(upper) + survivors)
        if options.second_final:
            feeds = (("loser", "F1.1"), ("winner", "F1.1"))
            slots.append(Slot("F2.1", "final", SECOND_FINAL, final + 1, final + 1, feeds, decider=True))
        return slots
