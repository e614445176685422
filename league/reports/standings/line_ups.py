"""Who really played which games, across events."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from league.models import Club, Event, Game, Seat

EVENT_OF_GAME = "match__round__stage__event"


class Sitting(NamedTuple):
    number: int
    from_hand: int
    player: int | None


def events_for(club: Club, *, public: bool) -> QuerySet[Event]:
    """Results that span events would give away hidden standings, so the public has none of those either."""
    return club.events.public() if public else club.events.all()


def played_games() -> QuerySet[Game]:
    """Finished, and no forfeit."""
    return Game.objects.filter(
        set_aside=False, match__round__set_aside=False, finished=True, absent=[]
    ).order_by()


def sittings(games: QuerySet[Game]) -> dict[int, list[Sitting]]:
    """By game id, in order of seat and then of arrival."""
    found = defaultdict(list)
    seats = Seat.objects.filter(game__in=games.values("pk"), set_aside=False)
    for game, number, from_hand, player in seats.values_list("game_id", "number", "from_hand", "player_id"):
        found[game].append(Sitting(number, from_hand, player))
    return found


def line_up(seated: Sequence[Sitting], hands: int) -> list[int | None]:
    """By seat, whose game it was: whoever played most hands there, and of equals the first.

    Without `hands`, it is whoever sat there last.
    """
    if len(seated) == seated[-1].number:
        return [each.player for each in seated]
    played: dict[int, dict[int | None, int]] = defaultdict(lambda: defaultdict(int))
    for each, after in zip(seated, [*seated[1:], None], strict=True):
        until = after.from_hand if after and after.number == each.number else hands + 1
        stint = max(0, min(until, hands + 1) - each.from_hand) if hands else each.from_hand
        played[each.number][each.player] += stint
    return [max(by_player, key=by_player.__getitem__) for by_player in played.values()]
