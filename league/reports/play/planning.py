"""What a stage's format is told, and how far its plan has got."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, groupby

from games import seating
from games.formats import Results, Situation
from games.ranking.measures import wins
from games.refusal import Refusal
from games.seating.tables import named, renamed, sides
from league.files.charts import chart_from_json
from league.models import Entry, Event, Game, Job, Place, Stage
from league.reports.play.fingerprints import fingerprint, history_fingerprint, release_1_fingerprint
from league.reports.standings.event_results import EventResults
from league.reports.standings.line_ups import EVENT_OF_GAME, line_up, played_games, sittings
from league.reports.standings.ranking import ranked

NIGHTS_LOOKED_BACK = 12
NOBODYS = 2**60


def history(stage: Stage) -> seating.Chart:
    places = Place.objects.filter(round__stage=stage, round__set_aside=False, set_aside=False)
    rows = places.order_by("round__number", "match__table", "match_id", "position", "id").values_list(
        "round__number", "match_id", "entry_id"
    )
    rounds = []
    for _, in_round in groupby(rows, key=lambda row: row[0]):
        tables = {
            match: tuple(row[2] for row in at) for match, at in groupby(in_round, key=lambda row: row[1])
        }
        out = tables.pop(None, ())
        rounds.append(seating.Round(tuple(tables.values()), out))
    return tuple(rounds)


def situation(stage: Stage) -> Situation:
    entries, chosen = stage.field(list(stage.event.entries.filter(set_aside=False))), stage.format
    so_far = Situation(
        variant=stage.event.rules.variant,
        entries=tuple(entry.pk for entry in entries),
        left=frozenset(entry.pk for entry in entries if entry.left),
        rounds=stage.length,
        seed=stage.seed,
        history=history(stage),
        options=stage.options,
    )
    so_far = _with_wishes(so_far, stage, entries)
    if chosen.follows_results and so_far.history:
        waiting = Game.in_stage(stage).filter(finished=False).exists()
        last = stage.rounds_before + len(so_far.history)
        so_far = replace(
            so_far,
            results=None if waiting else results_after(EventResults(stage.event), stage, last, latest=True),
        )
    return so_far


def _with_wishes(so_far: Situation, stage: Stage, entries: list[Entry]) -> Situation:
    stored, away = stage.wishes, defaultdict(set)
    for entry, number in stored.get("skips", ()):
        away[number - stage.rounds_before].add(entry)
    wishes = seating.Wishes(
        dict(stored.get("stay", ())),
        tuple(map(tuple, stored.get("apart", ()))),
        frozenset(stored.get("group", ())),
        tuple(stored.get("volunteers", ())),
    )
    skips = {number: frozenset(entries) for number, entries in away.items()}
    printed = stage.chart if stage.cards_printed else ()
    if stage.numbered_plan and not (so_far.history or stage.printed_plan):
        printed = on_numbered_cards(stage, entries)
    couples = tuple(map(tuple, stored.get("couples", ())))
    return replace(so_far, wishes=wishes, skips=skips, printed=printed, couples=couples)


def on_numbered_cards(stage: Stage, entries: list[Entry]) -> seating.Chart:
    """The chart that was printed without names. A number that nobody holds stands for someone absent."""
    chart = chart_from_json(stage.numbered_plan)
    holders = {entry.number: entry.pk for entry in entries}
    return renamed(chart, {number: holders.get(number, NOBODYS + number) for number in named(chart)})


def earlier_partners(event: Event) -> Counter[tuple[int, int]]:
    """By entry, on the latest nights of the event's season or, without one, of its club."""
    pairs = Counter[tuple[int, int]]()
    if not event.fresh_partners:
        return pairs
    nights = (event.season or event.club).events.filter(date__lte=event.date).exclude(pk=event.pk)
    games = played_games().filter(**{f"{EVENT_OF_GAME}__in": list(nights[:NIGHTS_LOOKED_BACK])})
    entry_of = dict(event.entries.filter(set_aside=False).exclude(player=None).values_list("player_id", "id"))
    for seated in sittings(games).values():
        for side in sides(tuple(player or 0 for player in line_up(seated, 0))):
            pairs.update(combinations(sorted(entry_of[each] for each in side if each in entry_of), 2))
    return pairs


def table_results(stage: Stage, number: int) -> Results | None:
    """One round's scores and winners, if all are in."""
    games = Game.in_stage(stage).filter(match__round__number=number)
    rows = list(games.values_list("scores", "winner", "finished"))
    if not all(row[2] for row in rows):
        return None
    return Results(tuple(tuple(row[0]) for row in rows), tuple(row[1] for row in rows))


def results_after(
    event_results: EventResults, stage: Stage, number: int, *, latest: bool = False
) -> Results | None:
    """What the round after `number` is seated on. Entries that have no standing yet come last."""
    if (results := table_results(stage, number)) is None:
        return None
    table = ranked(event_results, None if latest and stage == event_results.stages[-1] else number)
    rows = {row.record.entry: row for row in table.rows}
    entries = [entry.pk for entry in stage.field(event_results.entries)]
    forfeits = [game.played for game in table.games if any(side.absent for side in game.played.sides)]
    return replace(
        results,
        order=tuple(sorted(entries, key=lambda entry: rows[entry].rank if entry in rows else len(rows) + 1)),
        half_wins={entry: int(2 * wins(rows[entry].record, {})) if entry in rows else 0 for entry in entries},
        forfeited=frozenset(entry for game in forfeits for side in game.sides for entry in side.entries),
    )


@dataclass(frozen=True)
class StageProgress:
    """Where a stage stands between rounds. Rounds are numbered as the event numbers them."""

    stage: Stage
    situation: Situation

    @classmethod
    def of(cls, stage: Stage) -> StageProgress:
        return cls(stage, situation(stage))

    @property
    def played(self) -> int:
        """How many of this stage's rounds have started."""
        return len(self.situation.history)

    @property
    def next_number(self) -> int:
        return self.stage.rounds_before + self.played + 1

    @property
    def follows_results(self) -> bool:
        return self.stage.format.follows_results

    @property
    def set_length(self) -> int | None:
        """The stage's number of rounds, where that doesn't wait on the plan."""
        return self.stage.format.length(self.situation)

    @property
    def last_number(self) -> int:
        return self.stage.rounds_before + (self.set_length or len(self.stage.plan))

    @property
    def all_started(self) -> bool:
        is_past_the_last = self.next_number > self.last_number and (
            self.set_length is not None or self.plan_is_good
        )
        return self.stage.format.has_all_started(self.played, is_past_the_last)

    @cached_property
    def is_complete(self) -> bool:
        return self.all_started and not Game.in_stage(self.stage).filter(finished=False).exists()

    @cached_property
    def fingerprint(self) -> str:
        """Of all that a plan is made for. Playing to a plan for the whole stage leaves it good."""
        return fingerprint(self.stage, self.situation, self.set_length, self.follows_results)

    @cached_property
    def _release_1_fingerprint(self) -> str:
        return release_1_fingerprint(self.stage, self.situation, self.set_length, self.follows_results)

    @property
    def plan_is_good(self) -> bool:
        basis = self.stage.plan_basis
        fits = bool(basis) and (basis == self.fingerprint or basis == self._release_1_fingerprint)
        return fits and self.stage.planned_after <= self.played

    @cached_property
    def obstacle(self) -> Refusal | None:
        """Why the stage can't go on as it is set up."""
        try:
            self.stage.format.check(self.situation)
        except Refusal as refusal:
            return refusal
        return None

    @property
    def awaits_results(self) -> bool:
        return self.situation.results is None

    @property
    def needs_plan(self) -> bool:
        idle = (
            self.stage.event.finished
            or not self.stage.format.in_step
            or self.all_started
            or self.awaits_results
        )
        return not (idle or self.plan_is_good or self.obstacle)

    @cached_property
    def job_basis(self) -> str:
        """It covers who sat where, since a swap outdates a plan that is being made or is on offer.

        A job or a proposal that release 1 left waiting still serves, until a swap clears the plan's basis.
        """
        when = f"-{self.played}-{self.stage.cards_printed}"
        older = self._release_1_fingerprint + when
        if (self.stage.plan_basis or not self.played) and self.stage.jobs.filter(basis=older).exists():
            return older
        return f"{self.fingerprint}{when}-{history_fingerprint(self.situation)}"

    @cached_property
    def job(self) -> Job | None:
        """The job whose plan is awaited."""
        return self.stage.jobs.filter(basis=self.job_basis).order_by("id").last() if self.needs_plan else None

    @property
    def upcoming(self) -> seating.Chart:
        """The rounds that are planned and not started."""
        if self.all_started or not self.plan_is_good:
            return ()
        return self.stage.chart[self.played :]

    @property
    def upcoming_numbers(self) -> range:
        return range(self.next_number, self.next_number + len(self.upcoming))

    def moved_by(self, chart: seating.Chart, old: seating.Chart | None = None) -> dict[int, tuple[int, ...]]:
        """For those still here: the rounds, planned already, in which a new chart changes their place."""
        old, played = old or self.stage.chart, self.played
        moved = seating.moved(old[played : len(chart)], chart[played : len(old)])
        here = set(self.situation.present)
        return {
            entry: tuple(self.next_number + at - 1 for at in rounds)
            for entry, rounds in moved.items()
            if entry in here
        }
