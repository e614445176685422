"""How an entry came to be in its event, as the log tells."""

from league.models import ActorRole, Entry, LogEntry, Verb

WAYS_IN = (Verb.ENTERED, Verb.CAME_WITH_CARD, Verb.GAVE_CARD)


def _last_to_write(entry: Entry, field: str, verbs: tuple[Verb, ...]) -> LogEntry | None:
    steps = entry.event.log.filter(undone=False, verb__in=verbs)
    return next((each for each in steps if f"entry:{entry.pk}:{field}" in each.writes), None)


def was_expected(entry: Entry) -> bool:
    step = _last_to_write(entry, "set_aside", WAYS_IN)
    return not (step and f"entry:{entry.pk}:called_off" in step.writes)


def came_with_the_card(entry: Entry) -> bool:
    """A phone comes in only to keep one."""
    step = _last_to_write(entry, "set_aside", WAYS_IN)
    is_by_card = step is not None and (step.verb != Verb.ENTERED or step.role == ActorRole.PLAYER)
    return is_by_card and not entry.adjustments.filter(set_aside=False).exists()


def paid_ahead(entry: Entry) -> bool:
    came, paid = _last_to_write(entry, "set_aside", WAYS_IN), _last_to_write(entry, "paid", (Verb.PAID,))
    return entry.paid and came is not None and (paid is None or paid.pk < came.pk)


def is_only_a_name(entry: Entry) -> bool:
    """It was typed into this event, and nothing else is known of them."""
    return entry.entrant.provisional and not entry.entrant.entries.exclude(event=entry.event).exists()
