"""Every result of a division in one grid: home teams down the side, and away teams along the top."""

from collections import defaultdict
from typing import NamedTuple

from league.models import Entry, Fixture, Stage
from league.modes import mode_of
from league.names import alphabetical
from league.reports.leagues.fixtures import FixtureLine, fixture_lines


class ResultsGrid(NamedTuple):
    """A team's own cell is None."""

    division: str
    rows: list[tuple[Entry, list[list[FixtureLine] | None]]]


def results_grids(stage: Stage) -> list[ResultsGrid]:
    matches = defaultdict(list)
    for line in fixture_lines(Fixture.in_stage(stage)):
        matches[line.pair].append(line)
    teams = {entry.pk: entry for entry in sorted(stage.field(), key=lambda entry: alphabetical(entry.name))}
    divisions = mode_of(stage).groups(teams)
    return [
        ResultsGrid(
            stage.group_title(at) if len(divisions) > 1 else "",
            [(teams[home], [None if away == home else matches[home, away] for away in own]) for home in own],
        )
        for at, own in enumerate(divisions)
        if len(own) > 1
    ]
