"""What is on at one table."""

from collections.abc import Callable

from django.db.models import F, Max

from league.actors import IN_CHARGE
from league.models import Event, Game, LogEntry, Place, Scope, Table, Verb
from league.modes import mode_of
from league.reports.caching.freshness import State, cached, clubs_own_state, event_state
from league.reports.caching.lookups import stage_in_play
from league.reports.play.hall import room
from league.reports.play.planning import StageProgress

LEAVE_THE_SCORE = (
    Verb.UNDID,
    Verb.SENT_LATE,
    Verb.RECALLED,
    Verb.REFERRED,
    Verb.MERGED,
    Verb.DISPUTED,
    Verb.WITHDREW_DISPUTE,
    Verb.CONFIRMED,
)


def games_at(table: Table) -> list[Game]:
    return mode_of(stage_in_play(table.event)).games_at(table.number)


def seating_state(event: Event) -> tuple[int, State]:
    """It changes with all but what tables send, and begins with the last such step's id.

    Only in a knockout can a table's result move anybody.
    """
    steps = event.log.alias(for_all=F("scope").bitand(int(Scope.OTHER_TABLES))).filter(for_all__gt=0)
    last = steps.values_list("id", flat=True).first() or 0
    return last, (*clubs_own_state(event.club), room(event).in_a_bracket and event.results_revision)


def table_states(event: Event) -> Callable[[int], State]:
    """By a table's number: the `seating_state`, and the last step that the table has sent since."""

    def look() -> Callable[[int], State]:
        seating = seating_state(event)
        own = dict(event.log.filter(id__gt=seating[0]).order_by().values_list("table").annotate(Max("id")))
        return lambda table: (seating, own.get(table))

    return cached(("tables", event.pk), event_state(event), look)


def _is_still_on(game: Game) -> bool:
    stage = game.stage
    return stage == stage_in_play(game.event) and (not game.finished or mode_of(stage).is_current(game))


def is_tables_own(game: Game) -> bool:
    """A table may change its hands until play moves on or the organizer closes the game."""
    return _is_still_on(game) and not (game.time_called or (game.finished and game.final_score()))


def own_final(game: Game) -> LogEntry | None:
    """The step in which the table sent the game's final score, while the table may take that back."""
    step = game.log.filter(undone=False).exclude(verb__in=LEAVE_THE_SCORE).first() if game.finished else None
    is_own = step and step.verb == Verb.ENTERED_FINAL and step.role not in IN_CHARGE
    return step if is_own and _is_still_on(game) else None


def next_seats(game: Game) -> list[tuple[str, int | None]]:
    """Once a game is over: each of its entries whose next table is known, with it, or None for a sit-out."""
    if not game.finished or game.event.finished:
        return []
    tables: dict[int, int | None] = {}
    if game.stage.format.eliminates:
        tables |= Game.in_stage(game.stage).filter(finished=False).values_list("seats__entry", "match__table")
    elif game.match.round != room(game.event).current:
        following = Place.objects.filter(round=room(game.event).current, set_aside=False)
        tables |= following.values_list("entry", "match__table")
    elif upcoming := cached(
        ("to come", game.stage.pk), seating_state(game.event), lambda: StageProgress.of(game.stage).upcoming
    ):
        tables |= dict.fromkeys(upcoming[0].out)
        tables |= {entry: number for number, table in enumerate(upcoming[0].tables, 1) for entry in table}
    return [
        (place.entry.name, tables[place.entry_id])
        for place in game.match.places.all()
        if place.entry_id in tables
    ]
