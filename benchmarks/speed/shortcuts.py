"""What each shortcut saves: a server without it takes turns with one that has them all."""

import time
from collections import defaultdict
from random import Random
from statistics import median

from benchmarks.speed.ratios import GAMES_TIMED
from benchmarks.speed.site import Browser, Site

POLLS_A_TURN = 20


async def weigh(usual: Site, plain: dict[str, Site]) -> None:
    times = defaultdict[tuple[str, str], list[float]](list)
    random, sites = Random(1), list(({"": usual} | plain).items())
    for table in range(2 * GAMES_TIMED):
        for name, site in random.sample(sites, len(sites)):
            for kind, took in await _one_turn(site, table):
                times[name, kind].append(took)
    kinds = ("hand", "poll", "standings", "season")
    print("With all:", ", ".join(f"{kind} {median(times['', kind]):.2f} ms" for kind in kinds))
    for name in plain:
        saved = {kind: 1 - median(times["", kind]) / median(times[name, kind]) for kind in kinds}
        print(f"{name} saves:", ", ".join(f"{kind} {share:.0%}" for kind, share in saved.items()))


async def _one_turn(site: Site, table: int) -> list[tuple[str, float]]:
    browser, scene = Browser(site), site.scenes["last"]
    sent = scene["tables"][table]
    times = [("hand", (await browser.send(sent["link"], hand)).milliseconds) for hand in sent["hands"]]
    page = await browser.ask(scene["page"])
    began = time.perf_counter()
    for _ in range(POLLS_A_TURN):
        await browser.poll(scene["page"], page.headers["etag"], (304,))
    times += [("standings", page.milliseconds), ("poll", 1000 * (time.perf_counter() - began) / POLLS_A_TURN)]
    await browser.ask("/bare/outdate/")
    times.append(("season", (await browser.ask(site.scenes["season"]["page"])).milliseconds))
    browser.close()
    return times
