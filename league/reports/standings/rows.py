"""What an event's standings hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from games.ranking import MEASURES, Measure, Record, rank
from games.ranking.matches import Decided
from league.models import Adjustment, Event, Stage
from league.reports.standings.event_results import Finished

NOT_ON_A_CARD = ("wins", "draws", "losses", "against", "sit_outs")


@dataclass(frozen=True)
class Row:
    """`values` holds the measures ranked by. `rank` is within the `group`, a letter, if there are any.

    An entry `is_out` if it didn't reach this stage. `rose` is the places gained in the last round.
    """

    rank: int
    shared: bool
    name: str
    left: bool
    record: Record
    values: dict[str, Fraction | int]
    why: str = ""
    group: str = ""
    reach: str = ""
    reach_key: str = ""
    is_out: bool = False
    rose: int = 0
    is_from_a_card: bool = False
    group_name: str = ""
    group_title: str = ""

    @property
    def match_figures(self) -> dict[str, int | float]:
        """Empty outside a league's table."""
        record = self.record
        if record.league_points is None:
            return {}
        return {
            "matches_played": len(record.matches),
            "matches_won": record.matches.count(2),
            "matches_drawn": record.matches.count(1),
            "matches_lost": record.matches.count(0),
            "match_points": plain_number(record.league_points),
        }

    @property
    def points(self) -> Fraction | int:
        return self.record.scored + self.record.awarded

    def to_json(self) -> dict[str, Any]:
        record = self.record
        extras = {"group": self.group_name, "why": self.why, "reached": self.reach}
        figures = {
            "rank": self.rank,
            "name": self.name,
            "played": record.played,
            "wins": record.wins + record.bye_wins,
            "draws": record.draws,
            "losses": record.losses,
            "points": plain_number(self.points),
            "against": record.against,
            "loners": record.loners,
            "sit_outs": record.sit_outs,
            **self.match_figures,
            **{key: value for key, value in extras.items() if value},
        }
        if not self.is_from_a_card:
            return figures
        unknown = {"played": not record.played, "loners": not record.knows_loners}
        return figures | dict.fromkeys([*NOT_ON_A_CARD, *filter(unknown.get, unknown)])


@dataclass(frozen=True)
class TeamRow:
    """`figure` is that of the `measure` that decides first. `entry` is one that carries its label."""

    entry: int
    rank: int
    shared: bool
    name: str
    members: list[str]
    measure: Measure
    value: Fraction | int
    why: str

    @property
    def figure(self) -> str:
        return self.measure.shown(self.value)

    def to_json(self) -> dict[str, Any]:
        return {
            "rank": self.rank,
            "name": self.name,
            "members": self.members,
            "total": plain_number(self.value),
        }


@dataclass(frozen=True)
class Standings:
    """`rounds` are all the event's rounds with a result. `after` is the one looked back to, if any.

    `measures` are those that the rows are ranked by: the stage's, as far as its results tell them.
    """

    stage: Stage
    measures: list[Measure]
    rows: list[Row]
    games: list[Finished]
    adjustments: list[tuple[str, Adjustment]]
    rounds: list[int]
    after: int | None
    cards: int = 0
    teams: Sequence[TeamRow] = ()
    unranked: Mapping[str, list[str]] = field(default_factory=dict)
    """Names, by role."""
    matches: Sequence[Decided] = ()
    league: "Standings | None" = None
    """As it ended, once play-offs follow it."""
    has_sit_outs: bool = False
    """Real ones, and not only games that were struck."""

    @property
    def has_results(self) -> bool:
        return bool(self.games or self.cards or self.matches)

    @property
    def with_the_league(self) -> list["Standings"]:
        """The tables to show. Whoever is in no play-off stands only in the league's."""
        if not self.league:
            return [self]
        return [replace(self, rows=[row for row in self.rows if not row.is_out]), self.league]

    @property
    def all_adjustments(self) -> list[tuple[str, Adjustment]]:
        return list(dict.fromkeys(each for table in self.with_the_league[::-1] for each in table.adjustments))

    @property
    def groups(self) -> list[tuple[str, list[Row]]]:
        """Each with its title, which is empty where there is only one."""
        return [(title, list(rows)) for title, rows in groupby(self.rows, lambda row: row.group_title)]

    @property
    def event(self) -> Event:
        return self.stage.event

    @property
    def has_groups(self) -> bool:
        return any(row.group for row in self.rows)

    @property
    def has_divisions(self) -> bool:
        return self.has_groups and self.stage.format.is_dated

    @property
    def has_awards(self) -> bool:
        """Someone's points are not just those that they scored in games."""
        return any(row.record.awarded for row in self.rows)

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.rank == 1] if self.has_results else []

    def by_merit(self) -> list[tuple[int, Row]]:
        """Ranks across groups. A league's divisions are tiers, so each comes whole before the next."""
        if not self.has_divisions:
            return self.by_place()
        above = {row.group: at for at, row in reversed(list(enumerate(self.rows)))}
        return [(above[row.group] + row.rank, row) for row in self.rows]

    def by_place(self) -> list[tuple[int, Row]]:
        """By place in the group, then by win rate, since groups may differ in size."""
        if not self.has_groups:
            return [(row.rank, row) for row in self.rows]
        rows = {row.record.entry: row for row in self.rows}
        records = {entry: row.record for entry, row in rows.items()}
        measures = [MEASURES["win-rate"], *(each for each in self.measures if not each.among_level)]
        merit: list[tuple[int, Row]] = []
        for _place, tier in groupby(
            sorted(self.rows, key=lambda row: (row.is_out, row.rank)), key=lambda row: (row.is_out, row.rank)
        ):
            ahead, level = len(merit), {row.record.entry: row.record for row in tier}
            merit += [(ahead + each.rank, rows[each.record.entry]) for each in rank(level, measures, records)]
        return merit

    def to_json(self) -> dict[str, Any]:
        teams = {"teams": [team.to_json() for team in self.teams]} if self.teams else {}
        league = {"league": [row.to_json() for row in self.league.rows]} if self.league else {}
        return {"event": self.event.slug, "rows": [row.to_json() for row in self.rows], **teams, **league}


def plain_number(value: Fraction | int) -> int | float:
    """Ranking compares exact fractions. They are rounded only to be shown."""
    return int(value) if value == int(value) else round(float(value), 2)
