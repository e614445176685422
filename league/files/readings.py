"""What an organizer says about a file that is to be imported."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from games.rules import PRESETS, Rules
from league.files.kinds import KINDS
from league.files.problems import Ambiguous

WORKED_OUT = ("week_1", "season_dates", "asked")


@dataclass(frozen=True)
class Reading:
    """What is left empty is told from the file.

    `kinds` are those that it may be. `columns` overrules the headings' meanings. `same` has, for a name's
    key, the name of whoever it is: another's, or its own for a new person. `event` is the slug of a chart's.
    """

    kinds: Sequence[str] = tuple(KINDS)
    sheet: str = ""
    columns: Sequence[str] = ()
    date_order: str = ""
    same: Mapping[str, str] = field(default_factory=dict)
    are_people: Mapping[str, bool] = field(default_factory=dict)
    """By `pair_key`, for the sides that may be people or a title."""
    name: str = ""
    date: datetime.date | None = None
    rules: Rules = PRESETS["four"]
    typed_rules: Mapping[str, str] = field(default_factory=dict)
    """A command's `--rules` and `--set`, which come before what a file states."""
    rank_by: Sequence[str] = ()
    partnerships: bool = False
    published: bool = False
    season: str = ""
    event: str = ""
    encoding: str = ""
    partners: str = ""
    """In a chart of bare numbers, partners are listed "together" or sit "across" the table."""
    update: bool = False
    """Where a night that came from a file differs from this one, this one's results are taken."""
    overwrite: bool = False
    """The same, where that night has been scored or corrected on the site."""
    again: bool = False
    """A night that the club has is added a second time."""
    changes_seen: str | None = None
    """The `changes_key` of the preview that the organizer has looked at."""
    week_1: datetime.date | None = None
    """The date that the season gave its first week."""
    season_dates: Sequence[datetime.date] = ()
    """Those of the nights that the season has."""
    answers: Mapping[str, str] = field(default_factory=dict)
    asked: dict[str, Ambiguous] = field(default_factory=dict, compare=False)
    """The questions that the file has raised so far, answered or not."""

    def answer_to(self, question: Ambiguous) -> str:
        """One of its ways. It is raised if the organizer hasn't chosen one."""
        self.asked[question.key] = question
        if (answer := self.answers.get(question.key, "")) not in question.ways:
            raise question
        return answer

    def to_json(self) -> dict[str, Any]:
        said = {name: value for name, value in vars(self).items() if name not in WORKED_OUT}
        return said | {"date": self.date and self.date.isoformat(), "rules": self.rules.to_json()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Reading":
        date = stored["date"] and datetime.date.fromisoformat(stored["date"])
        said = {each.name: stored[each.name] for each in fields(cls) if each.name in stored}
        return cls(**{**said, "date": date, "rules": Rules.from_json(stored["rules"])})
