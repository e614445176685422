"""What each step in the log changed and relied on, in the terms by which undo compares steps.

A step stores the fields that it wrote and read. That is too coarse to say what rests on what, so it is
refined here when it is needed, which serves the steps of every release alike.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from league.models import Event, LogEntry, Place, Round, Verb

Noted = dict[str, Any]
"""One row of a step's `changes`."""

TAKING_PART = ("set_aside", "left", "first_stage", "player_id", "partnership_id")
"""What a step means when it relies on a row and names no field."""

PLAN = ("plan", "plan_basis", "planned_after")
DETAILS = {
    "entry": ("paid", "paid_cents", "fee_share", "refunded", "category", "number", "label", "role"),
    "fixture": ("signed_home", "signed_away", "objections"),
    "game": ("verdict", "first_dealer"),
    "round": ("ends_at",),
    "stage": ("printed_plan", "cards_printed", "rank_by", "bookings"),
    "table": ("calling",),
}
# An event's other fields are all details.
RESTED_ON_IN_AN_EVENT = ("stored_rules", "next_stage", "finished")


def is_detail(key: str) -> bool:
    """No seat or score rests on it, and a new value owes nothing to the old one."""
    model, _pk, name = key.split(":")
    return name not in RESTED_ON_IN_AN_EVENT if model == "event" else name in DETAILS.get(model, ())


def is_plan(key: str) -> bool:
    return key.endswith(":plan")


def field_key(model: str, pk: int | str, name: str) -> str:
    """A plan and what it was made for are one thing."""
    return f"{model}:{pk}:{'plan' if name in PLAN else name}"


def noted_keys(step: LogEntry) -> set[str]:
    """The fields whose values the step holds."""
    rows = (noted for noted in step.changes if noted["model"] != "logentry")
    return {field_key(noted["model"], noted["id"], name) for noted in rows for name in noted["after"]}


@dataclass(frozen=True)
class Footprint:
    """`seats_people` is true of a step that starts a round, or changes who sits where in one."""

    step: LogEntry
    writes: frozenset[str]
    reads: frozenset[str]
    seats_people: bool


class Footprints:
    """Besides fields, a stage has three keys for each of its rounds.

    They are `round 3` (it has started), `room for 3` (the stage is that long) and `seats in 3` (a person
    chose them). So a round rests on its own people and seats, and not on all that a plan was made for.
    """

    def __init__(self, event: Event) -> None:
        self.event = event
        rounds = Round.objects.filter(stage__event=event)
        self.rounds = {
            pk: (stage, number - before)
            for pk, stage, number, before in rounds.values_list(
                "pk", "stage", "number", "stage__rounds_before"
            )
        }
        self.most_rounds = max((at for _stage, at in self.rounds.values()), default=0)
        self.entries_in = defaultdict[int, list[int]](list)
        for played, entry in Place.objects.filter(round__in=rounds).values_list("round", "entry"):
            self.entries_in[played].append(entry)

    def of(self, step: LogEntry) -> Footprint:
        if step.verb in LogEntry.UNDOING:
            return self._of_an_undo(step)
        writes = {field_key(*key.split(":")) for key in step.writes}
        # A check-in needs no sign-up: anyone may walk in.
        reads = {each for key in step.reads if not key.startswith("signup:") for each in _fields(key)}
        if (noted := noted_keys(step)) and all(map(is_detail, noted)):
            # Such as a verdict, which is about a result and leaves it as it was.
            reads |= writes - noted
            writes = noted
        started = [self.rounds[pk] for pk in _rounds_added(step)]
        writes |= {f"stage:{stage}:round {at}" for stage, at in started}
        if step.verb in (Verb.STARTED, Verb.IMPORTED):
            reads = {key for key in reads if not is_plan(key)}
            reads |= {
                f"stage:{stage}:{key} {at}" for stage, at in started for key in ("room for", "seats in")
            }
            seated = (entry for pk in _rounds_added(step) for entry in self.entries_in[pk])
            reads |= {key for entry in seated for key in _fields(f"entry:{entry}")}
        for row in (row for row in step.changes if row["model"] == "stage"):
            if step.verb in LogEntry.PLANNING:
                reads |= {f"stage:{row['id']}:round {at}" for at in range(1, self.most_rounds + 1)}
            else:
                writes |= {f"stage:{row['id']}:{key}" for key in self._rounds_touched(row)}
        swapped = any(row["model"] == "place" for row in step.changes)
        return Footprint(step, frozenset(writes), frozenset(reads), bool(started) or swapped)

    def _rounds_touched(self, row: Noted) -> Iterator[str]:
        before, after = row["before"], row["after"]
        if "length" in after:
            # The format's usual number is not in the log, so any round may rest on a change from it.
            lengths = [before["length"], after["length"]]
            shorter, longer = (0, self.most_rounds) if None in lengths else sorted(lengths)
            yield from (f"room for {at}" for at in range(shorter + 1, longer + 1))
        if "plan" in after:
            rounds = enumerate(zip_longest(before["plan"], after["plan"]), 1)
            yield from (f"seats in {at}" for at, (old, new) in rounds if old != new)

    def _of_an_undo(self, step: LogEntry) -> Footprint:
        """It changed what its steps did, and relies on what those did that it brought back."""
        gone, back = self.taken_by(step), self._marked_by(step, undone=False)
        writes = noted_keys(step).union(*(each.writes for each in (*gone, *back)))
        reads = frozenset[str]().union(*(each.reads for each in back))
        return Footprint(step, frozenset(writes), reads, any(each.seats_people for each in back))

    def taken_by(self, undoing: LogEntry) -> list[Footprint]:
        """The steps that an undo took back, without the plans that followed from them."""
        return self._marked_by(undoing, undone=True)

    def _marked_by(self, step: LogEntry, *, undone: bool) -> list[Footprint]:
        marked = [
            row["id"]
            for row in step.changes
            if row["model"] == "logentry" and row["after"]["undone"] == undone
        ]
        steps = self.event.log.filter(pk__in=marked).exclude(verb__in=(*LogEntry.UNDOING, *LogEntry.PLANNING))
        return [self.of(each) for each in steps]


def _fields(key: str) -> Sequence[str]:
    model, pk, *name = key.split(":")
    return [field_key(model, pk, each) for each in name or TAKING_PART]


def _rounds_added(step: LogEntry) -> list[int]:
    return [row["id"] for row in step.changes if row["model"] == "round" and "set_aside" in row["after"]]
