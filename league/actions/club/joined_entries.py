"""One person's two entries in an event become one, and two again if the merge is undone."""

from games.seating.tables import named, renamed
from league.actions.changing import changing
from league.actions.log.changes import Change
from league.actions.undo import put_back_values
from league.actors import Actor
from league.files.charts import chart_from_json, chart_to_json
from league.files.wishes import renamed_wishes
from league.models import Entry, Event, LogEntry, Stage, Verb
from league.reports.log.footprints import field_key


def join_entries(event: Event, one: Entry, other: Entry, *, by: Actor) -> LogEntry:
    """They share no round. The one that is still playing stays, and so does its link."""
    with changing(event, by, Verb.JOINED_ENTRIES, even_if_finished=True) as change:
        stays, goes = (other, one) if one.left and not (other.left or other.set_aside) else (one, other)
        move_entry(change, goes, stays)
        change.about = {"entries": [stays.pk]}
    return event.log.filter(verb=Verb.JOINED_ENTRIES)[0]


def move_entry(change: Change, goes: Entry, stays: Entry) -> None:
    """All that one has in the event becomes the other's."""
    event = change.event
    for stage in event.stages.live():
        _rename_in_stage(change, stage, goes.pk, stays.pk)
    places = list(goes.places.filter(round__set_aside=False))
    seats = goes.seats.filter(game__match__round__set_aside=False)
    moved = (*places, *seats, *goes.adjustments.all(), *goes.signup_set.all(), *goes.cards.all())
    change.set_all((row, {"entry_id": stays.pk}) for row in moved)
    for place in places:
        change.relies_on(place, "match_id", "position")
    change.set(
        stays,
        category=stays.category or goes.category,
        label=stays.label or goes.label,
        first_stage=min(stays.first_stage, goes.first_stage),
    )
    if goes.paid and not stays.paid:
        change.set(stays, paid=True, paid_cents=goes.paid_cents, fee_share=goes.fee_share)
        change.set(goes, paid=False, paid_cents=None)
    for draw in (each for each in event.draws.all() if goes.pk in each.winners):
        winners = (stays.pk if each == goes.pk else each for each in draw.winners)
        change.set(draw, winners=list(dict.fromkeys(winners)))
    change.set(goes, set_aside=True)
    change.relies_on(stays)
    change.relies_on(goes)


def _rename_in_stage(change: Change, stage: Stage, old: int, new: int) -> None:
    def rename(entry: int) -> int:
        return new if entry == old else entry

    field = [entry.pk for entry in stage.field()]
    if old in field and (new not in field or old in stage.seeding):
        change.set(stage, seeding=list(dict.fromkeys(map(rename, field))))
    wishes = renamed_wishes(stage.wishes, rename)
    if "apart" in wishes:
        wishes["apart"] = [pair for pair in wishes["apart"] if pair != [new, new]]
    change.set(stage, wishes=wishes)
    for column in ("plan", "printed_plan"):
        rounds = [
            each if new in named((each,)) else renamed((each,), {old: new})[0]
            for each in chart_from_json(getattr(stage, column))
        ]
        change.set(stage, **{column: chart_to_json(tuple(rounds))})


def part_entries(step: LogEntry, *, by: Actor) -> None:
    """What has been played since stays with the entry that played it."""
    event = step.event
    with changing(event, by, Verb.PARTED_ENTRIES, even_if_finished=True) as change:
        later = event.log.filter(pk__gt=step.pk, undone=False).values_list("writes", flat=True)
        set_since = {field_key(*key.split(":")) for keys in later for key in keys}
        # The two steps cancel out, so that nothing in the log rests on either.
        put_back_values(Change(change.event, by, Verb.PARTED_ENTRIES), step, set_since.__contains__)
        change.set(step, undone=True)
        change.about = step.about
