"""Rounds, played or planned, table by table."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import seating
from games.rules.wording import counted
from games.seating.tables import sides
from league.models import Event, Game, Round
from league.modes import mode_of
from league.names import alphabetical
from league.reports.play.absences import names_away, standing_in
from league.reports.play.games import SideLine, side_lines, with_seats
from league.reports.play.planning import StageProgress


@dataclass(frozen=True)
class TableLine:
    """A table of a planned round has no `game` yet. `note` is its place in a bracket, or its kind of game."""

    number: int
    sides: list[SideLine]
    game: Game | None = None
    note: str = ""


@dataclass(frozen=True)
class RoundSheet:
    number: int
    started: bool
    tables: list[TableLine]
    out: list[str]
    by_name: list[tuple[str, int | None]]
    """Each entry with its table, in alphabetical order."""
    away: list[str]
    """Those without a table who aren't sitting out."""

    @property
    def finished(self) -> int:
        return sum(bool(table.game and table.game.finished) for table in self.tables)

    @property
    def all_in(self) -> bool:
        return self.finished == len(self.tables)


def entry_names(event: Event) -> dict[int, str]:
    return {entry.pk: entry.name for entry in event.live_entries()}


def table_lines(games: list[Game]) -> list[TableLine]:
    """`games` come `with_seats`."""
    title_of = {stage: stage.slot_titles() for stage in {game.stage for game in games}}
    return [
        TableLine(game.match.table, side_lines(game), game, game_note(game, title_of[game.stage]))
        for game in games
    ]


def game_note(game: Game, title_of: dict[str, str]) -> str:
    if game.match.slot:
        title, best_of = title_of[game.match.slot], game.stage.options.best_of
        if best_of > 1:
            return _("{round}, game {number} of up to {most}").format(
                round=title, number=game.number, most=best_of
            )
        return title
    variant, main = game.rules.variant, game.event.rules.variant
    if variant == main:
        return ""
    return (
        variant.name
        if variant.has_partners and main.has_partners
        else _("{variant}: scaled in the standings").format(variant=variant.name)
    )


def started_round(started: Round, names: dict[int, str]) -> RoundSheet:
    games = with_seats(Game.of(started.stage.event).filter(match__round=started))
    tables = dict(started.places.filter(set_aside=False).values_list("entry_id", "match__table"))
    away, guests = names_away(started.stage, started.number), list[tuple[str, int | None]]()
    for each in standing_in(started):
        if tables.get(each.owner) == each.table:
            del tables[each.owner]
            away.append(names[each.owner])
        if each.entry:
            tables[each.entry] = each.table
            away = [name for name in away if name != names[each.entry]]
        else:
            guests.append((each.name, each.table))
    places = [(names[entry], table) for entry, table in tables.items() if table != 0]
    return _sheet(started.number, True, table_lines(list(games)), [*places, *guests], away)


def planned_round(
    number: int, planned: seating.Round, names: dict[int, str], left: frozenset[int], away: Sequence[str] = ()
) -> RoundSheet:
    tables = []
    places: list[tuple[str, int | None]] = [
        (names[entry], None) for entry in planned.out if entry not in left
    ]
    for table_number, table in enumerate(planned.tables, 1):
        lines = [
            SideLine(at, " & ".join(names[entry] for entry in side), 0, False)
            for at, side in enumerate(sides(table), 1)
        ]
        tables.append(
            TableLine(
                table_number, lines, note="" if left.isdisjoint(table) else _("A side has left: forfeit")
            )
        )
        places += [(names[entry], table_number) for entry in table if entry not in left]
    return _sheet(number, False, tables, places, away)


def _sheet(
    number: int,
    started: bool,
    tables: list[TableLine],
    places: list[tuple[str, int | None]],
    away: Sequence[str],
) -> RoundSheet:
    out = sorted((name for name, table in places if table is None), key=alphabetical)
    by_name = sorted([*places, *((name, None) for name in away)], key=lambda place: alphabetical(place[0]))
    return RoundSheet(number, started, tables, out, by_name, sorted(away, key=alphabetical))


def rounds_to_browse(event: Event, number: int | None) -> tuple[list[int], RoundSheet | None]:
    """The numbers of the rounds that have seats, and one of those rounds: by default the one in play."""
    stage_progress, names = StageProgress.of(event.stages.current()), entry_names(event)
    started = dict(
        Game.of(event)
        .order_by("match__round__number", "-finished")
        .values_list("match__round__number", "finished")
    )
    planned = dict(enumerate(() if event.finished else stage_progress.upcoming, stage_progress.next_number))
    numbers = [*started, *planned]
    in_play = [
        each for each, finished in started.items() if not finished and stage_progress.stage.format.eliminates
    ]
    shown = number or next(iter(in_play), 0) or max(started, default=stage_progress.next_number)
    if shown in started:
        played = Round.objects.get(stage__event=event, set_aside=False, number=shown)
        return numbers, started_round(played, names)
    if shown not in planned:
        return numbers, None
    away = names_away(stage_progress.stage, shown)
    return numbers, planned_round(shown, planned[shown], names, stage_progress.situation.left, away)


def progress(event: Event) -> str:
    """How far the event has got, in a few words."""
    mode = mode_of(event.stages.current())
    if not event.finished:
        return mode.progress()
    last = mode.round_in_play()
    return (
        _("Finished after {rounds}").format(rounds=counted(last.number, "round")) if last else _("Finished")
    )
