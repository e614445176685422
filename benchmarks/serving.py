"""Times `serve` starting, and answering while its own worker searches for a chart.

python -m benchmarks.serving
"""

import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

# The book has no chart of this size, so the search runs for as long as it ever does.
LEAVE_A_JOB = """
import datetime
from games.rules import preset
from league.actors import UPCARD
from league.actions.events.set_up import create_event
from league.actions.events.rehearsals import demo_club
from league.actions.events.roster import enter_by_name
from league.choices import Settings
settings = Settings("Long", datetime.date.today(), preset("four"), rounds=39)
event = create_event(demo_club(), settings, by=UPCARD)
enter_by_name(event, [("", [f"Player {number}"]) for number in range(40)], by=UPCARD)
"""


def milliseconds(address: str) -> float:
    began = time.perf_counter()
    build_opener(ProxyHandler({})).open(address, timeout=30).read()
    return 1000 * (time.perf_counter() - began)


@contextmanager
def serving() -> Iterator[str]:
    command = [sys.executable, "-m", "league", "serve", "--demo", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield re.findall(r"http\S+", server.stdout.readline())[0] + "events/tonights-mixer/"
        finally:
            server.kill()


def is_planning(folder: str) -> bool:
    with closing(sqlite3.connect(Path(folder, "upcard.sqlite3"))) as database:
        return bool(
            database.execute("select 1 from league_job where state in ('waiting', 'running')").fetchone()
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["UPCARD_DATA"] = folder
        with serving() as page:
            idle = [milliseconds(page) for _ in range(40)][10:]
        began = time.perf_counter()
        with serving() as page:
            milliseconds(page)
            print(f"A second start, to the first page served: {time.perf_counter() - began:.1f} s")
        subprocess.run([sys.executable, "-m", "league", "shell", "-v", "0", "-c", LEAVE_A_JOB], check=True)
        with serving() as page:
            milliseconds(page)
            busy: list[float] = []
            while len(busy) < 500 and is_planning(folder):
                busy.append(milliseconds(page))
    for name, times in (("idle", idle), ("during a search", busy)):
        print(
            f"Standings, {name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms, of {len(times)}"
        )


if __name__ == "__main__":
    main()
