"""Formats that are played over weeks, on dates that are set beforehand."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from itertools import chain, count, islice
from typing import Any

from games.formats.format import Needs, Progress, RoundsFormat
from games.formats.knockout import Knockout
from games.formats.situation import Options, Situation
from games.pairing.circle import cycle_length
from games.ranking.matches import Terms
from games.refusal import Refusal
from games.rules import Rules, Variant
from games.seating import Chart
from games.words import Translated, _, gettext_noop


@dataclass(frozen=True)
class Schedule:
    """When and where a league plays. `time` is on the club's clock, as "19:30".

    `games` are those that two pairs play when they meet, and `nights` the rounds of a league of groups.
    `own_days` are a league's own dates, counted from its first. Play-offs have a `first` date of their own.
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
            "first": self.first and self.first.isoformat(),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Schedule:
        read = {
            "skips": tuple(map(date.fromisoformat, stored.get("skips", ()))),
            "terms": Terms(**stored.get("terms", {})),
            "own_days": tuple(stored.get("own_days", ())),
            "first": stored.get("first") and date.fromisoformat(stored["first"]),
        }
        return cls(**{**stored, **read})


class League(RoundsFormat):
    """All its rounds open at once, when the list is drawn. So it has none to plan, and none to start."""

    key = "league"
    name = Translated(gettext_noop("Fixture league"))
    summary = Translated(gettext_noop("Partners stay together, and meet over weeks, at home and away."))
    usual = Translated(
        gettext_noop("Usually ranked by match points, then games won, head-to-head and point difference.")
    )
    options: tuple[str, ...] = ("cycles",)
    rank_by: tuple[str, ...] = ("match-points", "wins", "head-to-head", "difference")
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


class TeamLeague(League):
    key = "team-league"
    name = Translated(gettext_noop("Team league"))
    summary = Translated(gettext_noop("Teams with several pairs a side meet over weeks, at home and away."))
    takes_squads = True


class GroupLeague(League):
    key = "group-league"
    name = Translated(gettext_noop("League of individuals"))
    summary = Translated(gettext_noop("Players meet in new groups of four each time, and partner all three."))
    usual = Translated(gettext_noop("Usually ranked by games won, then point difference."))
    options = ()
    rank_by = ("wins", "difference")
    partners_change = True

    def check_variant(self, variant: Variant) -> None:
        if (variant.seats, variant.sides) != (4, 2):
            raise Refusal("four_hand", "Groups of four need a game for four. Choose one.", field="format_key")

    def check(self, situation: Situation) -> None:
        if (here := len(situation.present)) < 4:
            words = gettext_noop("This format needs at least {least} players, and has {count}. Add more.")
            raise Refusal("too_few", words, least=4, count=here)


class Cup(Knockout):
    key = "cup"
    name = Translated(gettext_noop("Knockout over weeks"))
    summary = Translated(gettext_noop("Partners stay together, and each round has its date."))
    options: tuple[str, ...] = ("best_of", "final_best_of", "third_place", "consolation")
    way = "cup"


class TeamCup(Cup):
    key = "team-cup"
    name = Translated(gettext_noop("Team knockout"))
    summary = Translated(gettext_noop("Teams play whole matches, and each round has its date."))
    options = ("third_place", "consolation")
    takes_squads = True

    def describe(self, options: Options, rules: Rules) -> list[str]:
        return [*super().describe(options, rules), _("A level match is settled by one more game.")]


def usual_schedule(format_key: str) -> Schedule:
    if format_key in (TeamLeague.key, TeamCup.key):
        return Schedule(games=1, terms=Terms(pairs=3))
    return Schedule(games=6) if format_key == GroupLeague.key else Schedule()
