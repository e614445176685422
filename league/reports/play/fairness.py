"""Who meets whom, and how fair that is."""

from collections import Counter
from dataclasses import dataclass

from games import seating
from games.seating.tables import named
from league.models import Event, Stage
from league.names import alphabetical
from league.reports.play.planning import StageProgress
from league.reports.play.rounds import entry_names
from league.reports.standings.ranking import last_before_knockouts

LARGEST_GRID = 64


@dataclass(frozen=True)
class GridRow:
    """`cells` has, for each entry, the games as its partner and as its opponent, or None for itself."""

    name: str
    cells: list[tuple[int, int] | None]
    sit_outs: int
    first_deals: int


@dataclass(frozen=True)
class Meetings:
    stage: Stage
    rounds: int
    played: int
    figures: seating.Fairness
    rows: list[GridRow]

    @property
    def at_the_bound(self) -> bool:
        return self.figures.sit_out_spread <= 1 and not (
            self.figures.repeated_partners or self.figures.excess
        )


def meetings(event: Event) -> Meetings | None:
    """Of the latest stage that is played in rounds, over its rounds played and planned."""
    stage = last_before_knockouts(event.stages.live())
    stage_progress = StageProgress.of(stage) if stage else None
    if not (
        stage
        and stage_progress
        and (
            chart := (*stage_progress.situation.history, *(() if event.finished else stage_progress.upcoming))
        )
    ):
        return None
    names, (partners, opponents) = entry_names(event), seating.meetings(chart)
    entries = sorted(named(chart), key=lambda entry: alphabetical(names[entry]))
    sat_out = Counter(entry for each in chart for entry in each.out)
    dealt = Counter(table[0] for each in chart for table in each.tables)

    def cell(one: int, other: int) -> tuple[int, int] | None:
        pair = (min(one, other), max(one, other))
        return None if one == other else (partners[pair], opponents[pair])

    shown = entries if len(entries) <= LARGEST_GRID else []
    rows = [
        GridRow(names[entry], [cell(entry, other) for other in shown], sat_out[entry], dealt[entry])
        for entry in shown
    ]
    return Meetings(
        stage,
        len(chart),
        stage_progress.played,
        seating.fairness(chart, stage_progress.situation.present),
        rows,
    )
