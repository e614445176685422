"""Long writes go in short transactions. SQLite has one writer at a time, and a hand must get its turn."""

import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import TypeVar

from django.db import connection

from league.reports.club.clubs import is_anyone_playing

Step = TypeVar("Step")

SECONDS_A_TURN = 0.4
LONGER_WHILE_NOBODY_PLAYS = 2
# A writer that waits for SQLite tries again every 100 ms.
SECONDS_BETWEEN_TURNS = 0.11


def in_turns(
    work: Iterable[Step],
    transaction: Callable[[], AbstractContextManager[object]],
    after_each: Callable[[Step], None] = lambda step: None,
) -> None:
    """Run a generator that yields wherever it may be interrupted. `after_each` turn gets its last yield."""
    steps, seconds = iter(work), SECONDS_A_TURN * (1 if is_anyone_playing() else LONGER_WHILE_NOBODY_PLAYS)
    while True:
        with transaction():
            until = time.monotonic() + seconds
            for step in steps:  # noqa: B007 - the last one is passed on
                if time.monotonic() >= until:
                    break
            else:
                return
        after_each(step)
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(SECONDS_BETWEEN_TURNS)
