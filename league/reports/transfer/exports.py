"""A whole event as JSON, which any Upcard imports again."""

from typing import Any

from django.db.models import Q

from league.models import Event, Partnership, Player, Seat
from league.reports.transfer.outline import outline
from league.reports.transfer.stored_rows import FORMAT, RESULTS, columns_of, rows_of, table_name

# Links are keys to this site, and the rest is about running the night here.
STAYS_HERE = {
    *("club_id", "season_id", "slug", "token", "uid", "phone"),
    *("printed_address", "sign_up_open", "ceremony", "revealed", "revision", "results_revision"),
}


def whole_event(event: Event) -> dict[str, Any]:
    """The outline is for other programs. An import reads `stored`, and checks the outline against it."""
    entries = event.entries.all()
    pairs = Partnership.objects.filter(pk__in=entries.values("partnership")).order_by("id")
    seated = Seat.objects.filter(entry__event=event).values("player")
    players = Player.objects.filter(
        Q(pk__in=entries.values("player")) | Q(pk__in=seated) | Q(partnerships__in=pairs)
    )
    tables = {}
    for model, path in RESULTS.items():
        columns = columns_of(model, STAYS_HERE)
        tables[table_name(model)] = {"columns": columns, "rows": list(rows_of(model, path, event, columns))}
    return {
        **outline(event),
        "name": event.name,
        "date": event.date,
        "rules": event.stored_rules,
        "format": FORMAT,
        "players": [
            {"id": each.pk, "name": each.name} | _if_stray(each) for each in players.distinct().order_by("id")
        ],
        "partnerships": [
            {name: getattr(each, name) for name in ("id", "title", "is_squad", "home")}
            | {"line_up": [player.pk for player in each.players]}
            | _if_stray(each)
            for each in pairs.prefetch_related("members")
        ],
        "stored": tables,
    }


def _if_stray(record: Player | Partnership) -> dict[str, Any]:
    return {"stray": True} if record.stray else {}
