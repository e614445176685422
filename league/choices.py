"""What an organizer chooses for an event and its stages."""

from __future__ import annotations

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from games.formats import FORMATS, Options
from games.ranking import measures_named
from games.rules import Rules
from league.models import Award, Event
from league.models.settings import settings_of, with_defaults
from league.names import checked_name


def _of_a_stage(
    format_key: str, rounds: int | None, rank_by: Sequence[str], options: Options
) -> dict[str, Any]:
    chosen = FORMATS[format_key]
    chosen.check_ranking(measures_named(rank_by))
    return {
        "format_key": format_key,
        "length": rounds,
        "rank_by": [measure.key for measure in measures_named(rank_by or chosen.rank_by)],
        "stored_options": {name: getattr(options, name) for name in chosen.options},
    }


@dataclass(frozen=True)
class Settings:
    """An empty `rank_by`, `rounds` or `sit_out` means what is usual for the format."""

    name: str
    date: datetime.date
    rules: Rules
    format_key: str = "mixer"
    rounds: int | None = None
    rank_by: Sequence[str] = ()
    options: Options = field(default_factory=Options)
    others: Mapping[str, Any] = field(default_factory=dict)
    """The settings that `Event` declares for the "event" page. One that is left out takes its default."""

    def having(self, **others: Any) -> Settings:
        return replace(self, others={**self.others, **others})

    def of_the_event(self) -> dict[str, Any]:
        blank = Event()
        usual_sit_out = Award.AVERAGE if FORMATS[self.format_key].partners_change else Award.NOTHING
        return {
            **{name: getattr(blank, name) for name in settings_of(Event, "event")},
            **with_defaults(Event, self.others),
            "name": checked_name(self.name),
            "date": self.date,
            "stored_rules": self.rules.to_json(),
            "sit_out": self.others.get("sit_out") or usual_sit_out.value,
        }

    def of_the_stage(self) -> dict[str, Any]:
        return _of_a_stage(self.format_key, self.rounds, self.rank_by, self.options)


@dataclass(frozen=True)
class NextStage:
    """`top` is how many entries it has, or None for all. `pairing` says how players become partnerships.

    After a league, each of `places` is a division, from 0, and the first and last of its places that go on.
    """

    format_key: str
    top: int | None = None
    pairing: str = "first-with-last"
    rounds: int | None = None
    rank_by: Sequence[str] = ()
    options: Options = field(default_factory=Options)
    places: Sequence[Sequence[int]] = ()

    def of_the_stage(self) -> dict[str, Any]:
        return _of_a_stage(self.format_key, self.rounds, self.rank_by, self.options)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"rank_by": list(self.rank_by), "places": [list(each) for each in self.places]}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> NextStage:
        return cls(**{**stored, "options": Options(**stored["options"])})


@dataclass(frozen=True)
class Pasted:
    """A typed list. Each of `listed` is an entry: its title and its players' names.

    `companies` are the players who shared a line in an event for individuals, each with its label, if any.
    Those `alone` have no partner. `slips` are names as typed, each with the member who was meant.
    """

    listed: Sequence[tuple[str, Sequence[str]]]
    companies: Sequence[tuple[str, Sequence[str]]] = ()
    start_together: bool = False
    as_teams: bool = False
    alone: Sequence[str] = ()
    slips: Sequence[tuple[str, str]] = ()
