"""One player's night."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from league.models import Entry, Event, Game, Seat, Stage
from league.models.base import LIVE
from league.reports.caching.freshness import cached, results_state
from league.reports.play.at_table import seating_state
from league.reports.play.itineraries import Stop, itineraries
from league.reports.play.planning import StageProgress
from league.reports.standings.live_standings import shown_standings


@dataclass(frozen=True)
class MyNight:
    """`now` is empty once their game is over. `unfinished` are their games of earlier rounds with no result.

    `rank` is out of `field`, and empty until there is one that the public may see.
    """

    name: str
    now: Stop | None
    to_come: list[Stop]
    rank: int | None = None
    field: int = 0
    reach: str = ""
    why: str = ""
    unfinished: tuple[Stop, ...] = ()


def nights_by_entry(event: Event) -> dict[int, MyNight]:
    return cached(("nights", event.pk), results_state(event), lambda: _everyones(event))


def _everyones(event: Event) -> dict[int, MyNight]:
    """A player who has gone on to a partnership is shown that partnership's night."""
    stage_progress, entries, names, all_stops = _seating(event)
    stage = stage_progress.stage
    open_games = _open_games(stage, entries)
    in_step, upcoming = stage.format.in_step, stage_progress.upcoming_numbers
    table = shown_standings(event) if event.published and not event.hide_standings else None
    rows = {row.record.entry: row for row in table.rows} if table and table.has_results else {}
    sizes = Counter(row.group for row in rows.values())
    gone_on = {player.pk: entry.pk for entry in stage.field(entries) for player in entry.players}

    def night(entry: int) -> MyNight:
        stops = all_stops.get(entry, {})
        playing = open_games.get(entry, {})
        current = stage_progress.next_number - 1 if in_step else min(playing, default=0)
        stop = stops.get(current)
        now = stop if stop and stop.table is None else None
        if stop and stop.table is not None and current in playing:
            now = replace(stop, deals_first=playing[current])
        unfinished = tuple(
            stop
            for number, stop in stops.items()
            if number in playing and number < current and stop.table is not None
        )
        to_come = [stop for number, stop in stops.items() if number in upcoming]
        mine = MyNight(names[entry], now, to_come, unfinished=unfinished)
        if row := rows.get(entry):
            return replace(mine, rank=row.rank, field=sizes[row.group], reach=row.reach, why=row.why)
        return mine

    return {entry.pk: night(gone_on.get(entry.player_id or 0, entry.pk)) for entry in entries}


def _open_games(stage: Stage, entries: list[Entry]) -> dict[int, dict[int, bool]]:
    """By entry and round, for its own open games and those that it stands in for: whether it deals first."""
    own = {entry.player_id: entry.pk for entry in entries if entry.player_id}
    singles, found = set(own.values()), defaultdict[int, dict[int, bool]](dict)
    seats = Seat.objects.filter(LIVE, game__in=Game.in_stage(stage).filter(finished=False).values("pk"))
    for entry, player, seat, from_hand, dealer, number in seats.values_list(
        "entry", "player", "number", "from_hand", "game__first_dealer", "game__match__round__number"
    ):
        sitter = own.get(player) if entry in singles and stage.format.in_step else entry
        for each in filter(None, (entry, sitter)):
            deals = each == sitter and (seat, from_hand) == (dealer, 1)
            found[each][number] = found[each].get(number, False) or deals
    return found


Seating = tuple[StageProgress, list[Entry], dict[int, str], dict[int, dict[int, Stop]]]
"""With the entries, their names, and their stops by round."""


def _seating(event: Event) -> Seating:
    def look() -> Seating:
        stage_progress, entries = StageProgress.of(event.stages.current()), list(event.live_entries())
        names = {entry.pk: entry.name for entry in entries}
        return stage_progress, entries, names, {} if event.finished else itineraries(stage_progress, names)

    return cached(("seating", event.pk), seating_state(event), look)
