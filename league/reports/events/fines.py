"""Fines for being euchred or for a renege, from hands, final scores and score cards."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from games.ranking.feats import fined_seats, times_euchred
from games.rules.wording import either
from league.models import Announced, Entry, Event, Game, ScoreCard
from league.models.events import Fined
from league.models.shapes import StoredFine, StoredFines
from league.names import alphabetical
from league.reports.play.games import Sheet, sheets

Payers = tuple[int, ...]
"""An entry or, where nobody noted which of them was the maker, a side's."""


@dataclass(frozen=True)
class Owed:
    """`label` is the team that it counts for."""

    name: str
    label: str
    count: int
    cents: int


@dataclass(frozen=True)
class Fines:
    """`uncounted` are the games, or on a night of cards the cards, that don't tell their euchres."""

    owed: list[Owed]
    uncounted: int

    @property
    def count(self) -> int:
        return sum(each.count for each in self.owed)


def fines(event: Event) -> Fines:
    """As announced or, before the finish, as things stand."""
    if not event.fine:
        return Fines([], 0)
    announced = Announced.objects.filter(event=event).first() if event.finished else None
    stored = announced.fines if announced else count_fines(event)
    entries = Entry.objects.select_related("player", "partnership").in_bulk(
        {entry for each in stored["owed"] for entry in each["entries"]}
    )
    owed = []
    for each in stored["owed"]:
        payers = [entries[entry] for entry in each["entries"]]
        label = payers[0].label if len({entry.label for entry in payers}) == 1 else ""
        owed.append(
            Owed(either([entry.name for entry in payers]), label, each["count"], each["count"] * event.fine)
        )
    return Fines(sorted(owed, key=lambda each: alphabetical(each.name)), stored["uncounted"])


def count_fines(event: Event) -> StoredFines:
    """A card that counts its holder's euchres covers their games, so nothing is fined twice."""
    if not event.fine:
        return as_stored(Counter(), 0)
    partners_too, on_cards, uncounted = event.fined == Fined.SIDE, Counter[Payers](), 0
    cards = ScoreCard.objects.filter(stage__in=event.stages.live(), set_aside=False, entry__set_aside=False)
    for row in cards.select_related("stage__event"):
        if row.euchred is not None:
            on_cards[row.entry_id,] += row.euchred * (row.stage.entry_size if partners_too else 1)
        elif not (row.stage.format.seats_people or row.card.is_blank):
            uncounted += 1
    in_games = Counter[Payers]()
    for sheet in sheets(Game.of(event)):
        in_games.update(_payers(sheet, partners_too))
        is_on_cards = all((seat.entry_id,) in on_cards for seat in sheet.game.live_seats())
        uncounted += _is_untold(sheet) and not is_on_cards
    return as_stored(_with_cards(in_games, on_cards), uncounted)


def _with_cards(in_games: Counter[Payers], on_cards: Counter[Payers]) -> Counter[Payers]:
    """Of a side's fines, those that no partner's card owns up to are the other partners', if any has none."""
    owed = Counter({payers: count for payers, count in in_games.items() if not payers[1:]})
    room, taken = on_cards - owed, defaultdict[int, list[Payers]](list)

    def own_up(payers: Payers, tried: set[int]) -> bool:
        """Find a card with room for it, if need be by moving an earlier fine to another partner's."""
        for entry in (each for each in payers if each not in tried):
            tried.add(entry)
            if len(own := taken[entry]) == room[entry,]:
                if not (moved := next((each for each in own if own_up(each, tried)), None)):
                    continue
                own.remove(moved)
            own.append(payers)
            return True
        return False

    def without_a_card(payers: Payers) -> Payers:
        return tuple(entry for entry in payers if (entry,) not in on_cards)

    for payers in sorted((each for each in in_games.elements() if each[1:]), key=without_a_card):
        if not own_up(payers, set()):
            owed[without_a_card(payers) or payers] += 1
    return owed | on_cards


def as_stored(counts: Counter[Payers], uncounted: int) -> StoredFines:
    owed = [
        StoredFine(entries=list(payers), count=count) for payers, count in sorted(counts.items()) if count
    ]
    return StoredFines(owed=owed, uncounted=uncounted)


def _payers(sheet: Sheet, partners_too: bool) -> Iterator[Payers]:
    """Once for each fine."""
    game, variant = sheet.game, sheet.rules.variant
    for row in sheet.rows:
        seats = fined_seats(row.hand, variant, partners_too=partners_too)
        yield from ((seat.entry_id,) for seat in game.seats_at(row.number) if seat.number in seats)
    if sheet.final and sheet.final.euchres:
        for side, times in enumerate(times_euchred(sheet.final.euchres, variant.sides)):
            entries = [seat.entry_id for seat in game.seats_at(1)[side :: variant.sides]]
            yield from (
                [(entry,) for entry in entries] if partners_too else [tuple(sorted({*entries}))]
            ) * times


def _is_untold(sheet: Sheet) -> bool:
    if sheet.final:
        return not (sheet.final.absent or sheet.final.euchres)
    return any(row.hand.tally for row in sheet.rows)
