"""The hall seats itself, and Upcard adds up the cards."""

from collections.abc import Sequence

from games.formats.format import Format, Needs
from games.formats.situation import Options, Situation
from games.ranking import MEASURES, Measure
from games.refusal import Refusal
from games.rules import Variant
from games.rules.score_cards import WrittenCard
from games.rules.wording import listed
from games.words import Translated, gettext_noop

TOLD_BY_CARDS = ("points", "points-per-game", "loners", "high-game", "lot")


class ScoreCards(Format):
    key = "cards"
    name = Translated(gettext_noop("Just add up the cards"))
    summary = Translated(gettext_noop("People seat themselves, and each hands in a score card."))
    usual = Translated(gettext_noop("Usually ranked by points."))
    options = ("in_pairs",)
    rank_by = ("points",)
    mode = "cards"
    seats_people = False
    takes_cards = True

    def has_all_started(self, rounds_started: int, is_past_the_last: bool) -> bool:
        return True

    def check_card(self, card: WrittenCard) -> None:
        if card.is_blank:
            raise Refusal("no_score", "Type the total, or each game.", field="written")

    def check_sequence(self) -> None:
        raise Refusal("cards", "Score cards are an event by themselves. Create another event for that.")

    def check_variant(self, variant: Variant) -> None:
        """Any will do."""

    def check(self, situation: Situation) -> None:
        """So will any number."""

    def needs(self, situation: Situation) -> Needs:
        players = len(situation.present) * self.entry_size(situation.variant, situation.options)
        return Needs(situation.rounds or 0, players // situation.variant.seats, situation.rounds or 0)

    def entry_size(self, variant: Variant, options: Options | None = None) -> int:
        return variant.side_size if options and options.in_pairs else 1

    def check_ranking(self, measures: Sequence[Measure]) -> None:
        if odd := next((each for each in measures if each.key not in TOLD_BY_CARDS), None):
            raise Refusal(
                "measure",
                "Score cards don't tell {measure}. They can be ranked by {others}.",
                field="rank_0",
                measure=odd.noun,
                others=listed([MEASURES[key].noun for key in TOLD_BY_CARDS]),
            )
