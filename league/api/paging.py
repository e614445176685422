"""Long lists come a page at a time."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Schema

Row = TypeVar("Row")

USUAL_PAGE, LONGEST_PAGE = 50, 200


class Paging(Schema):
    limit: int = Field(USUAL_PAGE, ge=1, le=LONGEST_PAGE, description="The most items to give.")
    offset: int = Field(0, ge=0, le=10**9, description="How many items to pass over.")


class Page(Schema):
    count: int = Field(description="The items on all pages together.")
    next: str | None = Field(description="The path of the next page, or null on the last.")


def page_of(
    request: HttpRequest,
    paging: Paging,
    rows: "Sequence[Row] | QuerySet[Any, Row]",
    as_json: Callable[[Row], object],
) -> dict[str, Any]:
    count = len(rows) if isinstance(rows, Sequence) else rows.count()
    end = paging.offset + paging.limit
    query = request.GET.copy()
    query["offset"] = str(end)
    return {
        "count": count,
        "next": f"{request.path}?{query.urlencode()}" if end < count else None,
        "items": [as_json(row) for row in rows[paging.offset : end]],
    }
