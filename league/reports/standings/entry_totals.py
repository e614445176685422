"""How each entry did in an event, over all its stages."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from games.ranking import Record, Unplayed, keep_records
from games.ranking.matches import count_matches
from games.rules.score_cards import MOST_GAMES
from league.models import Entry, Event, Game, Seat
from league.models.score_cards import ScoreCard
from league.names import alphabetical
from league.reports.standings.event_results import EventResults
from league.reports.standings.ranking import ranked
from league.reports.standings.rows import Standings


@dataclass(frozen=True)
class EntryTotal:
    """An entry's whole event. It has no `place` if its player went on in a partnership.

    `attended` leaves out the games that it forfeited.
    """

    entry: Entry
    record: Record
    place: int | None
    attended: int
    is_from_a_card: bool

    @property
    def points(self) -> int:
        """To the nearest point, since a sit-out may score an average."""
        return int((2 * (self.record.scored + self.record.awarded) + 1) // 2)

    @property
    def people(self) -> list[int]:
        """As `NightLine.who` names them. A squad's members come and go, so it stands for itself."""
        if self.entry.partnership and self.entry.partnership.is_squad:
            return [-self.entry.partnership.team_id]
        return [player.pk for player in self.entry.players] or [-self.entry.entrant.pk]


class EventTotals:
    """An event's standings and each entry's whole record, from one reading of its results."""

    def __init__(self, results: EventResults) -> None:
        self.event, self.table = results.event, ranked(results, None)
        self.entries = _totals(results, self.table)
        """Best first. Whoever never came to a game or sat out is left out, and takes no place."""

    @cached_property
    def loners(self) -> Counter[int]:
        return loners_by_player(self.event)


def event_totals(event: Event) -> EventTotals:
    return EventTotals(EventResults(event))


def _attendance(results: EventResults, records: dict[int, Record]) -> Counter[int]:
    """By entry, the games that it came to."""
    sides = (side for game in results.counted.games for side in game.played.sides if not side.absent)
    attended = Counter(entry for side in sides for entry in side.entries)
    for _number, match in results.counted.matches:
        if bare := match.result.bare:
            came = (entry for entry, away in zip(match.entries, match.result.absent, strict=True) if not away)
            attended.update(dict.fromkeys(came, 1 if bare.on_points else sum(bare.score) or 1))
    for row in results.result_cards:
        if row.entry_id in records:
            # A bare total says only that they played the night.
            attended[row.entry_id] = records[row.entry_id].card_games or MOST_GAMES
    return attended


def _totals(results: EventResults, table: Standings) -> list[EntryTotal]:
    records = _whole_records(results)
    attended = _attendance(results, records)
    came = {entry for entry, record in records.items() if attended[entry] or record.sit_outs}
    if players := {entry.player_id for entry in results.entries if entry.pk in came and entry.player_id}:
        came |= {
            entry.pk for entry in results.entries if players.intersection(each.pk for each in entry.players)
        }
    came -= results.unranked
    merit = [(rank, row.record.entry) for rank, row in table.by_merit() if row.record.entry in came]
    ranks = sorted(rank for rank, _ in merit)
    places = {entry: bisect_left(ranks, rank) + 1 for rank, entry in merit}
    found = [
        EntryTotal(each, records[each.pk], places.get(each.pk), attended[each.pk], results.is_on_cards)
        for each in results.entries
        if each.pk in came
    ]
    return sorted(found, key=lambda each: (each.place or len(found) + 1, alphabetical(each.entry.name)))


def _whole_records(event_results: EventResults) -> dict[int, Record]:
    lots = {entry.pk: entry.lot for entry in event_results.entries}
    unplayed = [
        Unplayed(each.entry_id, each.points)
        for each in event_results.adjustments
        if each.entry_id in lots and not each.in_league_points
    ]
    rounds = {game.round for game in event_results.games}
    for stage in reversed(event_results.stages):
        own = {number for number in rounds if number > stage.rounds_before}
        unplayed += event_results.unplayed(
            stage, own, {entry.pk for entry in stage.field(event_results.entries)}
        )
        rounds -= own
    records = keep_records(lots, (game.played for game in event_results.counted.games), unplayed)
    event_results.add_cards(records, event_results.stages)
    count_matches(records, [match for _number, match in event_results.counted.matches])
    return records


def loners_by_player(event: Event) -> Counter[int]:
    """A loner belongs to whoever sat in the seat, whichever entry they played for."""
    seated: dict[int, list[int | None]] = defaultdict(list)
    seats = Seat.objects.filter(game__match__round__stage__event=event, set_aside=False)
    for game, player in seats.values_list("game_id", "player_id"):
        seated[game].append(player)
    loners = Counter[int]()
    for game, by_seat in Game.of(event).filter(finished=True).values_list("id", "loners"):
        for sitter, made in zip(seated[game], by_seat, strict=False):
            if sitter and made:
                loners[sitter] += made
    cards = ScoreCard.objects.filter(stage__event=event, set_aside=False, loners__gt=0)
    for player, made in cards.exclude(entry__player=None).values_list("entry__player", "loners"):
        loners[player] = max(loners[player], made or 0)
    return loners
