"""Where each entry sits, round by round."""

from collections import defaultdict
from dataclasses import dataclass

from games import seating
from games.seating.tables import sides
from league.models import Game
from league.reports.play.games import side_entries, with_seats
from league.reports.play.planning import StageProgress


@dataclass(frozen=True)
class Stop:
    """One round of one entry. Without a `table` it sits out."""

    round: int
    table: int | None
    partners: str = ""
    opponents: str = ""
    deals_first: bool = False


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
    seated: list[dict[int, Stop]] = []
    if stage.format.eliminates:
        for game in with_seats(Game.in_stage(stage).filter(withdrawn=False)):
            teams = tuple(tuple(entry.pk for entry in side) for side in side_entries(game))
            seated.append(_stops_at(game.match.round.number, game.match.table, teams, names))
    else:
        chart: seating.Chart = (*stage_progress.situation.history, *stage_progress.upcoming)
        return stops_in(chart, names, stage.rounds_before + 1)
    return _by_entry(seated)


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
