"""One list of an event's people: those here, those who left, and those still expected."""

from dataclasses import dataclass

from league.models import Entry, SignUp, Stage
from league.names import alphabetical
from league.reports.events.door import sign_ups
from league.reports.who.members import club_resolver
from league.reports.who.sign_ups import People, people_in, people_signed


@dataclass(frozen=True)
class Person:
    """A player, pair or team. One who isn't entered yet is checked in by `signed`, or else by `entry`."""

    name: str
    entry: Entry | None = None
    signed: SignUp | None = None
    seed: int = 0
    waits: int = 0
    """Their place on the waiting list."""
    has_cancelled: bool = False
    """They are listed only until their fee is given back. So is a second fee of someone who `paid_twice`."""
    paid_twice: bool = False

    @property
    def is_entered(self) -> bool:
        return self.entry is not None and not self.entry.set_aside

    @property
    def is_to_come(self) -> bool:
        return not (self.is_entered or self.waits or self.has_cancelled)


def people(stage: Stage, entries: list[Entry]) -> list[Person]:
    """By name, as on a list at a door. Where seeds matter they come first, and the waiting list is last."""
    event, is_seeded = stage.event, not stage.format.takes_cards
    signed, cancelled, waits = dict[SignUp, People](), dict[SignUp, People](), dict[SignUp, int]()
    if event.sign_ups.exists():
        members = club_resolver(event.club)
        signed, cancelled = people_signed(event, members), people_signed(event, members, cancelled=True)
        waits = {each: place for place, each in enumerate(sign_ups(event).waiting, 1)}
    signed_as, gone = {who: each for each, who in signed.items()}, set(cancelled.values())
    listed = {
        entry: Person(entry.name, entry, signed_as.get(people_in(entry)), seed if is_seeded else 0)
        for seed, entry in enumerate(entries, 1)
    }
    here, kept = set(map(people_in, entries)), _kept(stage)
    absent = {
        who: Person(entry.name, entry, has_cancelled=who in gone or entry.called_off or entry.entrant.retired)
        for who, entry in kept.items()
        if who not in here
    }
    playing = {player.pk for entry in entries for player in entry.players} if signed else set()
    for each, who in signed.items():
        if who not in here and not (each.entry and each.entry.player_id in playing):
            own = kept.get(who) or (each.entry if each.entry and each.entry.paid_towards_a_pair else None)
            absent[who] = Person(each.name, own, each, waits=waits.get(each, 0))
    shown = [each for each in absent.values() if not each.has_cancelled or (each.entry and each.entry.paid)]
    shown += [
        Person(entry.name, entry, has_cancelled=True, paid_twice=True)
        for who, entry in kept.items()
        if who in here and entry.paid
    ]
    return sorted(
        [*listed.values(), *shown],
        key=lambda each: (each.waits, not each.seed, each.seed, alphabetical(each.name)),
    )


def _kept(stage: Stage) -> dict[People, Entry]:
    """Entries that are set aside keep their wishes and fee until their people check in."""
    rows = (
        stage.event.entries.filter(set_aside=True)
        .select_related("player", "partnership")
        .order_by("paid", "-called_off")
    )
    return {
        people_in(each): each
        for each in rows.prefetch_related("partnership__members")
        if not each.entrant.stray
        and (each.partnership is not None) == (stage.entry_size > 1 or stage.format.takes_squads)
    }
