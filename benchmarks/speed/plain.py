"""The plain way of each thing that Upcard does in a faster one. The tests compare the two as well."""

from collections.abc import Callable
from functools import cache
from typing import Any
from unittest.mock import patch

from django.template import Context, Template
from django.utils.safestring import SafeString
from waitress.task import WSGITask

STANDINGS = """{% for row in table.paginated_rows %}
<tr class="{% if row.record.leads %}leader{% endif %}">{% for column, cell in row.items %}
<td class="{% firstof column.column.role column.name %}">{{ cell }}</td>{% endfor %}</tr>{% endfor %}"""
SEASON = """{% for row, name, total, figures in rows %}
<tr class="{% if row.rank == 1 %}leader{% endif %}">
<td class="rank">{{ row.rank }}{% if row.shared %}={% endif %}</td>
<th scope="row" class="name">{{ name }}</th><td class="figure deciding">{{ total }}</td>
{% for figure, is_dropped in figures %}<td class="figure">{% if is_dropped %}
<s>{{ figure }}</s><span class="spoken"> {% translate "dropped" %}</span>{% else %}{{ figure }}{% endif %}</td>
{% endfor %}</tr>{% endfor %}"""


@cache
def _template(text: str) -> Template:
    return Template(text)


def _rendered(text: str, **context: object) -> SafeString:
    return _template(text).render(Context(context))


def _become(stale: Any, fresh: Any) -> None:
    from league.actions.changes import _LOCKED
    from league.reports.lookups import GAME_WITH_STAGE

    query = _LOCKED if stale._meta.model_name == "event" else GAME_WITH_STAGE
    stale.refresh_from_db(from_queryset=query.query(stale.pk))


class _Cursor:
    def cursor(self) -> Any:
        from contextlib import nullcontext

        return nullcontext(self)

    def execute(self, sql: str, values: list[int]) -> None:
        from django.db.models import F

        from league.models import Event

        Event.objects.filter(pk=values[1]).update(
            revision=F("revision") + 1, results_revision=F("results_revision") + values[0]
        )


def _lru() -> Any:
    from functools import lru_cache
    from threading import Lock

    from league.reports import freshness as f

    @lru_cache(200)
    def slot(key: Any) -> Any:
        return [Lock(), None, None]

    def cached(key: Any, state: Any, compute: Any) -> Any:
        held = slot(f._in_this_language(key))
        with held[0]:
            if held[1] != state:
                held[1:] = state, compute()
            return held[2]

    import sys

    for name, module in list(sys.modules.items()):
        if name.startswith("league.") and name != f.__name__:
            if getattr(module, "cached", None) is f.cached:
                module.cached = cached
            if getattr(module, "last_cached", None) is f.last_cached:
                module.last_cached = lambda key: slot(f._in_this_language(key))[2]
    return patch.object(f, "MOST_SLOTS", 200)


def _both() -> Any:
    patch("league.actions.following.become", _become).start()
    return patch("league.actions.changes.become", _become)


PLAIN_WAYS: dict[str, Callable[[], Any]] = {
    "Prepared": lambda: patch(
        "league.models.prepared.Prepared.__call__", lambda self, *values: list(self.query(*values))
    ),
    "Kept connections": lambda: patch("league.site.web_server._Channel.task_class", WSGITask),
    "Standings' cells": lambda: patch(
        "league.tables.standings.StandingsTable.body",
        property(lambda table: _rendered(STANDINGS, table=table)),
    ),
    "Season's cells": lambda: patch(
        "league.tables.seasons.joined_rows", lambda rows: _rendered(SEASON, rows=rows)
    ),
    "become": _both,
    "SQL": lambda: patch("league.actions.changes.connection", _Cursor()),
    "LRU": _lru,
}
