"""A season's table and a player's page, in a club of 300 players, 500 nights and 250,000 hands."""

from benchmarks import scratch_site  # noqa: F401

# isort: split
import datetime
import json
import time
from random import Random
from statistics import median
from typing import Any

from django.db import connection
from django.db.models import Count
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.rules import preset
from league.actions.changing import changing_club
from league.actions.club.clubs import create_club
from league.actions.events.demo import delete_demo
from league.actions.events.rehearsals import made_up_name, rehearse
from league.actions.events.set_up import publish
from league.actions.jobs.running import run_chores_here
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.transfer.imported_events import export_in_steps, take_up_export
from league.actors import UPCARD
from league.choices import Settings
from league.models import RecordedHand, Season
from league.reports.transfer.exports import whole_event
from league.reports.transfer.stored_rows import as_json

PLAYERS, NIGHTS, DIFFERENT_NIGHTS, RUNS = 300, 500, 5, 9
FIRST = datetime.date(2016, 1, 5)


def add_nights(season: Season, exports: list[dict[str, Any]], numbers: range) -> None:
    """Played nights are imported again and again, each time with other players."""
    for number in numbers:
        export = exports[number % len(exports)]
        names = map(made_up_name, Random(number).sample(range(PLAYERS), len(export["players"])))
        players = [each | {"name": name} for each, name in zip(export["players"], names, strict=True)]
        date = FIRST + datetime.timedelta(weeks=number)
        with changing_club(season.club):
            *_, event = export_in_steps(season.club, export | {"players": players}, f"Night {number}", date)
            take_up_export(event, (), UPCARD)
        put_in_season(event, season, by=UPCARD)
        publish(event, True, by=UPCARD)


def measure(season: Season) -> None:
    began = time.perf_counter()
    run_chores_here()
    hands = RecordedHand.objects.filter(game__match__round__stage__event__season=season).count()
    print(
        f"{season.events.count()} nights, {hands:,} hands. "
        f"Ratings and a backup: {time.perf_counter() - began:.0f} s"
    )
    keenest = season.club.players.annotate(games=Count("seats")).order_by("-games")[0]
    for what, address in (
        ("Season table", season.get_absolute_url()),
        ("Player's page", keenest.get_absolute_url()),
    ):
        times = []
        for _ in range(RUNS):
            with changing_club(season.club):  # so that nothing is cached
                pass
            with CaptureQueriesContext(connection) as asked:
                began = time.perf_counter()
                assert Client().get(address, headers={"Host": "localhost"}).status_code == 200
                times.append(1000 * (time.perf_counter() - began))
        print(f"  {what}: median {median(times):.0f} ms, {len(asked)} queries", flush=True)


def main() -> None:
    night = Settings(
        "Night", FIRST, preset("four-american", deals=10, target="none", stick_the_dealer="yes"), rounds=5
    )
    exports = [
        json.loads(as_json(whole_event(rehearse(night, 40, seed=seed)))) for seed in range(DIFFERENT_NIGHTS)
    ]
    delete_demo()
    season = season_called(create_club("Big"), "All time")
    for numbers in (range(NIGHTS // 10), range(NIGHTS // 10, NIGHTS)):
        add_nights(season, exports, numbers)
        measure(season)


if __name__ == "__main__":
    main()
