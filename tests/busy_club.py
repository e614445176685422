"""A club in which nearly everything has happened."""

import datetime

from games.formats import Options
from games.formats.schedule import Schedule
from games.ranking.prizes import Prizes
from games.rules import Final, preset
from games.rules.score_cards import WrittenCard
from league.actions.club.clubs import save_rule_set
from league.actions.club.merges import merge_players
from league.actions.club.players import add_players
from league.actions.events.door import check_in
from league.actions.events.draws import list_draws, make_draw, settle_fifty_fifty
from league.actions.events.held_names import hold_name
from league.actions.events.invitations import set_invitation
from league.actions.events.leaving import withdraw
from league.actions.events.money_lines import add_line
from league.actions.events.prizes import set_prizes
from league.actions.events.roster import adjust
from league.actions.events.sign_ups import sign_up
from league.actions.events.singles import come_alone
from league.actions.events.stages import choose_next_stage
from league.actions.events.teams import label_entries
from league.actions.jobs.running import run_chores_here
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.fixtures import move_match
from league.actions.leagues.schedules import set_schedule
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.play.finishing import finish
from league.actions.play.rounds import start_round
from league.actions.play.score_cards import keep_own_card, type_card
from league.actions.play.scoring import enter_final, record_hands
from league.actions.play.seating import set_wishes, substitute
from league.actions.transfer.imports import import_at_once
from league.actions.undo import undo
from league.actors import UPCARD
from league.choices import NextStage
from league.files.readings import Reading
from league.models import Draw, Game, MoneyLine
from league.models.fixtures import Fixture
from league.reports.club.ratings import rating_table
from league.reports.leagues.seasons import season_table
from league.reports.who.choices import Choice
from league.tabular import event_listings
from league.tabular.careers import ratings_listing
from league.tabular.club_listings import events_listing, partnerships_listing, players_listing
from league.tabular.fixtures import fixtures_listing
from league.tabular.seasons import season_listing
from tests.consent import AGREED
from tests.leagues import bare, fill_in, lines, team_league
from tests.nights import (
    DATE,
    TABLE_1,
    begun,
    euchred,
    game_at,
    loner,
    made,
    open_games,
    pairs,
    planned,
    play_round,
)
from tests.usual import forfeit, send_hand, set_up_next_stage

PLAYERS = ["=1+1", "-Bo", "Zoë", "李明", "Ed", "Flo", "Gus", "Hal", "Ida"]


def finished_night(club, players=PLAYERS):
    """A mixer with hands, a sit-out, a bonus, a forfeit and a substitute, and then a knockout."""
    event = begun(club, players, rounds=2)
    record_hands(game_at(event), [loner(1), euchred(1), loner(3), made(1), made(1)], by=UPCARD)
    substitute(game_at(event), 2, "Sub", 3, by=UPCARD)
    forfeit(game_at(event, 2), [1], by=UPCARD)
    adjust(event.entries.first(), 3, "Brought cake", by=UPCARD)
    play_round(event, 2, (11, 9))
    choose_next_stage(event, NextStage("knockout", top=2, options=Options(best_of=3)), by=UPCARD)
    set_up_next_stage(event, by=UPCARD)
    start_round(event, 3, by=UPCARD)
    while games := open_games(event):
        enter_final(games[0], Final((10, 6)), by=UPCARD)
    set_prizes(event, Prizes(added=1000, places=(100,)), by=UPCARD)
    finish(event, by=UPCARD)
    list_draws(event, [Draw(kind="fifty"), Draw(kind="door", goods="A ham")], by=UPCARD)
    settle_fifty_fifty(event.draws.first(), 2500, event.entries.first(), None, by=UPCARD)
    make_draw(event.draws.last(), by=UPCARD)
    add_line(MoneyLine(event=event, kind="cost", cents=350, reason="Tea"), by=UPCARD)
    return event


def night_under_way(club, players=PLAYERS):
    event = planned(club, players)
    first, second = event.entries.all()[:2]
    set_wishes(event, {"apart": [[first.pk, second.pk]]}, by=UPCARD)
    set_invitation(event, {"sign_up_open": True}, by=UPCARD)
    set_invitation(event, {"starts_at": datetime.time(19, 30), "place": "Oak Hall"}, by=UPCARD)
    sign_up(event, "Latecomer", label="Bowers", contact="ed@example.org", answer="No nuts")
    play_round(event, 1)
    start_round(event, 2, by=UPCARD)
    for number in (1, 2):
        send_hand(game_at(event, 1, 2), number, made(1), key=f"hand {number}", by=TABLE_1)
    undo(event.log.first(), by=UPCARD)
    return event


def league_under_way(club, teams=("Ed & Flo", "Gus & Hal", "Ida & Zoë")):
    event = planned(club, teams, format_key="league", rounds=None)
    set_schedule(event, DATE, Schedule(venue="Elm Hall"), {}, by=UPCARD)
    draw_fixtures(event, by=UPCARD)
    for game in open_games(event)[:3]:
        enter_final(game, Final((10, 2)), by=UPCARD)
    move_match(Fixture.objects.filter(match__round__stage__event=event).last(), None, "19:00", "", by=UPCARD)
    return event


def pub_league(club):
    """A card with names, a bare score and a deduction."""
    event = team_league(club, ["Swan @ The Swan: Ed, Flo, Gus, Hal", "Bell: Ida, Zoë", "Crown"], pairs=2)
    first, second, _third = lines(event)
    fill_in(first, [(10, 4)] * 4, names={(0, 0, 0): "Sub"})
    bare(second, 3, 1)
    adjust(first.home, -1, "Late card", by=UPCARD)
    return event


def night_of_cards(club):
    event = planned(club, PLAYERS[3:7], format_key="cards")
    first, second, *_rest = event.entries.all()
    type_card(first, WrittenCard((10, None, 7), 18, 1), by=UPCARD)
    keep_own_card(second, {1: 10}, phone="a phone's long mark", by=TABLE_1)
    label_entries(event, {first.pk: ("Aces", ""), second.pk: ("Aces", "")}, by=UPCARD)
    return event


def fill(club):
    put_in_season(finished_night(club), season_called(club, "Winter"), by=UPCARD)
    night_under_way(club)
    league_under_way(club)
    night_of_cards(club)
    pub_league(club)
    save_rule_set(club, "Ours", preset("four-american"))
    import_at_once(club, "roster.csv", b"Name,Email\nEddie,ed@example.org", Reading(), by=UPCARD)
    merge_players(*add_players(club, ["Ed", "Eddie"]), by=AGREED)
    run_chores_here()


def as_it_reads(club, *, links=True):
    """All that a person can see of the club, with no ids."""
    tables = [
        players_listing(club),
        partnerships_listing(club),
        events_listing(club),
        ratings_listing(rating_table(club, public=False)),
    ]
    tables += [season_listing(season_table(season)) for season in club.seasons.all()]
    for event in club.events.all():
        tables += [
            getattr(event_listings, f"{name}_listing")(event)
            for name in ("standings", "games", "seating", "log", "sign_ups", "cards", "teams")
        ]
        tables += [
            fixtures_listing(event),
            event_listings.hands_listing(Game.of(event)),
            list(event.tables.values_list(*("token", "code") if links else ["number"])),
        ]
    return tables


def names_that_wait(club):
    """A night for pairs with a question, a single, someone not here yet, a stray and a remembered slip."""
    event = planned(club, pairs(3), format_key="swiss")
    withdraw(event.entries.last(), by=UPCARD)
    withdraw(check_in(event, Choice("", ("Gus Ferris", "Hal Yoder")), by=UPCARD), by=UPCARD)
    come_alone(
        event, Choice("Kathy Jones", ("Kathy Jones",), explains=(("Kathey", "Kathy Jones"),)), by=UPCARD
    )
    hold_name(event, "Kathy Jnoes", by=UPCARD)
    return event
