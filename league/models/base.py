"""What several models share."""

import secrets
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import models

LIVE = models.Q(set_aside=False)


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_uid() -> str:
    """It tells a club from others in file names, where case may not count."""
    return secrets.token_hex(5)


def new_code() -> str:
    """Short enough to type, with no vowels to spell a word and no letter that looks like a digit."""
    return "".join(secrets.choice("CDFHJKMNPRTVWXY34679") for _ in range(7))


def new_lot() -> int:
    return secrets.randbelow(2**31)


class SoftDeleted(models.Model):
    """A row that is set aside instead of deleted, so that any change can be undone."""

    set_aside = models.BooleanField(default=False)

    class Meta:
        abstract = True


Row = TypeVar("Row", bound=SoftDeleted)


def live(rows: Iterable[Row]) -> list[Row]:
    """For rows that were prefetched, where a filter would ask the database again."""
    return [row for row in rows if not row.set_aside]


Model = TypeVar("Model", bound=models.Model)
Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int = 2000) -> Iterator[list[Item]]:
    """SQLite takes only so many values in one query."""
    left = iter(items)
    while batch := list(islice(left, size)):
        yield batch


def check(name: str, condition: models.Q | None = None, **lookups: object) -> models.CheckConstraint:
    return models.CheckConstraint(condition=condition or models.Q(**lookups), name=name)


def one_or_none(rows: models.QuerySet[Model]) -> Model | None:
    """For a query that can find only one row, and so needs no sorting."""
    return next(iter(rows.order_by()), None)
