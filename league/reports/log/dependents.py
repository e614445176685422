"""Which later steps must go when a step is undone, or an undo is put back."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta

from league.models import ActorRole, LogEntry, Verb
from league.reports.log.footprints import Footprint, Footprints, is_detail, is_plan

ONE_REQUEST = timedelta(seconds=5)


@dataclass(frozen=True)
class Reach:
    """`dependents` go with the step, and come oldest first.

    `set_again` has, for each field that a step which stays has set since, the id of the last such step.
    """

    dependents: list[LogEntry]
    set_again: dict[str, int]

    def keeps(self, key: str, step: LogEntry) -> bool:
        """The field keeps its newer value when that step is reversed."""
        return self.set_again.get(key, 0) > step.pk


def reach_of(step: LogEntry) -> Reach:
    footprints, putting_back = Footprints(step.event), step.verb == Verb.UNDID
    later = [
        footprints.of(each)
        for each in step.event.log.filter(pk__gt=step.pk, undone=False).reverse()
        # An undone step and its undo cancel out. The undo of an older step may be in the way of a put-back.
        if each.verb not in LogEntry.UNDOING or (putting_back and each.about["step"] < step.pk)
    ]
    first = footprints.of(step)
    needed = {key for each in footprints.taken_by(step) for key in each.reads} if putting_back else set()
    without_plans = _follow(first, needed, later, plans_after=None)
    gone = {each.pk for each in without_plans.dependents}
    # A plan stays once people have been seated by it. It is then out of date, and the rest is planned again.
    using_a_plan = [
        each.step.pk
        for each in later
        if each.step.pk not in gone
        and each.step.verb not in LogEntry.PLANNING
        and (each.seats_people or (putting_back and any(map(is_plan, each.writes))))
    ]
    return _follow(first, needed, later, plans_after=max(using_a_plan, default=0))


def _follow(
    first: Footprint, needed: Collection[str], later: Sequence[Footprint], plans_after: int | None
) -> Reach:
    """`needed` is what the steps to be put back relied on."""
    written, reach = set(first.writes), Reach([], {})
    for each in later:
        shared = written & each.writes
        if each.step.verb in LogEntry.PLANNING:
            rests = (
                plans_after is not None
                and each.step.pk > plans_after
                and bool(shared or written & each.reads)
            )
        else:
            built_on = (
                key
                for key in shared
                if not (is_detail(key) or (is_plan(key) and first.step.verb == Verb.UNDID))
            )
            rests = any(built_on) or shared == each.writes or bool(written & each.reads)
            rests = rests or not each.writes.isdisjoint(needed)
        if rests:
            reach.dependents.append(each.step)
            written |= each.writes
        else:
            reach.set_again.update(dict.fromkeys(each.writes, each.step.pk))
            if plans_after is not None or each.step.verb not in LogEntry.PLANNING:
                written -= shared
    return reach


def is_upcards_own(step: LogEntry) -> bool:
    """A plan, which a person at most agreed to, or a round that the countdown started."""
    return step.verb in LogEntry.PLANNING or (
        step.verb == Verb.STARTED and step.role == ActorRole.UPCARD and bool(step.event.advance_seconds)
    )


def first_half(step: LogEntry) -> LogEntry | None:
    """Release 1 logged a sign-up's check-in as two steps: it entered the person, then ticked the list."""
    if step.verb != Verb.CHECKED_IN or step.about:
        return None
    before = step.event.log.filter(pk__lt=step.pk).first()
    is_one_press = (
        before is not None
        and (before.verb, before.user_id, before.undone) == (Verb.ENTERED, step.user_id, False)
        and before.about["entries"] == [step.changes[0]["after"]["entry_id"]]
        and step.at - before.at < ONE_REQUEST
    )
    return before if is_one_press else None
