"""One entry's or one player's games in an event, through all of its stages."""

from django.db.models import Q

from league.models import Entry, Event, Game, Player, Seat
from league.reports.play.games import with_seats
from league.reports.play.rounds import TableLine, table_lines


def games_of_entry(entry: Entry) -> list[TableLine]:
    if entry.player:
        return games_of_player(entry.event, entry.player)
    return _games(entry.event, Q(entry=entry))


def games_of_player(event: Event, player: Player) -> list[TableLine]:
    """Those that they played in, and those that a substitute played for them."""
    return _games(event, Q(player=player) | Q(entry__player=player))


def _games(event: Event, theirs: Q) -> list[TableLine]:
    seats = Seat.objects.filter(theirs, set_aside=False, entry__event=event)
    return table_lines(list(with_seats(Game.of(event).filter(pk__in=seats.values("game")))))
