"""Queries that every poll or hand makes.

Building their SQL each time would nearly double the time of both: see `docs/speed.md`.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from django.db import connection, models
from django.db.models import QuerySet
from django.db.models.query import get_related_populators

Row = TypeVar("Row", bound=models.Model)


class Prepared(Generic[Row]):
    """`query` is built once, from the `examples`. Each call runs it with other values in their places.

    An example must be a number or a text that stands nowhere else in the query. This follows what
    `ModelIterable` does in Django 5.2.
    """

    def __init__(self, query: Callable[..., QuerySet[Row]], *examples: int | str) -> None:
        self.query, self.examples = query, examples

    @cached_property
    def _compiled(self) -> tuple[Any, ...]:
        compiler: Any = self.query(*self.examples).query.get_compiler("default")
        sql, params = compiler.as_sql()
        own = compiler.klass_info["select_fields"]
        names = [compiler.select[at][0].target.attname for at in own]
        converters = compiler.get_converters([column[0] for column in compiler.select])
        related = cast(Any, get_related_populators)(compiler.klass_info, compiler.select, "default")
        places = [self.examples.index(each) if each in self.examples else None for each in params]
        return compiler, sql, list(zip(params, places, strict=True)), converters, names, related

    def __call__(self, *values: int | str) -> list[Row]:
        compiler, sql, params, converters, names, related = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [fixed if at is None else values[at] for fixed, at in params])
            rows = cursor.fetchall()
        found = []
        for row in compiler.apply_converters(rows, converters):
            found.append(compiler.klass_info["model"].from_db("default", names, row[: len(names)]))
            for populator in related:
                populator.populate(row, found[-1])
        return found

    def first(self, *values: int | str) -> Row | None:
        return next(iter(self(*values)), None)
