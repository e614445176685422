"""Who has a place, and who is on the waiting list."""

from dataclasses import dataclass

from league.models import Event, SignUp, Verb
from league.reports.who.members import club_resolver
from league.reports.who.sign_ups import people_in, people_signed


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
    signed_at, entered_at = _steps(event)
    came = {who: entered_at.get(each.pk, 0) for who, each in entries.items() if not each.left}
    turns = dict(came)
    for each, who in signed.items():
        if who in came or who not in entries:
            turns[who] = min(signed_at.get(each.pk, 0), turns.get(who, float("inf")))
    too_late = set(sorted(turns, key=turns.__getitem__)[limit:]) - came.keys()
    return SignUps(
        [each for each, who in signed.items() if who not in too_late],
        [each for each, who in signed.items() if who in too_late],
        max(0, limit - len(turns)),
    )


def _steps(event: Event) -> tuple[dict[int, float], dict[int, float]]:
    """The step in the log that made each sign-up, and the last that entered each entry."""
    steps = event.log.filter(undone=False).reverse()
    signing = steps.filter(verb=Verb.SIGNED_UP).values_list("pk", "changes")
    entering = steps.filter(verb__in=(Verb.ENTERED, Verb.CAME_WITH_CARD)).values_list("pk", "about")
    return (
        {noted["id"]: step for step, changes in signing for noted in changes},
        {entry: step for step, about in entering for entry in about.get("entries", ())},
    )
