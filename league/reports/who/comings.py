"""How an entry came to be in its event, as the log tells."""

from collections.abc import Sequence

from django.db.models import QuerySet

from league.models import ActorRole, Entry, LogEntry, Verb
from league.who.resolver import Resolver

SUBSTITUTING = (Verb.SUBSTITUTED, Verb.REPLACED)
WITH_A_CARD = (Verb.CAME_WITH_CARD, Verb.GAVE_CARD)
WAYS_IN = (Verb.ENTERED, *WITH_A_CARD, *SUBSTITUTING)


def _last_to_write(entry: Entry, field: str, verbs: tuple[Verb, ...]) -> LogEntry | None:
    steps = entry.event.log.filter(undone=False, verb__in=verbs)
    return next((each for each in steps if f"entry:{entry.pk}:{field}" in each.writes), None)


def was_expected(entry: Entry) -> bool:
    step = _last_to_write(entry, "set_aside", WAYS_IN)
    return not (step and f"entry:{entry.pk}:called_off" in step.writes)


def came_with_the_card(entry: Entry) -> bool:
    """A phone comes in only to keep one."""
    step = _last_to_write(entry, "set_aside", WAYS_IN)
    is_by_card = step is not None and (step.verb in WITH_A_CARD or step.role == ActorRole.PLAYER)
    return is_by_card and not entry.adjustments.filter(set_aside=False).exists()


def paid_ahead(entry: Entry) -> bool:
    if not entry.paid:
        return False
    came, paid = _last_to_write(entry, "set_aside", WAYS_IN), _last_to_write(entry, "paid", (Verb.PAID,))
    return came is not None and (paid is None or paid.pk < came.pk)


def came_as_a_substitute(entry: Entry) -> bool:
    step = _last_to_write(entry, "set_aside", WAYS_IN)
    return step is not None and step.verb in SUBSTITUTING


def listed_entries(event_id: int) -> set[int]:
    """Those that were on a list of the organizer's, or were kept for someone who was."""
    steps = LogEntry.objects.filter(event=event_id, undone=False)
    lists = steps.filter(verb=Verb.ENTERED).exclude(about__has_key="at_the_door")
    gifts = steps.filter(verb=Verb.GAVE_ENTRY).values_list("changes", flat=True)
    return {
        *(entry for about in lists.values_list("about", flat=True) for entry in about["entries"]),
        *(row["id"] for changes in gifts for row in changes if row["after"].get("called_off") is False),
    }


def copies_of(entry: Entry) -> QuerySet[Entry]:
    """Their entries that Same again has made since, with nothing played or paid yet."""
    events = [entry.event]
    for each in events:
        events += each.club.events.filter(log__about__repeats=each.slug, pk__gt=each.pk, finished=False)
    others = entry.entrant.entries.filter(event__in=events[1:], pk__gt=entry.pk, paid=False)
    return others.filter(places=None, cards=None, signup=None)


def is_a_slip_for(entry: Entry, names: Sequence[str]) -> bool:
    """Nothing is known of them but this entry. If it was listed or signed up, the names must be alike too."""
    elsewhere = entry.entrant.entries.exclude(event=entry.event).exclude(pk__in=copies_of(entry))
    if not entry.entrant.provisional or elsewhere.exists():
        return False
    if not (entry.signup_set.exists() or entry.pk in listed_entries(entry.event_id)):
        return True
    own = [each.name for each in entry.players]
    comers = Resolver(name for name in names if name not in own)
    return all(comers.spoken(name).offered for name in own if name not in names)
