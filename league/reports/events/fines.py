"""Fines for being euchred, counted from the hands."""

from collections import Counter
from dataclasses import dataclass

from games.ranking.feats import fined_seats
from league.models import Entry, Event, Game
from league.models.events import Fined
from league.names import alphabetical
from league.reports.play.games import sheets


@dataclass(frozen=True)
class Fines:
    """`owed` has each entry, its number of fines and their amount. The hands of `uncounted` games aren't known."""

    owed: list[tuple[Entry, int, int]]
    uncounted: int

    @property
    def count(self) -> int:
        return sum(count for _entry, count, _cents in self.owed)


def fines(event: Event) -> Fines:
    if not event.fine:
        return Fines([], 0)
    counts, uncounted = Counter[Entry](), 0
    for sheet in sheets(Game.of(event)):
        game = sheet.game
        uncounted += game.finished and not game.absent and not game.known_calls
        for row in sheet.rows:
            seats = fined_seats(row.hand, sheet.rules.variant, partners_too=event.fined == Fined.SIDE)
            counts.update(seat.entry for seat in game.seats_at(row.number) if seat.number in seats)
    by_name = sorted(counts, key=lambda entry: alphabetical(entry.name))
    return Fines([(entry, counts[entry], counts[entry] * event.fine) for entry in by_name], uncounted)
