"""Lose once and you are out."""

from games.formats.format import BracketFormat
from games.formats.situation import Options
from games.pairing.brackets import FINAL, Feed, Slot, Title, column, depth, losers, seed_order, winners
from games.rules import Rules
from games.words import Translated, _, gettext_noop

TITLES = {2: FINAL, 4: Title(gettext_noop("Semi-finals")), 8: Title(gettext_noop("Quarter-finals"))}
THIRD_PLACE = Title(gettext_noop("Third place"))
CONSOLATION_ROUND = gettext_noop("Consolation round {number}")
CONSOLATION_FINAL = Title(gettext_noop("Consolation final"))


class Knockout(BracketFormat):
    key = "knockout"
    name = Translated(gettext_noop("Knockout"))
    summary = Translated(gettext_noop("Partners stay together. Lose once and you are out."))
    usual = Translated(gettext_noop("The top seeds get any byes. Ranked by how far each gets."))
    options: tuple[str, ...] = ("best_of", "third_place", "consolation")

    def slots(self, entries: int, options: Options) -> list[Slot]:
        feeds: list[Feed] = [("seed", seed) for seed in seed_order(entries)]
        columns, last = [], depth(entries)
        for number in range(1, last + 1):
            title = TITLES.get(len(feeds), Title(gettext_noop("Round of {number}"), len(feeds)))
            columns.append(column(f"W{number}", "winners", title, number, number, feeds))
            feeds = winners(columns[-1])
        if options.third_place and last > 1:
            columns.append(column("T", "third", THIRD_PLACE, last, last - 1, losers(columns[-2])))
        if options.consolation and last > (2 if options.third_place else 1):
            feeds = losers(columns[0])
            for number in range(1, last):
                title = CONSOLATION_FINAL if number == last - 1 else Title(CONSOLATION_ROUND, number)
                # All of it ranks below the second round of the knockout itself.
                columns.append(
                    column(f"C{number}", "consolation", title, number + 1, number + 1 - last, feeds)
                )
                feeds = winners(columns[-1])
        return [slot for each in columns for slot in each]

    def describe(self, options: Options, rules: Rules) -> list[str]:
        words = _("Those beaten in the first round play a knockout of their own.")
        return super().describe(options, rules) + [words] * options.consolation
