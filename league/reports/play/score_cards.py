"""A stage's score cards: which are in, which are missing, and what is doubtful in them."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.rules.score_cards import WrittenCard, doubts, unpaired
from league.models import Entry, HeldName, ScoreCard, Stage
from league.names import alphabetical


@dataclass(frozen=True)
class CardLine:
    entry: Entry
    row: ScoreCard
    doubts: list[str]


@dataclass(frozen=True)
class CardList:
    """The latest card comes first."""

    stage: Stage
    lines: list[CardLine]
    missing: list[Entry]
    held: int

    @property
    def handed_in(self) -> int:
        return sum(not line.row.card.is_blank for line in self.lines)

    @property
    def expected(self) -> int:
        """A held card may be one of the missing."""
        return self.handed_in + max(len(self.missing), self.held)

    @property
    def all_in(self) -> bool:
        return not (self.missing or self.stage.format.seats_people)

    @property
    def doubtful(self) -> list[CardLine]:
        return [line for line in self.lines if line.doubts]

    @property
    def games(self) -> int:
        return self.stage.length or max((len(line.row.games) for line in self.lines), default=0)

    @property
    def short(self) -> list[Entry]:
        games = self.games
        return [line.entry for line in self.lines if 0 < len(line.row.games) < games]

    @property
    def unpaired_games(self) -> list[str]:
        """Only where every card has every game, and no seating tells more. A floater may keep no card."""
        stage, lengths = self.stage, {len(line.row.games) for line in self.lines}
        is_whole = not self.missing and len(lengths) == 1 and len(self.lines) == len(stage.field())
        if stage.format.seats_people or not is_whole:
            return []
        rules, found = stage.event.rules, []
        a_side, by_time = rules.variant.side_size // stage.entry_size, bool(stage.event.round_minutes)
        cards = [(line.row.card.whole_games, line.row.loners) for line in self.lines]
        for number in range(1, lengths.pop() + 1):
            scores = [points for games, _loners in cards if (points := games[number - 1]) is not None]
            loners = [count for games, count in cards if games[number - 1] is not None]
            if why := unpaired(scores, rules, a_side, by_time=by_time, loners=loners):
                found.append(_("Game {number} can't be paired off. {why}").format(number=number, why=why))
        return found


def doubts_about(card: WrittenCard, stage: Stage) -> list[str]:
    return doubts(card, stage.event.rules, stage.length, by_time=bool(stage.event.round_minutes))


def card_list(stage: Stage) -> CardList:
    entries = {entry.pk: entry for entry in stage.field()}
    rows = [row for row in stage.cards.filter(set_aside=False).reverse() if row.entry_id in entries]
    lines = [CardLine(entries[row.entry_id], row, doubts_about(row.card, stage)) for row in rows]
    handed_in = {row.entry_id for row in rows if not row.card.is_blank}
    missing = [each for each in entries.values() if not (each.pk in handed_in or each.left or each.role)]
    missing.sort(key=lambda entry: alphabetical(entry.name))
    return CardList(stage, lines, missing, HeldName.cards_in(stage.event).count())
