"""What needs the organizer now, and the clocks."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from league.models import Event, Game, HeldHand, Job, Round, Stage, Table, Verdict
from league.modes import mode_of
from league.reports.caching.freshness import cached, results_state
from league.reports.play.games import scoreline, with_seats
from league.reports.play.planning import StageProgress


def in_doubt(stage: Stage) -> QuerySet[Game]:
    """Results that are disputed, or in the current round and still to be confirmed."""
    games = Game.in_stage(stage).filter(finished=True)
    awaited = games.filter(verdict=Verdict.AWAITED) if stage.event.confirm_results else games.none()
    awaited = awaited.filter(pk__in=mode_of(stage).current_games(stage.current_round()).values("pk"))
    return games.filter(verdict=Verdict.DISPUTED) | awaited


def countdown_basis(event: Event) -> str | None:
    """Names the round that is over, if the next may start by itself now."""
    if not event.advance_seconds or event.finished:
        return None
    stage = event.stages.current()
    current = stage.current_round()
    if current is None or Game.in_stage(stage).filter(finished=False).exists() or in_doubt(stage).exists():
        return None
    if HeldHand.waiting().filter(game__match__round=current).exists():
        return None
    return f"after-{current.pk}" if StageProgress.of(stage).upcoming else None


def countdown(event: Event) -> Job | None:
    return Job.objects.filter(stage__event=event, kind=Job.Kind.ADVANCE, state__in=Job.UNFINISHED).first()


@dataclass(frozen=True)
class Room:
    """`playing` are the tables with a game on in the `current` round, or anywhere in a bracket."""

    in_a_bracket: bool
    current: Round | None
    playing: frozenset[int]
    has_a_result: bool


def room(event: Event) -> Room:
    def look() -> Room:
        stage = event.stages.current()
        current = stage.current_round()
        rows = list(
            mode_of(stage).current_games(current).values_list("match__table", "finished", "withdrawn")
        )
        playing = frozenset(table for table, finished, _withdrawn in rows if not finished)
        return Room(
            stage.format.eliminates, current, playing, any(done and not left for _table, done, left in rows)
        )

    return cached(("room", event.pk), results_state(event), look)


@dataclass(frozen=True)
class Clocks:
    round_ends: datetime | None
    next_starts: datetime | None


def clocks(event: Event) -> Clocks:
    now, job = room(event), countdown(event) if event.advance_seconds else None
    ends = now.current.ends_at if now.current and now.playing and not event.finished else None
    return Clocks(ends, job.due_at if job else None)


@dataclass(frozen=True)
class Alerts:
    calling: list[Table]
    in_doubt: list[tuple[Game, str]]


def alerts(event: Event) -> Alerts:
    games = with_seats(in_doubt(event.stages.current()))
    return Alerts(list(event.tables.filter(calling=True)), [(game, scoreline(game)) for game in games])
