"""The games that ratings rest on, and the ratings as they are stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from games.ranking.ratings import START, Contest
from league.models import Club, Entry, Event, RatedEvent, Rating
from league.names import alphabetical
from league.public_names import shown
from league.reports.standings.line_ups import EVENT_OF_GAME, events_for, line_up, played_games, sittings

FEW_GAMES = 30
DOUBTS_IN_RANGE = 2


@dataclass(frozen=True)
class Rated:
    """The player's skill is likely to be within `give_or_take` of the `rating`."""

    player: int
    name: str
    rank: int
    rating: int
    give_or_take: int
    games: int

    @property
    def is_early(self) -> bool:
        return self.games < FEW_GAMES

    @property
    def low(self) -> int:
        return self.rating - self.give_or_take

    @property
    def high(self) -> int:
        return self.rating + self.give_or_take


def contests(event: Event) -> Iterator[Contest]:
    """In the order of play, which no correction or restore changes."""
    games = played_games().filter(**{EVENT_OF_GAME: event})
    rows = games.order_by("match__round__number", "match__table", "match__slot", "number")
    listed = list(rows.values_list("id", "own_rules", "scores", "winner", "hand_count"))
    seated = sittings(games)
    for game, own_rules, scores, winner, hands in listed:
        if game in seated and any(players := line_up(seated[game], hands)):
            sides = [players[side :: len(scores)] for side in range(len(scores))]
            yield Contest(sides, scores, winner, _kind(own_rules or event.stored_rules, event))


def _kind(rules: dict[str, Any], event: Event) -> tuple[object, ...]:
    """What most decides how wide a game's margin tends to be. An unchecked game compares with its night's."""
    if not rules.get("checked", True):
        return (event.pk,)
    return tuple(rules.get(key) for key in ("variant", "target", "deals", "euchre", "moon"))


def _stored(club: Club, public: bool) -> QuerySet[Rating]:
    return Rating.objects.filter(player__club=club, public=public, player__merged=False)


def rating_table(club: Club, *, public: bool) -> list[Rated]:
    """Best first. It is empty for the public while it rests on an event that they may no longer see."""
    stored = _stored(club, public).filter(player__erased=False)
    rows = list(stored.values_list("player_id", "player__name", "rating", "doubt", "games"))
    rested_on = RatedEvent.objects.filter(event__club=club, public=True)
    if public and rested_on.exclude(event__in=events_for(club, public=True)).exists():
        return []
    rows.sort(key=lambda row: (-round(row[2]), alphabetical(shown(row[0], row[1]))))
    ranks: dict[int, int] = {}
    return [
        Rated(
            player,
            shown(player, name),
            ranks.setdefault(round(rating), place),
            round(rating),
            round(DOUBTS_IN_RANGE * doubt),
            games,
        )
        for place, (player, name, rating, doubt, games) in enumerate(rows, 1)
    ]


def strengths(club: Club, entries: Sequence[Entry]) -> dict[int, float]:
    """By entry id, the mean of its players' ratings. Empty if none of them has one."""
    ratings = dict(_stored(club, public=False).values_list("player_id", "rating"))
    players = {entry.pk: [player.pk for player in entry.players] for entry in entries}
    if not any(player in ratings for members in players.values() for player in members):
        return {}
    return {
        entry: sum(ratings.get(player, START) for player in members) / len(members) if members else START
        for entry, members in players.items()
    }
