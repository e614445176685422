"""Everything on the organizer's page for an event."""

from collections.abc import Sequence
from dataclasses import dataclass

from games import seating
from games.formats import FORMATS
from league.actors import IN_CHARGE
from league.files.charts import chart_from_json
from league.models import Event, Game, LateResult, LogEntry, Verb
from league.modes import mode_of
from league.names import alphabetical
from league.reports.events.estimate import estimate_for, head_count
from league.reports.log.lines import LogLine, log_lines
from league.reports.play.absences import names_away
from league.reports.play.displaced import displaced
from league.reports.play.games import tell_late_result, with_seats
from league.reports.play.paper import changed_cards, numbers_that_hold
from league.reports.play.planning import StageProgress
from league.reports.play.rounds import (
    RoundSheet,
    TableLine,
    entry_names,
    planned_round,
    started_round,
    table_lines,
)
from league.reports.play.wishes import unmet_wishes
from league.reports.standings.drawing import Section, drawing


@dataclass(frozen=True)
class Proposal:
    """A new plan: who moves in which rounds, and the next round under it."""

    moves: list[tuple[str, tuple[int, ...]]]
    next: RoundSheet
    fairness: seating.Fairness


@dataclass(frozen=True)
class Console:
    """`open_games` are all the games on in a knockout, and otherwise those missing from earlier rounds."""

    stage_progress: StageProgress
    head_count: str
    estimate: str
    current: RoundSheet | None
    next: RoundSheet | None
    proposal: Proposal | None
    open_games: list[TableLine]
    bracket: list[Section]
    late: list[tuple[LateResult, str]]
    warnings: list[str]
    cards_changed: list[str]
    next_stage: str
    last_step: LogLine | None
    numbers_that_hold: Sequence[int] = ()


def console(event: Event) -> Console:
    stage_progress = StageProgress.of(event.stages.current())
    stage, situation, upcoming, names = (
        stage_progress.stage,
        stage_progress.situation,
        stage_progress.upcoming,
        entry_names(event),
    )
    current = mode_of(stage).round_in_play()
    open_games = Game.of(event).filter(finished=False).exclude(match__round=current)
    late = LateResult.objects.filter(game__in=Game.of(event), settled=False, set_aside=False)
    proposed = (
        chart_from_json(stage_progress.job.proposal)
        if stage_progress.job and stage_progress.job.proposal
        else ()
    )
    to_come = proposed[stage_progress.played :] or upcoming
    warnings = stage.format.warnings(situation) if to_come else []
    last = event.log.filter(undone=False, role__in=IN_CHARGE).exclude(
        verb__in=(*LogEntry.LASTING, Verb.UNDID)
    )[:1]
    return Console(
        stage_progress,
        head_count(stage.format, situation),
        estimate_for(stage_progress),
        started_round(current, names) if current else None,
        _next_round(stage_progress, upcoming[0], names) if upcoming else None,
        _proposal(stage_progress, proposed, names) if proposed else None,
        table_lines(sorted(with_seats(open_games), key=lambda game: game.match.table)),
        drawing(stage),
        [(each, tell_late_result(each)) for each in late],
        warnings + unmet_wishes(stage_progress, to_come, names) + displaced(stage_progress, names),
        sorted((names[entry] for entry in changed_cards(stage_progress)), key=alphabetical),
        FORMATS[event.next_stage["format_key"]].name.lower() if event.next_stage else "",
        next(iter(log_lines(list(last))), None),
        numbers_that_hold(stage_progress),
    )


def _next_round(stage_progress: StageProgress, planned: seating.Round, names: dict[int, str]) -> RoundSheet:
    number = stage_progress.next_number
    away = names_away(stage_progress.stage, number)
    return planned_round(number, planned, names, stage_progress.situation.left, away)


def _proposal(stage_progress: StageProgress, chart: seating.Chart, names: dict[int, str]) -> Proposal:
    moves = [(names[entry], rounds) for entry, rounds in stage_progress.moved_by(chart).items()]
    return Proposal(
        sorted(moves, key=lambda move: alphabetical(move[0])),
        _next_round(stage_progress, chart[stage_progress.played], names),
        seating.fairness(chart, stage_progress.situation.present),
    )
