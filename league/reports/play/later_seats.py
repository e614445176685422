"""Rounds and stages that were seated on earlier results, and how a change of those leaves them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games import seating
from games.formats import Situation
from games.rules.wording import listed
from games.seating.tables import named
from league.models import Event, Stage
from league.reports.play.planning import results_after, situation
from league.reports.standings.event_results import EventResults
from league.reports.standings.next_stage import in_order_of_merit
from league.reports.standings.ranking import ranked


@dataclass
class SeatingBasis:
    """What the results now say. `rounds` has, by the number of each round seated on results, its stage, what
    the format would be told, and how it was seated. `seeds` has who would go through to each later stage,
    and `went` who did."""

    rounds: dict[int, tuple[Stage, Situation, seating.Round]] = field(default_factory=dict)
    seeds: dict[Stage, list[int]] = field(default_factory=dict)
    went: dict[Stage, list[int]] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)


def seating_basis(event: Event, since: int = 1) -> SeatingBasis:
    """Read the results on which anything was seated or seeded after round `since`."""
    stages = list(event.stages.live())
    seated = [
        stage
        for stage in stages
        if stage.format.follows_results
        and stage.live_rounds().filter(number__gt=max(since, stage.rounds_before + 1)).exists()
    ]
    seeded = [stage for stage in stages if stage.rounds_before >= since]
    if not (seated or seeded):
        return SeatingBasis()
    event_results = EventResults(event)
    found = SeatingBasis(names=event_results.names)
    for stage in seated:
        latest = situation(stage)
        for played in range(max(1, since - stage.rounds_before), len(latest.history)):
            number, sat = stage.rounds_before + played, latest.history[played]
            then = replace(
                latest,
                history=latest.history[:played],
                left=frozenset(latest.entries) - named((sat,)),
                skips={},
                results=results_after(event_results, stage, number),
            )
            found.rounds[number + 1] = stage, then, sat
    for stage in seeded:
        found.went[stage], found.seeds[stage] = _went_and_would_go(event_results, stage)
    return found


def _went_and_would_go(event_results: EventResults, stage: Stage) -> tuple[list[int], list[int]]:
    """Who went through, alone or in a new partnership, and as many as the standings now put first.

    Those who went home instead still don't go through.
    """
    entries, table = (
        {entry.pk: entry for entry in event_results.entries},
        ranked(event_results, stage.rounds_before),
    )
    ranked_then = {row.record.entry for row in table.rows if not row.is_out}
    alone = {entry.player_id: entry.pk for entry in event_results.entries if entry.player_id}
    went: list[int] = []
    for seed in (entries[pk] for pk in stage.seeding if pk in entries):
        own = [seed.pk] if seed.pk in ranked_then else [alone.get(player.pk, 0) for player in seed.players]
        went += [entry for entry in own if entry in ranked_then]
    rows = [row for row in table.rows if row.record.entry in went or not entries[row.record.entry].left]
    order = in_order_of_merit(replace(table, rows=rows), stage.drawn_from)
    return went, [row.record.entry for _rank, row in order][: len(went)]


def outdated(
    before: SeatingBasis, now: SeatingBasis, *, new_winner: bool = False, was_open: bool = False
) -> list[str]:
    """What would have been seated or seeded otherwise, and stays as it is.

    With a `new_winner`, all that was seated on the game is named, whether or not it would differ.
    A game that `was_open` left no standings worth comparing with, so the seeding itself is.
    """
    lines: list[str] = []
    for number in sorted(before.rounds.keys() & now.rounds.keys()):
        stage, then, sat = now.rounds[number]
        if new_winner or _seated_otherwise(stage, before.rounds[number][1], then, sat):
            words = _("{round} was seated on the old result, and stays. To seat it again, undo its start.")
            lines.append(words.format(round=stage.live_rounds().get(number=number)))
            break
    for stage, seeds in now.seeds.items():
        was, went = before.seeds.get(stage, seeds), now.went[stage]
        # New partnerships keep no record of their players' order, so there the same people are enough.
        is_as_seeded = seeds == went or (set(was) != set(seeds) == set(went) and went[0] not in stage.seeding)
        if new_winner if was == seeds and not was_open else not is_as_seeded:
            lines += _other_seeds(went, was, seeds, now.names)
            words = _(
                "The {format} was seeded on the old standings, and stays. To seed it again, undo its set-up."
            )
            lines.append(words.format(format=stage.format.name.lower()))
    return lines


def _seated_otherwise(stage: Stage, was: Situation, now: Situation, sat: seating.Round) -> bool:
    chosen = stage.format
    if was.results == now.results:
        return False
    if was.results is None or now.results is None:
        return now.results is None

    def companies(round_: seating.Round) -> set[frozenset[int]]:
        return set(map(frozenset, round_.tables))

    return companies(chosen.plan(now)[-1]) not in (companies(sat), companies(chosen.plan(was)[-1]))


def _other_seeds(went: list[int], was: list[int], now: list[int], names: dict[int, str]) -> Iterator[str]:
    if through := [names[entry] for entry in now if entry not in went]:
        yield _("{through} would go through instead of {out}.").format(
            through=listed(through), out=listed([names[entry] for entry in went if entry not in now])
        )
    elif set(was) == set(now):
        for place, (old, entry) in enumerate(zip(was, now, strict=True), 1):
            if old != entry:
                yield _("{name} would go through in place {place}, not {old}.").format(
                    name=names[entry], place=place, old=was.index(entry) + 1
                )
