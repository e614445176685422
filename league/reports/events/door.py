"""Who has a place, and who is on the waiting list."""

from dataclasses import dataclass

from league.models import Event, SignUp, Verb
from league.names import name_key
from league.reports.who.members import club_resolver
from league.reports.who.roster import singles_waiting
from league.reports.who.sign_ups import people, people_in, people_signed


@dataclass(frozen=True)
class SignUps:
    """In the order of signing up. Someone waiting moves up by themself when a place comes free."""

    placed: list[SignUp]
    waiting: list[SignUp]
    places_left: int | None


def sign_ups(event: Event) -> SignUps:
    """Whoever the organizer enters takes a place too, but never one that was given before."""
    if (limit := event.sign_up_limit) is None:
        return SignUps(list(event.sign_ups.filter(set_aside=False)), [], None)
    signed = people_signed(event, club_resolver(event.club))
    entries = {people_in(each): each for each in event.live_entries().filter(first_stage=1).order_by("-left")}
    signed_at, waiting_at = _added_at(event, Verb.SIGNED_UP), _added_at(event, Verb.CAME_ALONE)
    entered_at = _entered_at(event)
    came = {who: entered_at.get(each.pk, 0) for who, each in entries.items() if not each.left}
    turns = dict(came)
    for each, who in signed.items():
        if who in came or who not in entries:
            turns[who] = min(signed_at.get(each.pk, 0), turns.get(who, float("inf")))
    stage = event.stages.current()
    for single in singles_waiting(stage)[:: stage.entry_size]:
        if not any(name_key(str(single)) in who for who in turns):
            turns[people([str(single)])] = waiting_at.get(single.pk, 0)
    too_late = set(sorted(turns, key=turns.__getitem__)[limit:]) - came.keys()
    return SignUps(
        [each for each, who in signed.items() if who not in too_late],
        [each for each, who in signed.items() if who in too_late],
        max(0, limit - len(turns)),
    )


def _added_at(event: Event, verb: Verb) -> dict[int, float]:
    """By row, the step in the log that made it."""
    steps = event.log.filter(undone=False, verb=verb).values_list("pk", "changes")
    return {changes[-1]["id"]: step for step, changes in steps}


def _entered_at(event: Event) -> dict[int, float]:
    steps = event.log.filter(undone=False, verb__in=(Verb.ENTERED, Verb.CAME_WITH_CARD)).reverse()
    return {
        entry: step for step, about in steps.values_list("pk", "about") for entry in about.get("entries", ())
    }
