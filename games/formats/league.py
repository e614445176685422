"""A fixture league: each meets all in its division, on dates that are set beforehand."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from datetime import date, timedelta
from itertools import count, islice
from typing import Any

from games.formats.format import Needs, Progress, RoundsFormat
from games.formats.situation import Options, Situation
from games.pairing.circle import cycle_length
from games.rules import Rules
from games.seating import Chart
from games.words import Translated, _, gettext_noop


@dataclass(frozen=True)
class Schedule:
    """When and where a league plays. `time` is on the club's clock, as "19:30"."""

    time: str = "19:00"
    weeks: int = 1
    venue: str = ""
    skips: tuple[date, ...] = ()
    games: int = 3
    divisions: int = 1

    def days(self, first: date) -> Iterator[date]:
        """Every day in the league's rhythm, skipped or not."""
        return (first + timedelta(weeks=self.weeks * step) for step in count())

    def dates(self, first: date, rounds: int) -> list[date]:
        """A skipped date puts that round, and all after it, back by one step."""
        return list(islice((day for day in self.days(first) if day not in self.skips), rounds))

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"skips": [day.isoformat() for day in self.skips]}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Schedule:
        return cls(**{**stored, "skips": tuple(map(date.fromisoformat, stored.get("skips", ())))})


class League(RoundsFormat):
    """All its rounds open at once, when the list is drawn. So it has none to plan, and none to start."""

    key = "league"
    name = Translated(gettext_noop("Fixture league"))
    summary = Translated(gettext_noop("Partners stay together, and meet over weeks, at home and away."))
    usual = Translated(
        gettext_noop("Usually ranked by match points, then games won, head-to-head and point difference.")
    )
    options = ("cycles",)
    rank_by = ("match-points", "wins", "head-to-head", "difference")
    way = "fixtures"
    group_heading = Translated(gettext_noop("Division"))

    def check(self, situation: Situation) -> None:
        self.check_head_count(len(situation.present), situation.variant)

    def needs(self, situation: Situation) -> Needs:
        here = len(situation.present)
        rounds = cycle_length(here) * situation.options.cycles
        return Needs(rounds, here // 2, rounds)

    def describe(self, options: Options, rules: Rules) -> list[str]:
        return [_("Everyone meets twice.")] * (options.cycles > 1)

    def usual_rounds(self, situation: Situation) -> int:
        return len(situation.history)

    def plan(self, situation: Situation, progress: Progress | None = None) -> Chart:
        return situation.history
