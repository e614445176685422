"""How an import's time and memory grow with the file. Each is a command of its own, on an empty site.

Unix only.
"""

import csv
import datetime
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

# A real night had 26 players and 6 rounds of 12 deals. A season is taken as 30 of them.
PLAYERS, ROUNDS, DEALS, NIGHTS = 24, 6, 12, 30


def cards(players: int, nights: int) -> Iterator[Sequence[object]]:
    random = Random(1)
    hands = [f"{kind}: Hand {number}" for number in range(1, DEALS + 1) for kind in ("Score", "Called")]
    yield ["Date", "Round", "Name", "Partner", "Opponent 1", "Opponent 2", *hands]
    for night in range(nights):
        date = datetime.date(2020, 1, 7) + datetime.timedelta(weeks=night)
        for number in range(1, ROUNDS + 1):
            names = [f"Player {each}" for each in random.sample(range(players), players)]
            for table in zip(*[iter(names)] * 4, strict=True):
                makers = [random.randrange(4) for _ in range(DEALS)]
                for seat in range(4):
                    marks = [
                        cell
                        for maker in makers
                        for cell in (int(maker % 2 == seat % 2), "v" * (maker == seat))
                    ]
                    yield [date, number, *(table[(seat + step) % 4] for step in (0, 2, 1, 3)), *marks]


def totals(players: int, nights: int) -> Iterator[Sequence[object]]:
    random, first = Random(1), datetime.date(2020, 1, 7)
    yield ["Name", *(first + datetime.timedelta(weeks=night) for night in range(nights))]
    for player in range(players):
        yield [f"Player {player}", *(random.randint(30, 70) for _ in range(nights))]


def roster(names: int) -> Iterator[Sequence[object]]:
    yield ["Name", "Email"]
    yield from ([f"Player {number}", f"player{number}@example.org"] for number in range(names))


def measure(what: str, rows: Iterator[Sequence[object]], *command: str, then: Sequence[str] = ()) -> None:
    with tempfile.TemporaryDirectory() as folder:
        upcard, path = [sys.executable, "-m", "league"], Path(folder, "file.csv")
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
        environment = {
            name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")
        }
        options: dict[str, Any] = {"env": environment | {"UPCARD_DATA": folder}, "stdout": subprocess.DEVNULL}
        subprocess.run([*upcard, "create_club", "Elm"], check=True, **options)
        began = time.perf_counter()
        _pid, status, used = os.wait4(
            subprocess.Popen([*upcard, command[0], path, *command[1:]], **options).pid, 0
        )
        assert status == 0
        took, lines = time.perf_counter() - began, len(path.read_text().splitlines()) - 1
        row = f"| {what} | {lines:,} | {took:.1f} s | {used.ru_maxrss / 1024:.0f} MB |"
        if then:
            began = time.perf_counter()
            subprocess.run([*upcard, *then], check=True, **options)
            other = time.perf_counter() - began
            row += f" {took / other:.1f} × `{then[0]}`, which took {other:.2f} s"
        print(row, flush=True)


def main() -> None:
    results = ("import_results", "--event=Night", "--season=All", f"--set=deals={DEALS}", "--set=target=none")
    print("| File | Rows | Time | Memory |\n| --- | --- | --- | --- |")
    measure("A night's cards", cards(PLAYERS, 1), *results)
    measure("A night with ten times the players", cards(10 * PLAYERS, 1), *results)
    for _ in range(5):
        measure("A season's cards", cards(PLAYERS, NIGHTS), *results, then=("standings", "night"))
        measure("A season's totals", totals(PLAYERS, NIGHTS), *results, then=("standings", "night"))
    if "--season" in sys.argv:
        return
    measure("Ten seasons", cards(PLAYERS, 10 * NIGHTS), *results)
    for names in (20_000, 200_000):
        measure("A roster", roster(names), "import_players")


if __name__ == "__main__":
    main()
