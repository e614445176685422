"""When and where a format that is played on dates has its matches."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from itertools import chain, count, islice
from typing import Any

from games.pairing.groups import group_letter
from games.ranking.matches import Terms


@dataclass(frozen=True)
class Schedule:
    """When and where a league plays. `time` is on the club's clock, as "19:30".

    `games` are those that two pairs play when they meet, and `nights` the rounds of a league of groups.
    `own_days` are a league's own dates, counted from its first. Play-offs have a `first` date of their own.
    A division goes by its letter, unless it has one of the `division_names`.
    """

    time: str = "19:00"
    weeks: int = 1
    venue: str = ""
    skips: tuple[date, ...] = ()
    games: int = 3
    divisions: int = 1
    terms: Terms = field(default_factory=Terms)
    nights: int = 7
    own_days: tuple[int, ...] = ()
    first: date | None = None
    division_names: tuple[str, ...] = ()

    def division_name(self, index: int) -> str:
        return next(iter(self.division_names[index:]), "") or group_letter(index)

    @property
    def match_length(self) -> int:
        return len(self.terms.order_of_play(self.games))

    def days(self, first: date) -> Iterator[date]:
        """Every day in the league's rhythm, skipped or not."""
        own = self.own_days or (0,)
        after = count(own[-1] + 7 * self.weeks, 7 * self.weeks)
        return ((self.first or first) + timedelta(days) for days in chain(own, after))

    def dates(self, first: date, rounds: int) -> list[date]:
        """A skipped date puts that round, and all after it, back by one step."""
        dates, delay = [], timedelta()
        for day in islice(self.days(first), rounds):
            while day + delay in self.skips:
                delay += timedelta(weeks=self.weeks)
            dates.append(day + delay)
        return dates

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {
            "skips": [day.isoformat() for day in self.skips],
            "own_days": list(self.own_days),
            "division_names": list(self.division_names),
            "first": self.first and self.first.isoformat(),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Schedule:
        # Formats 1 and 2 could count forfeits in averages.
        terms = {key: each for key, each in stored.get("terms", {}).items() if key != "forfeits_in_averages"}
        read = {
            "skips": tuple(map(date.fromisoformat, stored.get("skips", ()))),
            "terms": Terms(**terms),
            "division_names": tuple(stored.get("division_names", ())),
            "own_days": tuple(stored.get("own_days", ())),
            "first": stored.get("first") and date.fromisoformat(stored["first"]),
        }
        return cls(**{**stored, **read})
