"""Where each entry sits, round by round."""

from collections import defaultdict
from dataclasses import dataclass, replace

from games import seating
from games.seating.tables import sides
from league.models import Game
from league.reports.play.absences import away_by_round, standing_in
from league.reports.play.games import side_entries, with_seats
from league.reports.play.planning import StageProgress


@dataclass(frozen=True)
class Stop:
    """One round of one entry. Without a `table` it sits out, unless it is `away`.

    `taken_by` names whoever has taken over its seat.
    """

    round: int
    table: int | None
    partners: str = ""
    opponents: str = ""
    deals_first: bool = False
    away: bool = False
    taken_by: str = ""


def _stops_at(
    number: int, table: int, teams: tuple[tuple[int, ...], ...], names: dict[int, str]
) -> dict[int, Stop]:
    return {
        entry: Stop(
            number,
            table,
            " & ".join(names[other] for other in team if other != entry),
            ", ".join(" & ".join(names[other] for other in rivals) for rivals in teams if rivals != team),
            entry == teams[0][0],
        )
        for team in teams
        for entry in team
    }


def itineraries(stage_progress: StageProgress, names: dict[int, str]) -> dict[int, dict[int, Stop]]:
    """By entry and round, as far as is known."""
    stage = stage_progress.stage
    if stage.format.eliminates:
        seated: list[dict[int, Stop]] = []
        for game in with_seats(Game.in_stage(stage).filter(withdrawn=False)):
            teams = tuple(tuple(entry.pk for entry in side) for side in side_entries(game))
            seated.append(_stops_at(game.match.round.number, game.match.table, teams, names))
        return _by_entry(seated)
    chart: seating.Chart = (*stage_progress.situation.history, *stage_progress.upcoming)
    stops = stops_in(chart, names, stage.rounds_before + 1)
    for number, entries in away_by_round(stage).items():
        for entry in entries if number <= stage.rounds_before + len(chart) else ():
            stops[entry.pk].setdefault(number, Stop(number, None, away=True))
    for pk, stop in _with_stand_ins(stage_progress, names).items():
        stops[pk][stop.round] = stop
    return defaultdict(dict, {entry: dict(sorted(own.items())) for entry, own in stops.items()})


def _with_stand_ins(stage_progress: StageProgress, names: dict[int, str]) -> dict[int, Stop]:
    """By entry, the stops of the current round that differ from its chart."""
    current = stage_progress.stage.current_round()
    if not (current and (stand_ins := standing_in(current))):
        return {}
    at_the_table, stops = names | {each.owner: each.name for each in stand_ins}, dict[int, Stop]()
    for table in {each.table for each in stand_ins}:
        teams = sides(stage_progress.situation.history[-1].tables[table - 1])
        stops |= _stops_at(current.number, table, teams, at_the_table)
    replaced = {each.owner: Stop(current.number, None, away=True, taken_by=each.name) for each in stand_ins}
    taking_over = {
        each.entry: replace(
            stops[each.owner], deals_first=stops[each.owner].deals_first and each.from_hand == 1
        )
        for each in stand_ins
        if each.entry
    }
    return stops | replaced | taking_over


def stops_in(chart: seating.Chart, names: dict[int, str], first: int) -> dict[int, dict[int, Stop]]:
    seated: list[dict[int, Stop]] = []
    for number, each in enumerate(chart, first):
        seated.append({entry: Stop(number, None) for entry in each.out})
        seated += [_stops_at(number, at, sides(table), names) for at, table in enumerate(each.tables, 1)]
    return _by_entry(seated)


def _by_entry(seated: list[dict[int, Stop]]) -> dict[int, dict[int, Stop]]:
    stops: dict[int, dict[int, Stop]] = defaultdict(dict)
    for some in seated:
        for entry, stop in some.items():
            stops[entry][stop.round] = stop
    return stops
