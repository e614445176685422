"""Fill a data folder with made-up events under way, and write down the hands that are still to be sent."""

import json
import sys
from random import Random
from typing import Any

import django

django.setup()

from django.apps import apps
from django.db import connection, models, transaction
from django.utils import timezone

from games.robots import play_game
from games.rules import Hand, preset
from league.actions.club.clubs import create_club
from league.actions.club.players import add_players
from league.actions.events.rehearsals import made_up_name
from league.actions.events.roster import enter_by_name
from league.actions.events.set_up import create_event
from league.actions.jobs.running import run_chores_here, run_jobs_here
from league.actions.leagues.seasons import season_called
from league.actions.play.rounds import start_round
from league.actions.play.scoring import record_hands
from league.actors import UPCARD
from league.choices import Settings
from league.models import Game, NightLine
from league.runtime.database import prepare_database
from league.runtime.folders import data_folder

RULES, ROUNDS = preset("four-american"), 12
random = Random(1)


def _quick(hand: Hand) -> Hand:
    if hand.passed:
        return Hand(passed=True)
    return Hand(hand.maker, alone=bool(hand.alone), outcome=hand.result(RULES.variant))


GAMES = [[_quick(hand) for hand in play_game(RULES, random, 1)] for _ in range(200)]


def _typed(game: Game, number: int, hand: Hand) -> dict[str, object]:
    named = {"game": game.pk, "number": number, "key": f"{game.pk}-{number}"}
    if hand.passed:
        return named | {"maker": "pass"}
    return named | {"maker": hand.maker, "outcome": hand.outcome, "alone": "on" if hand.alone else ""}


def under_way(name: str, players: int, in_round: int) -> dict[str, Any]:
    """The tables of that round are at every point of their games, so games end at an even rate."""
    settings = Settings(name, timezone.localdate(), RULES, rounds=ROUNDS).having(published=True)
    event = create_event(create_club(name), settings, by=UPCARD, seed=1)
    enter_by_name(event, [("", [made_up_name(index)]) for index in range(players)], by=UPCARD)
    run_jobs_here(event)
    tables, links = [], {table.number: table.get_absolute_url() for table in event.tables.all()}
    for number in range(1, in_round + 1):
        with transaction.atomic():
            started = start_round(event, number, by=UPCARD)
            for game in Game.of(event).filter(match__round=started):
                hands = GAMES[game.match.table * (1 if number == in_round else number + 1) % len(GAMES)]
                played = game.match.table % len(hands) if number == in_round else len(hands)
                record_hands(game, hands[:played], by=UPCARD)
                if number == in_round:
                    typed = [_typed(game, at, hand) for at, hand in enumerate(hands, 1)]
                    tables.append({"link": links[game.match.table], "hands": typed[played:]})
    seats = [f"/p/{token}/" for token in event.entries.values_list("token", flat=True)]
    return {"page": event.get_absolute_url(), "tables": tables, "seats": seats}


def season_of(players: int, nights: int) -> dict[str, Any]:
    """Only its stored lines are made, for its page reads nothing else."""
    club = create_club("Season")
    season, members = (
        season_called(club, "Winter"),
        add_players(club, list(map(made_up_name, range(players)))),
    )
    for night in range(nights):
        settings = Settings(f"Night {night}", timezone.localdate(), RULES).having(published=True)
        event = create_event(club, settings, by=UPCARD)
        NightLine.objects.bulk_create(
            NightLine(event=event, player=each, place=place, numerator=random.randrange(20, 90))
            for place, each in enumerate(members, 1)
        )
    club.events.update(season=season, finished=True)
    return {"page": season.get_absolute_url()}


def _copy_every_club(copy: int) -> None:
    """Rows are copied by SQL, with ids moved up. Ids inside JSON aren't: nobody opens these clubs."""
    tables = list(apps.get_app_config("league").get_models(include_auto_created=True))
    shift = {model: model._base_manager.aggregate(last=models.Max("pk"))["last"] or 0 for model in tables}
    for model in tables:
        values = {}
        for field in model._meta.concrete_fields:
            column = values[f'"{field.column}"'] = f'"{field.column}"'
            if field.primary_key or field.related_model:
                values[column] = f"{column} + {shift.get(field.related_model or model, 0)}"
            elif field.unique:
                values[column] = f"{column} || '-{copy}'"
        table = model._meta.db_table
        connection.cursor().execute(
            f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} FROM {table}"
        )


def main() -> None:
    prepare_database()
    scenes = {}
    if sys.argv[1] == "crowded":
        under_way("Another", 24, 6)
        run_chores_here()
        with transaction.atomic():
            for copy in range(10):
                _copy_every_club(copy)
    elif sys.argv[1] == "shortcuts":
        scenes = {"season": season_of(256, ROUNDS)}
    elif sys.argv[1] == "hall":
        scenes = {"first": under_way("First", 256, 1)}
    else:
        scenes = {"first": under_way("First", 256, 1)}
        scenes |= {str(size): under_way(f"Of {size}", size, ROUNDS) for size in (200, 2000)}
    scenes["last"] = under_way("Last", 256, ROUNDS)
    run_chores_here()
    (data_folder() / "scenes.json").write_text(json.dumps(scenes))
    connection.close()


if __name__ == "__main__":
    main()
