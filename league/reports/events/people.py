"""One list of an event's people: those here, those who left, and those still expected."""

from dataclasses import dataclass

from league.models import Entry, SignUp, Stage
from league.names import alphabetical, partnership_key
from league.reports.events.door import Entrant, expected, ids_of, sign_ups


@dataclass(frozen=True)
class Person:
    """A player, pair or team. One who isn't entered yet is checked in as `member` or by `signed`."""

    name: str
    entry: Entry | None = None
    signed: SignUp | None = None
    member: Entrant | None = None
    seed: int = 0
    waits: int = 0
    """Their place on the waiting list."""

    @property
    def is_entered(self) -> bool:
        return self.entry is not None and not self.entry.set_aside


def people(stage: Stage, entries: list[Entry], absent: list[Entrant]) -> list[Person]:
    """By name, as on a list at a door. Where seeds matter they come first, and the waiting list is last."""
    event, is_seeded = stage.event, not stage.format.takes_cards
    signed = sign_ups(event)
    waits = {each.pk: place for place, each in enumerate(signed.waiting, 1)}
    signed_as = {each.entry_id: each for each in (*signed.placed, *signed.waiting)}
    set_aside = event.entries.filter(set_aside=True).select_related("player", "partnership")
    kept = list(set_aside.prefetch_related("partnership__members"))
    kept_for = {(entry.player_id, entry.partnership_id): entry for entry in kept}
    kept_by_id = {entry.pk: entry for entry in kept}
    paid_by = {partnership_key(entry.name): entry for entry in kept if entry.paid}
    entered = {entry.pk for entry in entries}
    listed = [
        Person(entry.name, entry, signed_as.get(entry.pk), seed=seed if is_seeded else 0)
        for seed, entry in enumerate(entries, 1)
    ]
    members = [Person(each.name, kept_for[ids_of(each)], member=each) for each in expected(event, absent)]
    listed += [each for each in members if each.entry and each.entry.pk not in signed_as]
    listed += [
        Person(
            each.name,
            kept_by_id.get(each.entry_id or 0) or paid_by.get(partnership_key(each.name)),
            each,
            waits=waits.get(each.pk, 0),
        )
        for each in (*signed.placed, *signed.waiting)
        if each.entry_id not in entered
    ]
    return sorted(listed, key=lambda each: (each.waits, not each.seed, each.seed, alphabetical(each.name)))
