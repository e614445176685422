"""Store many small rows at once."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connections, models


def insert_all(model: type[models.Model], rows: Sequence[Mapping[str, object]]) -> None:
    """As `bulk_create`, several times faster, for rows whose ids nobody needs.

    A row is its values by column, such as `game_id`. A column that it lacks takes its default.
    """
    connection, fields = (
        connections["default"],
        [each for each in model._meta.concrete_fields if not each.primary_key],
    )

    def column(field: "models.Field[Any, Any]") -> list[object]:
        usual = field.get_default()
        values = [row.get(field.attname, usual) for row in rows]
        distinct = {id(value): value for value in values}
        prepared = {key: field.get_db_prep_save(value, connection) for key, value in distinct.items()}
        return [prepared[id(value)] for value in values]

    quoted = connection.ops.quote_name
    names, marks = ", ".join(quoted(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({marks})",
                list(zip(*map(column, fields), strict=True)),
            )
