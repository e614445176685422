"""The demo: a season of nights, tonight's in progress, a pairs league and a pub league."""

from datetime import timedelta
from random import Random
from typing import Any

from django.db import transaction

from games.formats import Options
from games.formats.schedule import Schedule
from games.ranking.prizes import Prizes
from games.ranking.seasons import Scheme
from games.robots import play_game
from games.rules import preset
from league.actions.events.made_up_leagues import rehearse_team_league
from league.actions.events.prizes import set_prizes
from league.actions.events.rehearsals import demo_club, made_up_name, rehearse, seeds
from league.actions.events.roster import enter_by_name
from league.actions.events.set_up import create_event
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.schedules import set_schedule
from league.actions.leagues.seasons import save_season, season_called
from league.actions.play.scoring import record_hands
from league.actors import UPCARD
from league.choices import Settings
from league.models import Club, Event, Game


@transaction.atomic
def set_up_demo() -> None:
    """Add all of it, unless it is there."""
    club, wanted = demo_club(), seeds()["season"]
    if club.events.filter(name=seeds()["nights"][-1]["name"]).exists():
        return
    today, first, nights = club.today(), seeds()["nights"][0], list[Event]()
    rules = preset(first["rules"], **first["house_rules"])
    for week, players in enumerate(wanted["earlier_nights"], 1):
        date = today - timedelta(days=first["days_ago"], weeks=len(wanted["earlier_nights"]) + 1 - week)
        settings = Settings(f"Week {week}", date, rules, rounds=wanted["rounds"])
        nights.append(rehearse(settings, players, seed=100 + week, members=wanted["members"]))
    for seed, night in enumerate(seeds()["nights"], 1):
        date, own = today - timedelta(days=night["days_ago"]), preset(night["rules"], **night["house_rules"])
        settings = Settings(night["name"], date, own, rounds=night["rounds"])
        event = rehearse(
            settings, night["players"], seed=seed, under_way_in_round=night.get("under_way_in_round")
        )
        event.entries.update(paid=True)
        set_prizes(event, Prizes.from_json(seeds()["prizes"]), by=UPCARD)
        nights += [event] if event.finished else []
    scheme = Scheme(best=wanted["best"], least_nights=wanted["least_nights"], tie_breaks=("wins",))
    save_season(season_called(club, wanted["name"]), wanted["name"], scheme, nights)
    _set_up_league(club, seeds()["league"])
    _set_up_pub_league(club, seeds()["pub_league"])


def _set_up_pub_league(club: Club, wanted: dict[str, Any]) -> None:
    first = club.today() - timedelta(weeks=wanted["weeks_played"], days=-4)
    settings = Settings(
        wanted["name"], first, preset("four-british"), "team-league", options=Options(cycles=2)
    )
    size = seeds()["teams"]["size"]
    rehearse_team_league(
        settings, wanted["teams"], size, seed=1, divisions=wanted["divisions"], until=club.today()
    )


def _set_up_league(club: Club, wanted: dict[str, Any]) -> None:
    first, random = club.today() - timedelta(weeks=wanted["weeks_played"], days=-3), Random(1)
    settings = Settings(
        wanted["name"], first, preset("four-american"), "league", options=Options(cycles=2)
    ).having(published=True)
    event = create_event(club, settings, by=UPCARD, seed=1)
    teams = [("", [made_up_name(2 * team), made_up_name(2 * team + 1)]) for team in range(wanted["teams"])]
    enter_by_name(event, teams, by=UPCARD)
    set_schedule(event, first, Schedule("19:30", venue=wanted["venue"]), {}, by=UPCARD)
    draw_fixtures(event, by=UPCARD)
    for game in Game.of(event).filter(match__fixture__date__lt=club.today()):
        record_hands(game, list(play_game(game.rules, random, game.first_dealer)), by=UPCARD)


def delete_demo() -> None:
    Club.objects.filter(is_demo=True).delete()
