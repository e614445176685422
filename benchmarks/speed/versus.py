"""This checkout against another commit, by turns, on the same events."""

import asyncio
import io
import shutil
import subprocess
import tarfile
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles

from benchmarks.speed.hall import Hall
from benchmarks.speed.site import Browser, Site, build, serving

POLLS, SECONDS_IN_A_HALL = 2000, 30


async def _idle(site: Site) -> dict[str, float]:
    browser, page = Browser(site), site.scenes["last"]["page"]
    etag, used = (await browser.ask(page)).headers["etag"], site.processor_seconds()
    for _ in range(POLLS):
        await browser.poll(page, etag, (304,))
    return {"Unchanged poll, ms of CPU": 1000 * (site.processor_seconds() - used) / POLLS}


async def _one_turn(site: Site, crowding: int) -> dict[str, float]:
    hall = Hall(site, site.scenes["last"], crowding, SECONDS_IN_A_HALL)
    figures, idle = await _idle(site), await hall.idle_hand()
    await hall.play()
    slow = {kind: quantiles(times, n=20)[-1] for kind, times in hall.milliseconds.items()}
    in_the_hall = {
        "cores": hall.cores,
        "95% of hands, ms": slow["hand"],
        "95% of hands, in idle hands": slow["hand"] / idle,
        "95% of pages after a hand, ms": slow["page after"],
        "95% of polls, ms": slow["poll"],
        "errors": len(hall.errors),
        "peak MB": site.peak_megabytes(),
    }
    figures["Idle hand, ms"] = idle
    return figures | {f"{crowding} × the hall, {name}": value for name, value in in_the_hall.items()}


def versus(commit: str, kept: Path, scratch: Path, turns: int) -> None:
    """The other commit builds the events, and this checkout upgrades them."""
    other, figures = scratch / "checkout", defaultdict[str, tuple[list[float], list[float]]](lambda: ([], []))
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(["git", "archive", commit]))) as archive:
        archive.extractall(other, filter="data")
    build(events := kept.resolve() / f"hall at {commit}", "hall", other)
    for _turn in range(turns):
        for crowding in (1, 3):
            for at, checkout in enumerate((None, other)):
                with serving(Path(shutil.copytree(events, scratch / "events")), checkout) as site:
                    for name, value in asyncio.run(_one_turn(site, crowding)).items():
                        figures[name][at].append(value)
                shutil.rmtree(scratch / "events")
    for name, both in figures.items():
        ours, theirs = (f"{median(each):.2f} ({min(each):.2f}–{max(each):.2f})" for each in both)
        print(f"{name}: {ours} against {theirs}")
