import argparse
import asyncio
import os
import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from benchmarks.speed import ratios
from benchmarks.speed.hall import Hall
from benchmarks.speed.hosted import hosting
from benchmarks.speed.outage import lose_redis
from benchmarks.speed.plain import PLAIN_WAYS
from benchmarks.speed.shortcuts import weigh
from benchmarks.speed.site import Site, build, serving
from benchmarks.speed.versus import versus


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def _compare(what: str, one: float, other: float, unit: str) -> None:
    print(f"{what}: {one:.1f} against {other:.1f} {unit}, {one / other:.2f} ×", flush=True)


async def compare(site: Site, crowded: Site) -> None:
    rate = await ratios.requests_a_second({"alone": site, "crowded": crowded})
    _compare("Polled standings, bare view", rate["alone", "304"], rate["alone", "bare"], "a second")
    _compare("Cached standings, same bytes", rate["alone", "cached"], rate["alone", "same bytes"], "a second")
    scenes = {name: (site, scene) for name, scene in site.scenes.items()}
    times = await ratios.milliseconds(scenes | {"crowded": (crowded, crowded.scenes["last"])})
    usual = {key: median(each) for key, each in times.items()}
    _compare("A hand, bare insert", usual["last", "hand"], usual["last", "insert"], "ms")
    _compare("A game's last hand, bare insert", usual["last", "last hand"], usual["last", "insert"], "ms")
    _compare("A hand in the last round, the first", usual["last", "hand"], usual["first", "hand"], "ms")
    after = times["last", "standings"]
    print(f"Standings as a game ends: median {median(after):.0f} ms, 95% in {_p95(after):.0f} ms")
    print(f"Worked out for {ratios.CROWD} at once: {await ratios.computations_for_a_crowd(site)} time")
    for kind in ("hand", "standings"):
        _compare(f"2,000 players, 200: {kind}", usual["2000", kind], usual["200", kind], "ms")
    for kind in ("hand", "standings"):
        _compare(f"1,024 other clubs, 3: {kind}", usual["crowded", kind], usual["last", kind], "ms")
    _compare("1,024 other clubs, 3: polls", rate["crowded", "304"], rate["alone", "304"], "a second")


def _others_processor_seconds() -> float:
    """Of the whole machine but this process. Linux only."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK") - time.process_time()


async def fill_the_hall(site: Site) -> None:
    hall = Hall(site, site.scenes["last"])
    idle = await hall.idle_hand()
    began, used = time.monotonic(), _others_processor_seconds()
    await hall.play()
    cores = (_others_processor_seconds() - used) / (time.monotonic() - began)
    for kind, times in hall.milliseconds.items():
        print(f"Full hall, {kind}: {len(times)}, median {median(times):.0f} ms, 95% in {_p95(times):.0f} ms")
    _compare("Full hall, 95% of hands, an idle server's hand", _p95(hall.milliseconds["hand"]), idle, "ms")
    print(f"Full hall: {len(hall.errors)} errors, {cores:.2f} cores busy", *hall.errors[:3], flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the events for the next run")
    parser.add_argument("--only", choices=["ratios", "hall", "outage", "shortcuts"])
    parser.add_argument("--postgres", metavar="URL", help="time only the full hall, hosted on that server")
    parser.add_argument("--against", metavar="COMMIT", help="take turns with that commit, and do no more")
    parser.add_argument("--turns", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        kept = options.keep or Path(scratch)

        def copy_of(kind: str, name: str) -> Path:
            build(kept / kind, kind)
            return Path(shutil.copytree(kept / kind, Path(scratch, name)))

        if options.against:
            versus(options.against, kept, Path(scratch), options.turns)
            return
        if options.postgres:
            with hosting(kept / "hosted", options.postgres) as site:
                asyncio.run(fill_the_hall(site))
            return
        if options.only in (None, "ratios"):
            folders = copy_of("alone", "one"), copy_of("crowded", "other")
            with serving(folders[0]) as site, serving(folders[1]) as crowded:
                asyncio.run(compare(site, crowded))
        if options.only in (None, "hall"):
            with serving(copy_of("hall", "hall")) as site:
                asyncio.run(fill_the_hall(site))
                print(f"Full hall: at most {site.peak_megabytes():.0f} MB")
        if options.only in (None, "outage"):
            lose_redis(copy_of("alone", "outage"))
        if options.only in (None, "shortcuts"):
            with ExitStack() as servers:
                usual, *plain = (
                    servers.enter_context(serving(copy_of("shortcuts", f"plain {name}"), UPCARD_PLAIN=name))
                    for name in ("", *PLAIN_WAYS)
                )
                asyncio.run(weigh(usual, dict(zip(PLAIN_WAYS, plain, strict=True))))


main()
