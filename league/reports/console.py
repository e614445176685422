"""Everything on the organizer's page for an event."""

from dataclasses import dataclass

from games import seating
from games.formats import FORMATS
from league.files.charts import chart_from_json
from league.models import Event, Game, LateResult, LogEntry, Verb
from league.names import alphabetical
from league.reports.displaced import displaced
from league.reports.drawing import Section, drawing
from league.reports.estimate import estimate_for, head_count
from league.reports.games import tell_late_result, with_seats
from league.reports.log import LogLine, log_lines
from league.reports.paper import changed_cards
from league.reports.planning import Outlook
from league.reports.rounds import (
    RoundSheet,
    TableLine,
    entry_names,
    planned_round,
    started_round,
    table_lines,
)
from league.reports.wishes import unmet_wishes


@dataclass(frozen=True)
class Proposal:
    """A new plan: who moves in which rounds, and the next round under it."""

    moves: list[tuple[str, tuple[int, ...]]]
    next: RoundSheet
    fairness: seating.Fairness


@dataclass(frozen=True)
class Console:
    """`open_games` are all the games on in a knockout, and otherwise those missing from earlier rounds."""

    outlook: Outlook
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


def console(event: Event) -> Console:
    outlook = Outlook.of(event.current_stage())
    stage, known, upcoming, names = outlook.stage, outlook.situation, outlook.upcoming, entry_names(event)
    current = None if stage.way.eliminates else stage.current_round()
    open_games = Game.of(event).filter(finished=False).exclude(match__round=current)
    late = LateResult.objects.filter(game__in=Game.of(event), settled=False, set_aside=False)
    proposed = chart_from_json(outlook.job.proposal) if outlook.job and outlook.job.proposal else ()
    to_come = proposed[outlook.played :] or upcoming
    warnings = stage.format.warnings(known) if to_come else []
    last = event.log.filter(undone=False, table=None).exclude(verb__in=(*LogEntry.LASTING, Verb.UNDID))[:1]
    return Console(
        outlook,
        head_count(stage.format, known),
        estimate_for(outlook),
        started_round(current, names) if current else None,
        planned_round(outlook.next_number, upcoming[0], names, known.left) if upcoming else None,
        _proposal(outlook, proposed, names) if proposed else None,
        table_lines(sorted(with_seats(open_games), key=lambda game: game.match.table)),
        drawing(stage),
        [(each, tell_late_result(each)) for each in late],
        warnings + unmet_wishes(outlook, to_come, names) + displaced(outlook, names),
        sorted((names[entry] for entry in changed_cards(outlook)), key=alphabetical),
        FORMATS[event.next_stage["format_key"]].name.lower() if event.next_stage else "",
        next(iter(log_lines(list(last))), None),
    )


def _proposal(outlook: Outlook, chart: seating.Chart, names: dict[int, str]) -> Proposal:
    moves = [(names[entry], rounds) for entry, rounds in outlook.moved_by(chart).items()]
    return Proposal(
        sorted(moves, key=lambda move: alphabetical(move[0])),
        planned_round(outlook.next_number, chart[outlook.played], names, outlook.situation.left),
        seating.fairness(chart, outlook.situation.present),
    )
