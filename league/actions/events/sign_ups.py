"""Signing up beforehand."""

from collections.abc import Sequence
from itertools import chain

from django.db import transaction
from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.seating import MOST_PLAYERS
from league.actions.changing import changing
from league.actions.club.erasure import forget_old_pages
from league.actions.steps.chores import ask_for_cleaning
from league.actors import UPCARD, Actor
from league.models import ActorRole, Erasure, Event, SignUp, Verb
from league.names import checked_name, name_key, team_label, tidy
from league.reports.club.erasing import about_backups
from league.reports.events.invitations import is_checked_in, with_private_details
from league.reports.who.members import club_resolver
from league.reports.who.roster import sizes_for
from league.reports.who.sign_ups import People, names_signed, people, people_in, people_signed
from league.who.reading import pair_or_single, people_on
from league.who.words import plain


def sign_up(event: Event, typed: str, *, label: str = "", contact: str = "", answer: str = "") -> SignUp:
    """The name joins the club only when its owner checks in. The log holds nothing that was typed."""
    with changing(event, UPCARD, Verb.SIGNED_UP) as change:
        if not event.sign_up_open:
            raise Refusal("sign_up_closed", "Sign-up is closed. Ask the organizer.")
        members = club_resolver(event.club)
        signing = SignUp(event=event, name=" & ".join(_names(event, typed)))
        listed, own = people_signed(event, members), names_signed(signing, members)
        entered = (
            people_in(each) for each in event.stages.current().field() if each.partnership and not each.left
        )
        others = [who for who in entered if who != people(own)]
        _refuse_anyone_twice(signing.name.split(" & "), own, [*listed.values(), *others])
        if len(listed) >= MOST_PLAYERS:
            raise Refusal("list_full", "The waiting list is full. Ask the organizer.")
        signing.label, signing.contact, signing.answer = team_label(label), tidy(contact), tidy(answer)
        return change.add(signing)


def _names(event: Event, typed: str) -> list[str]:
    sizes = sizes_for(event.stages.current().entry_size)
    names = list(chain(*people_on(typed))) or [typed] if sizes == (1,) else pair_or_single(typed)
    if sizes == (1,) and len(names) > 1:
        raise Refusal(
            "two_names", "Each needs a place of their own. Sign up one player at a time.", field="name"
        )
    if len(names) not in sizes:
        raise Refusal(
            "members", "Give all {size} players, like “Ann Lee & Bo Diaz”.", field="name", size=sizes[0]
        )
    return [checked_name(name) for name in names]


def _refuse_anyone_twice(typed: Sequence[str], own: Sequence[str], listed: Sequence[People]) -> None:
    """The words quote only what was typed, so that they give away no member's name."""
    taken = {plain(name) or name for each in listed for name in each}
    keys = [plain(name) or name_key(name) for name in own]
    if len(set(keys)) < len(keys):
        raise Refusal("members", "Nobody can be their own partner. Check the names.", field="partner")
    if name := next((name for name, key in zip(typed, keys, strict=False) if key in taken), None):
        raise Refusal(
            "signed_up",
            "{name} is already on the list. If that is someone else, add an initial.",
            field="name",
            name=name,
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
            *about_backups(event.club),
            *held.values_list("name", flat=True),
        ]
        question = _("Delete the contact details and answers of these sign-ups?")
        by.must_confirm(question, lines if held else [], _("Delete them"))
        erasures = [Erasure(club=event.club, uid=each.token) for each in held]
        Erasure.objects.bulk_create(erasures, ignore_conflicts=True)
        held.update(contact="", answer="")
        ask_for_cleaning(event.club)
        transaction.on_commit(forget_old_pages)
