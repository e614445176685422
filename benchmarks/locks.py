"""How long an organizer's largest actions hold SQLite's write lock, while a phone scores another event.

python -m benchmarks.locks [word in a name]
"""

import csv
import datetime
import io
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count
from threading import Event as Flag
from threading import Thread
from typing import Any
from unittest.mock import patch
from urllib.parse import urlencode

from django.db import connection, connections

import benchmarks.scratch_site  # noqa: F401
from benchmarks.imports import DEALS, PLAYERS, cards, roster
from games.formats import Options
from games.formats.schedule import Schedule
from games.rules import preset
from league.actions.club.clubs import create_club
from league.actions.club.erasure import erase_player
from league.actions.club.links import replace_all_links
from league.actions.club.merges import merge_players
from league.actions.club.players import add_players
from league.actions.events.leaving import withdraw
from league.actions.events.roster import enter_by_name
from league.actions.events.set_up import create_event
from league.actions.jobs.running import run_jobs_here
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.schedules import set_schedule
from league.actions.play.rounds import start_round
from league.actions.transfer.imports import import_at_once
from league.actions.transfer.undoing_imports import undo_import
from league.actions.undo import undo
from league.actors import FULL_CONSENT, UPCARD
from league.choices import Settings
from league.files.readings import Reading
from league.models import Club, Event, Game, Import
from league.tabular.exports import export

TODAY, RULES = datetime.date.today(), preset("four-american", deals=DEALS, target=None)
Step = tuple[str, Callable[[], object]]


def night(club: Club, name: str, entries: int, size: int = 1, **settings: Any) -> Event:
    event = create_event(club, Settings(name, TODAY, preset("four", target=999), **settings), by=UPCARD)
    listed = [("", [f"{name} {entry}-{at}" for at in range(size)]) for entry in range(entries)]
    enter_by_name(event, listed, by=UPCARD)
    return event


def bring_in(club: Club, rows: Iterable[Sequence[object]], name: str = "Night") -> Import:
    csv.writer(text := io.StringIO()).writerows(rows)
    reading = Reading(name=name, rules=RULES, season="All", published=True)
    return import_at_once(club, "file.csv", text.getvalue().encode(), reading, by=UPCARD)[0]


def undo_latest_import(club: Club) -> None:
    undo_import(club.imports.filter(state=Import.State.DONE)[0], by=UPCARD.giving(FULL_CONSENT))


def rosters(club: Club) -> Iterator[Step]:
    for names in (10_000, 200_000):
        yield f"Import a roster of {names:,}", lambda: bring_in(club, roster(names))  # noqa: B023
        yield "Undo it", lambda: undo_latest_import(club)


def seasons(club: Club) -> Iterator[Step]:
    yield "Import 200 nights", lambda: bring_in(club, cards(PLAYERS, 200))
    kept, gone = add_players(club, ["Someone", "Player 1"])
    yield "Merge a player of all 200", lambda: merge_players(kept, gone, by=UPCARD.giving(FULL_CONSENT))
    yield "Erase them", lambda: erase_player(kept, by=UPCARD.giving(FULL_CONSENT))
    yield "Undo the import", lambda: undo_latest_import(club)


def big_nights(club: Club) -> Iterator[Step]:
    yield "Import a night of 2,000 players", lambda: bring_in(club, cards(2000, 1))
    content = export(club.events.get(), "json")
    yield (
        "Import its export",
        lambda: import_at_once(club, "a.json", content, Reading(name="B", again=True), by=UPCARD),
    )
    yield "Undo that", lambda: undo_latest_import(club)
    yield "Enter 2,000 players", lambda: night(club, "Big", 2000, rounds=2)
    run_jobs_here(event := club.events.get(name="Big"))
    yield "Start their round", lambda: start_round(event, 1, by=UPCARD)


def leagues(club: Club) -> Iterator[Step]:
    event = night(club, "League", 100, 2, format_key="league", options=Options(cycles=2))
    set_schedule(event, TODAY, Schedule(games=1), {}, by=UPCARD)
    yield "Draw a league of 9,900 games", lambda: draw_fixtures(event, by=UPCARD)
    drawn = event.log.all()[0]
    yield "Change its dates", lambda: set_schedule(event, TODAY, Schedule(weeks=2, games=1), {}, by=UPCARD)
    yield "Undo that", lambda: undo(event.log.all()[0], by=UPCARD.giving(FULL_CONSENT))
    yield "Replace its links", lambda: replace_all_links(club, by=UPCARD)
    yield "Take a team out", lambda: withdraw(event.entries.all()[0], by=UPCARD.giving(FULL_CONSENT))
    yield "Undo the draw", lambda: undo(drawn, by=UPCARD.giving(FULL_CONSENT))


@contextmanager
def transactions() -> Iterator[list[float]]:
    """The seconds from each BEGIN, which takes the lock, to its commit."""
    lasted, commit, began = [0.0], connection.commit, 0.0

    def watch(execute: Any, sql: str, *more: Any) -> Any:
        nonlocal began
        result = execute(sql, *more)
        began = time.perf_counter() if sql.startswith("BEGIN") else began
        return result

    def timed_commit() -> None:
        commit()
        lasted.append(time.perf_counter() - began)

    with connection.execute_wrapper(watch), patch.object(connections["default"], "commit", timed_commit):
        yield lasted


class Phone:
    """It sends three hands a second, all passed, so that its games never end."""

    def __init__(self, port: int, event: Event) -> None:
        self.port, self.answers, self.done = port, list[tuple[float, int]](), Flag()
        links = {table.number: table.get_absolute_url() for table in event.tables.all()}
        self.games = [(game.pk, links[game.match.table]) for game in Game.of(event)]

    def score(self) -> None:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-Queued": "yes"}
        for sent in count():
            if self.done.wait(0.3):
                return
            (game, link), number = self.games[sent % len(self.games)], sent // len(self.games) + 1
            began, line = time.perf_counter(), HTTPConnection("127.0.0.1", self.port)
            line.request(
                "POST",
                link,
                urlencode({"game": game, "number": number, "key": sent, "maker": "pass"}),
                headers,
            )
            status = line.getresponse().status
            self.answers.append((time.perf_counter() - began, status != 204))
            line.close()


def main() -> None:
    run_jobs_here(other := night(create_club("Other"), "Other", 200, rounds=1))
    start_round(other, 1, by=UPCARD)
    command = [sys.executable, "-m", "league", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ) as server:
        assert server.stdout
        phone = Phone(int(re.findall(r":(\d+)/", server.stdout.readline())[0]), other)
        Thread(target=phone.score, daemon=True).start()
        print("| Action | Takes | Longest lock | Slowest hand | Failed hands |\n" + "| --- " * 5 + "|")
        try:
            for scene in (rosters, seasons, big_nights, leagues):
                for name, action in (
                    scene(create_club(scene.__name__)) if "".join(sys.argv[1:]) in scene.__name__ else ()
                ):
                    _measure(name, action, phone)
        finally:
            phone.done.set()
            server.kill()


def _measure(name: str, action: Callable[[], object], phone: Phone) -> None:
    first, began = len(phone.answers), time.perf_counter()
    with transactions() as lasted:
        action()
    took, last = time.perf_counter() - began, len(phone.answers)
    while len(phone.answers) == last:
        time.sleep(0.05)
    waits, failures = zip(*phone.answers[first:], strict=True)
    figures = f"{took:.1f} s | {max(lasted):.1f} s | {max(waits):.1f} s | {sum(failures)} of {len(failures)}"
    print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
