"""Hands and pages with Redis running, and then with it stopped."""

import asyncio
from pathlib import Path
from statistics import median

from benchmarks.speed.site import Browser, Site, redis_server, serving


async def _times(site: Site, tables: slice) -> str:
    browser, scene, hands, pages = Browser(site), site.scenes["last"], [], []
    for table in scene["tables"][tables]:
        for hand in table["hands"]:
            hands.append((await browser.send(table["link"], hand)).milliseconds)
            pages.append((await browser.ask(scene["page"])).milliseconds)
    return f"a hand {median(hands):.1f} ms, the standings {median(pages):.1f} ms"


def lose_redis(folder: Path) -> None:
    with redis_server() as (url, kill), serving(folder, REDIS_URL=url) as site:
        print("With Redis:", asyncio.run(_times(site, slice(0, 30))))
        kill()
        print("With Redis stopped:", asyncio.run(_times(site, slice(30, 60))))
