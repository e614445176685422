"""The standings that pages show, with who rose and fell. All who ask share one working-out."""

from dataclasses import dataclass, replace

from league.models import Event, Scope
from league.reports.caching.freshness import State, cached, clubs_own_state, last_cached, results_state
from league.reports.standings.event_results import EventResults
from league.reports.standings.ranking import ranked
from league.reports.standings.rows import Standings

MOST_STEPS_FOLLOWED = 500


@dataclass(frozen=True)
class _Worked:
    """`last_step` is the log's last before the `event_results` was read.

    `was` has the ranks after round `earlier`.
    """

    table: Standings
    event_results: EventResults
    club: State
    last_step: int
    earlier: int
    was: dict[int, int]


def shown_standings(event: Event, after: int | None = None) -> Standings:
    """It has no rows while they are hidden. An action must see its own changes, and so uses `standings`."""
    slot = ("standings", event.pk, after)
    table = cached(slot, results_state(event), lambda: work_out(event, after, last_cached(slot))).table
    return replace(table, rows=[], adjustments=[], teams=[], league=None) if event.is_hidden else table


def work_out(event: Event, after: int | None, before: _Worked | None) -> _Worked:
    """Where the log shows that only some games' results have changed, only those are read again."""
    club, last_step = clubs_own_state(event.club), event.log.values_list("id", flat=True).first() or 0
    changed = _scored_since(event, before.last_step) if before and before.club == club else None
    event_results = (
        before.event_results.with_games_read_again(event, changed)
        if before and changed is not None
        else EventResults(event)
    )
    table = ranked(event_results, after)
    rounds = [number for number in table.rounds if table.stage.rounds_before < number <= (after or number)]
    if len(rounds) < 2 or table.stage.format.eliminates:
        return _Worked(table, event_results, club, last_step, 0, {})
    earlier = rounds[-2]
    if (
        before
        and changed is not None
        and before.earlier == earlier
        and all(
            game.round > earlier
            for game in (*before.event_results.games, *event_results.games)
            if game.id in changed
        )
    ):
        was = before.was
    else:
        was = {row.record.entry: row.rank for row in ranked(event_results, earlier).rows}
    rows = [replace(row, rose=was.get(row.record.entry, row.rank) - row.rank) for row in table.rows]
    return _Worked(replace(table, rows=rows), event_results, club, last_step, earlier, was)


def _scored_since(event: Event, step: int) -> set[int] | None:
    """The games that were scored after that step, or None if anything else happened too."""
    steps = list(event.log.filter(pk__gt=step).values_list("game_id", "scope")[:MOST_STEPS_FOLLOWED])
    only_scores = all(game and not scope & (Scope.PAGES | Scope.SEATING) for game, scope in steps)
    return (
        {game for game, _scope in steps if game} if only_scores and len(steps) < MOST_STEPS_FOLLOWED else None
    )
