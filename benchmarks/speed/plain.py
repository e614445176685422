"""The plain way of each thing that Upcard does in a faster one. The tests compare the two as well."""

from functools import cache

from django.template import Context, Template
from django.utils.safestring import SafeString

STANDINGS = """{% for row in table.paginated_rows %}
<tr class="{% if row.record.leads %}leader{% endif %}">{% for column, cell in row.items %}
<td class="{% firstof column.column.role column.name %}">{{ cell }}</td>{% endfor %}</tr>{% endfor %}"""
SEASON = """{% for row, name, total, figures in rows %}
<tr class="{% if row.rank == 1 %}leader{% endif %}">
<td class="rank">{{ row.rank }}{% if row.shared %}={% endif %}</td>
<th scope="row" class="name">{{ name }}</th><td class="figure deciding">{{ total }}</td>
{% for figure, is_dropped in figures %}<td class="figure">{% if is_dropped %}
<s>{{ figure }}</s><span class="spoken"> {% translate "dropped" %}</span>
{% else %}{{ figure }}{% endif %}</td>
{% endfor %}</tr>{% endfor %}"""


@cache
def _template(text: str) -> Template:
    return Template(text)


def _rendered(text: str, **context: object) -> SafeString:
    return _template(text).render(Context(context))


PLAIN_WAYS: dict[str, dict[str, object]] = {
    "Standings' cells": {
        "league.tabular.standings.StandingsTable.body": property(
            lambda table: _rendered(STANDINGS, table=table)
        )
    },
    "Season's cells": {"league.tabular.seasons.joined_rows": lambda rows: _rendered(SEASON, rows=rows)},
    "Polls from memory": {"league.runtime.polls.Polls.recall": lambda _polls, _environ: None},
}
"""By shortcut: what to put in place of what."""
