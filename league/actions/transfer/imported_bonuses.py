"""Store what an imported file states beside its results."""

from collections.abc import Mapping, Sequence

from league.actions.changing import changing
from league.actions.log.changes import Change
from league.actors import Actor
from league.files.stated import Bonus
from league.models import Adjustment, Event, Verb


def store_bonuses(event: Event, bonuses: Sequence[Bonus], entry_of: Mapping[str, int], by: Actor) -> None:
    if not bonuses:
        return
    with changing(event, by, Verb.IMPORTED_BONUSES) as change:
        add_bonuses(change, bonuses, entry_of)


def add_bonuses(change: Change, bonuses: Sequence[Bonus], entry_of: Mapping[str, int]) -> None:
    """Each names its entry by key. A file doesn't tell their rounds, so they count from the last one."""
    stage = change.event.stages.current()
    since = {"round": stage.live_rounds().count() or 1, "in_league_points": stage.adjusts_match_points}
    change.add_all(
        [
            Adjustment(entry_id=entry_of[each.name], points=each.points, reason=each.reason, **since)
            for each in bonuses
        ]
    )
