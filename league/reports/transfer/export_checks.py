"""Check an imported export against the scores and standings that its file shows."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.rules.wording import listed
from league.files.exports import not_an_export
from league.models import Event, Game, Role
from league.reports.standings.ranking import standings
from league.reports.transfer.outline import outline
from league.reports.transfer.stored_rows import FORMAT
from league.who.pairs import pair_key

Rows = list[dict[str, Any]]
COMPARED = {
    "rank": gettext_noop("Place"),
    "played": gettext_noop("Games"),
    "wins": gettext_noop("Games won"),
    "draws": gettext_noop("Drawn"),
    "losses": gettext_noop("Games lost"),
    "points": gettext_noop("Points"),
    "against": gettext_noop("Points against"),
    "loners": gettext_noop("Loners"),
    "sit_outs": gettext_noop("Sat out"),
}


def compare_with_export(event: Event, export: Mapping[str, Any]) -> list[str]:
    """Refuses a file whose figures differ, or gives the changes if its release counted otherwise."""
    ours = outline(event)
    if _scores(ours) != _scores(export):
        raise not_an_export()
    if _figures(ours["standings"]) == _figures(export["standings"]):
        return []
    if export["format"] == FORMAT or not _was_counted_otherwise(event, export["format"]):
        raise not_an_export()
    reason = _(
        "An older Upcard wrote this file, and counted forfeits, defaulters or ties in another way. "
        "The games and prizes are as they were, but the standings differ."
    )
    return [reason, *_changes(export["standings"], ours["standings"])]


def _scores(outlined: Mapping[str, Any]) -> object:
    return [[table["scores"] for table in each["tables"]] for each in outlined["rounds"]]


def _figures(rows: Rows) -> object:
    """Names may be spelt as this club has them, so they are left out."""
    return sorted(([row[key] for key in COMPARED] for row in rows), key=repr)


def _was_counted_otherwise(event: Event, version: int) -> bool:
    """Format 1 also mixed a league's divisions below its play-offs."""
    stages, table = list(event.stages.live()), standings(event)
    return (
        Game.of(event).exclude(absent=[]).exists()
        or event.entries.filter(role=Role.STRUCK).exists()
        or (event.rules.cap_at_target and any(each.terms.on_points for each in stages))
        or any(each.measures != each.stage.measures for each in table.with_the_league)
        or (version == 1 and stages[0].schedule.divisions > 1)
    )


def _changes(before: Rows, now: Rows) -> Iterator[str]:
    was = {pair_key(row["name"]): row for row in before}
    for row in now:
        old = was.get(pair_key(row["name"]), row)
        phrases = [
            _("{setting} from {old} to {new}").format(setting=_(words).lower(), old=old[key], new=row[key])
            for key, words in (COMPARED | {"match_points": gettext_noop("Match points")}).items()
            if key in old.keys() & row.keys() and old[key] != row[key]
        ]
        yield from [f"{row['name']}: {listed(phrases)}."] if phrases else []
