"""What the room should see now."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from league.models import Event, Game
from league.names import alphabetical
from league.reports.play.games import side_lines, with_seats
from league.reports.play.hall import room
from league.reports.play.rounds import rounds_to_browse
from league.reports.standings import event_words
from league.reports.standings.columns import deciding_figure, titled_tables
from league.reports.standings.live_standings import shown_standings
from league.reports.standings.podium import Podium, podiums

SEATING_STAYS_FOR = timedelta(minutes=3)


@dataclass(frozen=True)
class Screen:
    """It holds `seats` (name, table), or `podiums` and `places` (rank, name, figure), or neither.

    A place without a rank is the title of a table.
    """

    round: int | None
    seats: list[tuple[str, int | None]]
    places: list[tuple[str, str, str]]
    basis: str
    playing: list[int]
    podiums: Sequence[Podium] = ()
    away: Sequence[str] = ()


def people_are_finding_seats(event: Event) -> bool:
    """Before play, and early in a round, until its first result."""
    now = room(event)
    if event.finished or now.current is None:
        return not event.finished
    if now.in_a_bracket:
        return bool(now.playing)
    return not now.has_a_result and timezone.now() - now.current.started_at < SEATING_STAYS_FOR


def screen(event: Event, seating: bool) -> Screen:
    open_games = Game.of(event).filter(finished=False) if not event.finished else Game.objects.none()
    table = shown_standings(event)
    is_in_a_hall = table.stage.format.seats_people and not table.stage.format.is_dated
    playing = sorted(room(event).playing) if is_in_a_hall and not event.finished else []
    if is_in_a_hall and (seating or not table.games or (event.hide_standings and playing)):
        if table.stage.format.eliminates:
            seats: list[tuple[str, int | None]] = [
                (side.name, game.match.table) for game in with_seats(open_games) for side in side_lines(game)
            ]
            return Screen(None, sorted(seats, key=lambda seat: alphabetical(seat[0])), [], "", playing)
        _, sheet = rounds_to_browse(event, None)
        if sheet is None:
            return Screen(None, [], [], "", playing)
        return Screen(sheet.number, sheet.by_name, [], "", playing, away=sheet.away)
    is_shown = not event.hide_standings and any(each.has_results for each in table.with_the_league)
    standing, places = podiums(event) if is_shown else [], list[tuple[str, str, str]]()
    on_a_podium = {entry for each in standing for entry in each.entries}
    for each, groups in titled_tables(table) if is_shown else ():
        for title, rows in groups:
            own = [
                (f"{row.rank}{'=' * row.shared}", row.name, deciding_figure(each, row))
                for row in rows
                if each is table.league or row.record.entry not in on_a_podium
            ]
            places += [("", title, ""), *own] if title and own else own
    basis = event_words.ranking(table.stage, table.measures) if is_shown or event.hide_standings else ""
    basis = event_words.lead(table) if table.league and is_shown else basis
    return Screen(None, [], places, basis, playing, standing)
