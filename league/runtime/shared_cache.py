"""The cache that a site's processes share. Without Redis, or while it is down, each has only its own."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from django.conf import settings
from django.core.cache import BaseCache, caches

logger = logging.getLogger(__name__)

Value = TypeVar("Value")
SECONDS_BEFORE_TRYING_AGAIN, SECONDS_TO_WAIT = 5, 3

_left_alone_until = 0.0


def in_shared_cache(use: Callable[[BaseCache], Value], own: str = "default") -> Value:
    """After a failure Redis is left alone for a while, so that requests don't each wait for it.

    The process's `own` cache stands in.
    """
    global _left_alone_until
    if settings.REDIS_URL and time.monotonic() >= _left_alone_until:
        from redis.exceptions import RedisError

        try:
            return use(caches["shared"])
        except RedisError as error:
            logger.warning("Redis can't be reached, so this process uses its own cache: %s", error)
            _left_alone_until = time.monotonic() + SECONDS_BEFORE_TRYING_AGAIN
    return use(caches[own])


def made_once(key: str, make: Callable[[], Value]) -> Value:
    """Whoever asks first makes it, in whichever process, and the others wait for that."""
    deadline, turn = time.monotonic() + SECONDS_TO_WAIT, f"making-{key}"
    pages = partial(in_shared_cache, own="pages")
    while (stored := pages(lambda cache: cache.get(key))) is None:
        if time.monotonic() > deadline or pages(lambda cache: cache.add(turn, 1, SECONDS_TO_WAIT)):
            break
        time.sleep(0.01)
    else:
        return cast(Value, stored)
    try:
        made = make()
        pages(lambda cache: cache.set(key, made))
        return made
    finally:
        pages(lambda cache: cache.delete(turn))


def redis_is_down() -> bool:
    in_shared_cache(lambda cache: cache.has_key("anything"))
    return time.monotonic() < _left_alone_until
