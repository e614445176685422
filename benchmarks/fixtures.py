"""How long a fair fixture list takes, and what it fails to keep."""

from random import Random
from time import perf_counter

from games.pairing.fixtures import fixture_list
from games.pairing.home_and_away import both_at_home, three_running

LEAGUES = (([12] * 5, 15), ([12] * 5, 30), ([10, 8], 4), ([14, 13, 12, 11, 10], 15))
SEEDS = 10


def main() -> None:
    print("| Divisions | Shared venues | Slowest | Lists with a clash | Lists with a run of three |")
    for sizes, venues in LEAGUES:
        teams, times, clashes, runs = iter(range(sum(sizes))), [], 0, 0
        divisions = [[next(teams) for _team in range(size)] for size in sizes]
        for seed in range(SEEDS):
            sharing = Random(seed).sample(range(sum(sizes)), 2 * venues)
            shared, start = [sharing[at::venues] for at in range(venues)], perf_counter()
            rounds = fixture_list(divisions, 2, shared)
            times.append(perf_counter() - start)
            clashes, runs = clashes + bool(both_at_home(rounds, shared)), runs + bool(three_running(rounds))
        print(f"| {', '.join(map(str, sizes))} | {venues} | {max(times):.2f} s | {clashes} | {runs} |")


if __name__ == "__main__":
    main()
