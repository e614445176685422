"""A full hall: tables send hands while every kind of screen polls."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest
from statistics import median
from typing import Any

from benchmarks.speed.site import Browser, Scene, Site

SCREENS, SECONDS_BETWEEN_POLLS, HANDS_A_SECOND, SECONDS = 500, 3, 2, 90


@dataclass
class Hall:
    site: Site
    scene: Scene
    crowding: int = 1
    """How many times the usual screens there are."""
    seconds: int = SECONDS
    milliseconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    cores: float = 0
    """Kept busy by the server's own process."""

    def screens(self) -> list[str]:
        """Every table's page, every player's own page and the projector. The rest show the standings."""
        page = self.scene["page"]
        own = [*(table["link"] for table in self.scene["tables"]), *self.scene["seats"], f"{page}projector/"]
        every = own + [page] * (SCREENS - len(own))
        return [every[at * 7 % SCREENS] for at in range(SCREENS * self.crowding)]

    async def watch(self, path: str, after: float) -> None:
        browser, etag = Browser(self.site), '""'
        await asyncio.sleep(after)
        while True:
            next_poll = asyncio.create_task(asyncio.sleep(SECONDS_BETWEEN_POLLS))
            try:
                answer = await browser.poll(path, etag)
                etag = answer.headers["etag"]
                self.milliseconds["poll"].append(answer.milliseconds)
            except (OSError, EOFError, RuntimeError) as error:
                self.errors.append(repr(error))
                browser.close()
            await next_poll

    async def score(self, link: str, hand: dict[str, object], after: float) -> None:
        """The phone then loads its page again."""
        await asyncio.sleep(after)
        browser = Browser(self.site, link.split("/")[2])
        try:
            answer = await browser.send(link, hand)
            self.milliseconds["hand"].append(answer.milliseconds)
            self.milliseconds["page after"].append(
                (await browser.ask(answer.headers["location"])).milliseconds
            )
        except (OSError, EOFError, RuntimeError) as error:
            self.errors.append(repr(error))
        browser.close()

    async def idle_hand(self) -> float:
        """The usual milliseconds with nobody watching, in another event of the same size."""
        browser, tables = Browser(self.site), self.site.scenes["first"]["tables"][:20]
        times = [
            (await browser.send(table["link"], hand)).milliseconds
            for table in tables
            for hand in table["hands"]
        ]
        browser.close()
        return median(times)

    async def play(self) -> None:
        watching = [
            asyncio.create_task(self.watch(path, at / SCREENS / self.crowding * SECONDS_BETWEEN_POLLS))
            for at, path in enumerate(self.screens())
        ]
        await asyncio.sleep(3 * SECONDS_BETWEEN_POLLS)
        self.milliseconds.clear()
        began, used = time.monotonic(), self.site.processor_seconds()
        by_table = ([(table["link"], hand) for hand in table["hands"]] for table in self.scene["tables"])
        laps: list[tuple[Any, ...]] = list(zip_longest(*by_table))
        hands = [each for lap in laps for each in lap if each][: self.seconds * HANDS_A_SECOND]
        await asyncio.gather(
            *(self.score(link, hand, at / HANDS_A_SECOND) for at, (link, hand) in enumerate(hands))
        )
        self.cores = (self.site.processor_seconds() - used) / (time.monotonic() - began)
        for task in watching:
            task.cancel()
