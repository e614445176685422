"""The first three places of a finished event."""

from dataclasses import dataclass
from itertools import groupby

from league.models import Event
from league.reports.standings.live_standings import shown_standings
from league.reports.standings.rows import Row, Standings

PLACES, MOST_ON_A_STEP = 3, 4
LETTERS_IN_LARGE_TYPE = 32


@dataclass(frozen=True)
class Step:
    """Those who share a place share its step."""

    place: int
    names: list[str]
    result: str


@dataclass(frozen=True)
class Podium:
    steps: list[Step]

    @property
    def size(self) -> int:
        """How many rows from the top of the standings stand on it."""
        return sum(len(step.names) for step in self.steps)

    @property
    def is_crowded(self) -> bool:
        return any(len("".join(step.names)) > LETTERS_IN_LARGE_TYPE for step in self.steps)


def podium(event: Event) -> Podium | None:
    """None where there are no winners to show. Groups and divisions have one each, and no order between them.

    It ends before a place that too many share.
    """
    if not event.finished or event.is_hidden:
        return None
    table = shown_standings(event)
    if not table.leaders or table.has_groups:
        return None
    if table.leaders[0].reach_key not in ("", "champion"):
        return None
    steps = []
    for place, level in groupby(table.rows, key=lambda row: row.rank):
        rows = list(level)
        if place > PLACES or len(rows) > MOST_ON_A_STEP:
            break
        steps.append(Step(place, [row.name for row in rows], _result(table, rows[0])))
    return Podium(steps) if steps else None


def _result(table: Standings, row: Row) -> str:
    """Nobody on the podium is told that they went out."""
    if row.reach:
        return row.reach if row.rank < PLACES and not row.is_out else ""
    first = table.stage.measures[0]
    return first.in_words(row.values[first.key]) if first.unit else ""
