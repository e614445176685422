"""A league's fixtures and results, to download."""

from django.utils.translation import gettext as _

from games.formats import FORMATS
from games.rules import Final
from games.rules.scoring import dashed
from league.files.leagues.matches import EACH_GAME
from league.files.listings import Cell, Listing, without_empty_columns
from league.files.stated import Stated
from league.models import Event
from league.reports.leagues.fixtures import FixtureLine, league_lines, league_stage
from league.reports.play.games import final_scores
from league.reports.standings.live_standings import shown_standings
from league.reports.transfer.games_files import ending_of
from league.reports.transfer.reading_back import bonuses_of, fixtures_import


def fixtures_listing(event: Event) -> Listing:
    """It imports to the league's table, or else says that it is only for reading."""
    stage, imports = league_stage(event), fixtures_import(event)
    table, finals = shown_standings(event), final_scores(event)
    divisions = {row.record.entry: row.group_name for row in table.rows if imports}
    rows: list[list[Cell]] = [
        [
            *(line.round, line.fixture.date, line.fixture.time),
            *((line.title, "") if line.others else (line.home.name, line.away.name)),
            *(line.fixture.venue, line.result, divisions.get(line.home.pk)),
            *(line.score if line.result else (None, None)),
            _each_game(line, finals) if imports else None,
        ]
        for line in (league_lines(stage) if stage else ())
    ]
    headings = [_("Round"), _("Date"), _("Time"), _("Home"), _("Away"), _("Where"), _("Result")]
    optional = [_("Division"), _("Home score"), _("Away score"), EACH_GAME]
    rank_by = table.stage.rank_by
    stated = Stated(
        event.rules if any(row[-1] for row in rows) else None,
        rank_by if imports and tuple(rank_by) != FORMATS["team-league"].rank_by else (),
        schedule=stage.schedule if stage else None,
        only_for_reading=not imports,
        bonuses=bonuses_of(table) if imports else (),
    )
    return stated.added_to(without_empty_columns(_("Fixtures"), headings + optional, rows, *optional))


def _each_game(line: FixtureLine, finals: dict[int, Final]) -> str:
    """A game that isn't over leaves a gap."""
    games = (
        f"{dashed(game.scores)} {ending_of(game, finals.get(game.pk), line.event.rules)}".strip()
        * game.finished
        for game in line.games
    )
    return "; ".join(games).rstrip("; ")
