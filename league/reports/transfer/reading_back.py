"""Whether a download would import to the table that it came from: the same places and points."""

from django.db.models import Q

from games.refusal import Refusal
from league.files.games import read_games
from league.files.grids import read_grids
from league.files.kinds import GAMES
from league.files.listings import Listing, as_csv
from league.files.night_tables import places_and_points
from league.files.own_files import add_stated, as_stated
from league.files.readings import Reading
from league.files.sheets import lay_out
from league.files.stated import Bonus
from league.models import Event, Game, Match, Role
from league.names import name_key
from league.reports.standings.live_standings import shown_standings
from league.reports.standings.rows import Standings

# A league's fixtures tell nothing of these.
BEYOND_FIXTURES = {"lot", "loners", "euchres"}


def bonuses_of(table: Standings) -> list[Bonus]:
    return [Bonus(name, each.points, each.reason) for name, each in table.adjustments]


def is_one_table(table: Standings) -> bool:
    """The event has had one stage, and all who played are ranked."""
    return table.stage.number == 1 and set(table.unranked) <= {Role.STRUCK}


def cards_import(table: Standings) -> bool:
    """A card with only a total doesn't tell of how many games it is."""
    ranked_by, named = set(table.stage.rank_by), {row.name for row in table.rows}
    return (
        is_one_table(table)
        and not (table.unranked or table.stage.format.seats_people or "lot" in ranked_by)
        and (
            "points-per-game" not in ranked_by or all(row.record.high_game is not None for row in table.rows)
        )
        and all(name in named for name, _each in table.adjustments)
    )


def fixtures_import(event: Event) -> bool:
    """Not while the standings are hidden, for bonuses and penalties are hidden with them."""
    table = shown_standings(event)
    stage, ranked_by = table.stage, set(table.stage.rank_by)
    if event.is_hidden or table.unranked or not (is_one_table(table) and stage.format.has_league_table):
        return False
    live = Match.objects.filter(round__stage=stage, round__set_aside=False, set_aside=False)
    on_other_terms = ~Q(length=stage.schedule.match_length) | Q(
        score__isnull=False, score_is_points=not stage.terms.on_points
    )
    return not (
        ranked_by & BEYOND_FIXTURES
        or ("points" in ranked_by and event.rules.lone_bonus)
        or any(each.in_league_points != stage.adjusts_match_points for _name, each in table.adjustments)
        or live.filter(on_other_terms).exists()
        or live.values("places__entry").order_by().distinct().count() != len(table.rows)
        or Game.in_stage(stage).filter(own_rules__isnull=False).exists()
    )


def games_give(listing: Listing, table: Standings) -> bool:
    """It is read as an import would. Someone with no game and no points may be missing."""
    try:
        grids, reading, stated = as_stated(read_grids(as_csv(listing), []), Reading(), [])
        rows = lay_out(grids, [GAMES]).rows([])
        add_stated([night := read_games(rows, reading.rules, partnerships=reading.partnerships)], stated)
    except Refusal:
        return False
    read = places_and_points(night, reading.rules, table.measures)
    return read == {
        name_key(row.name): (row.rank, round(float(row.points), 3))
        for row in table.rows
        if row.record.played or row.record.awards or name_key(row.name) in read
    }
