"""Signing up beforehand."""

from games.refusal import Refusal
from games.seating import MOST_PLAYERS
from league.actions.events.door import players_in
from league.actions.log.changes import UPCARD, Actor, changing
from league.models import Event, SignUp, Verb
from league.names import name_key


def sign_up(event: Event, typed: str) -> SignUp:
    """The name joins the club only when its owner checks in."""
    with changing(event, UPCARD, Verb.SIGNED_UP) as change:
        if not event.sign_up_open:
            raise Refusal("sign_up_closed", "Sign-up is closed. Ask the organizer.")
        name = " & ".join(players_in(event, typed))
        listed = list(event.sign_ups.filter(set_aside=False).values_list("name", flat=True))
        if name_key(name) in map(name_key, listed):
            raise Refusal(
                "signed_up",
                "{name} is already on the list. If that is someone else, add an initial.",
                field="name",
                name=name,
            )
        if len(listed) >= MOST_PLAYERS:
            raise Refusal("list_full", "The waiting list is full. Ask the organizer.")
        return change.add(SignUp(event=event, name=name))


def cancel_sign_up(signed: SignUp, *, by: Actor) -> None:
    with changing(signed.event, by, Verb.CANCELLED) as change:
        signed.refresh_from_db(fields=["set_aside"])
        change.set(signed, set_aside=True)
