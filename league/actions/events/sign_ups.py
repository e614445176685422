"""Signing up beforehand."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.seating import MOST_PLAYERS
from league.actions.changing import changing
from league.actions.club.erasure import forget_old_pages
from league.actions.events.door import players_in
from league.actors import UPCARD, Actor
from league.models import ActorRole, Event, SignUp, Verb
from league.names import checked_name, partnership_key, tidy
from league.reports.events.invitations import is_checked_in, with_private_details


def sign_up(event: Event, typed: str, *, label: str = "", contact: str = "", answer: str = "") -> SignUp:
    """The name joins the club only when its owner checks in. The log holds nothing that was typed."""
    with changing(event, UPCARD, Verb.SIGNED_UP) as change:
        if not event.sign_up_open:
            raise Refusal("sign_up_closed", "Sign-up is closed. Ask the organizer.")
        name = " & ".join(players_in(event, typed))
        listed = list(event.sign_ups.filter(set_aside=False).values_list("name", flat=True))
        if partnership_key(name) in map(partnership_key, listed):
            raise Refusal(
                "signed_up",
                "{name} is already on the list. If that is someone else, add an initial.",
                field="name",
                name=name,
            )
        if len(listed) >= MOST_PLAYERS:
            raise Refusal("list_full", "The waiting list is full. Ask the organizer.")
        team = checked_name(label, "label") if tidy(label) else ""
        return change.add(
            SignUp(event=event, name=name, label=team, contact=tidy(contact), answer=tidy(answer))
        )


def cancel_sign_up(signed: SignUp, *, by: Actor) -> None:
    with changing(signed.event, by, Verb.CANCELLED) as change:
        signed.refresh_from_db(fields=["set_aside", "entry"])
        if by.role != ActorRole.ORGANIZER and is_checked_in(signed):
            raise Refusal("checked_in", "You are checked in already. Tell the organizer if you can't play.")
        change.set(signed, set_aside=True)


def forget_private_details(event: Event, *, by: Actor) -> None:
    """Someone who never came has no record in the club to erase. Logging this would keep what it deletes."""
    with changing(event, by, Verb.UNLOGGED, even_if_finished=True):
        held = with_private_details(event)
        lines = [
            _("The names stay. This can't be undone."),
            _("Backups made before now still hold them."),
            *held.values_list("name", flat=True),
        ]
        question = _("Delete the contact details and answers of these sign-ups?")
        by.must_confirm(question, lines if held else [], _("Delete them"))
        held.update(contact="", answer="")
        transaction.on_commit(forget_old_pages)
