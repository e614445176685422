"""A name in doubt, or a card that can't be saved, waits on the server until an organizer settles it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.changing import changing, changing_club
from league.actions.club.spellings import remember_slips
from league.actions.log.changes import Change
from league.actors import Actor
from league.models import Entry, Event, HeldName, Verb
from league.names import name_key
from league.public_names import showing
from league.reports.who.choices import Choice


def hold_name(event: Event, typed: str, *, by: Actor) -> None:
    with changing(event, by, Verb.HELD_NAME) as change:
        if not _asked_before(event, typed):
            change.add(HeldName(event=event, name=typed))


def hold_card(event: Event, name: str, boxes: Mapping[str, str], reason: str = "", *, by: Actor) -> HeldName:
    """Nothing is refused, whatever was typed and whenever."""
    with changing(event, by, Verb.HELD_CARD, even_if_finished=True) as change:
        reason = _("It came after the finish.") if event.finished else reason
        return change.add(HeldName(event=event, name=name, card=dict(boxes), reason=reason))


def hold_phones_card(entry: Entry, boxes: Mapping[str, str], *, by: Actor) -> None:
    """A card from a phone that doesn't keep it. The latest stands for any that it sent before."""
    with changing(entry.event, by, Verb.HELD_CARD, even_if_finished=True) as change:
        with showing(None):
            name = entry.name
        reason = _("A phone sent it, but the card is kept by the organizer or by another phone.")
        for earlier in HeldName.cards_in(entry.event).filter(name=name, reason=reason):
            change.set(earlier, set_aside=True)
        change.add(HeldName(event=entry.event, name=name, card=dict(boxes), reason=reason))


def _asked_before(event: Event, typed: str) -> list[HeldName]:
    """At the door, a whole name that is typed again is the same person. “ann” may be a second Ann."""
    held = event.held_names.filter(set_aside=False, player=None) if " " in typed else ()
    return [each for each in held if not each.card and name_key(each.name) == name_key(typed)]


def drop_name(held: HeldName, *, by: Actor) -> None:
    verb = Verb.DROPPED_CARD if held.card else Verb.DROPPED_NAME
    with changing(held.event, by, verb, even_if_finished=bool(held.card)) as change:
        settle(change, held)


def settle(change: Change, held: HeldName) -> None:
    held.refresh_from_db(fields=["set_aside"])
    if held.set_aside:
        raise Refusal(
            "answered",
            "The question about “{name}” has been answered already.",
            name=held.name or held.as_typed,
        )
    change.set(held, set_aside=True)


@contextmanager
def naming(event: Event, who: Choice, by: Actor, verb: Verb, held: HeldName | None) -> Iterator[Change]:
    """A change that says who a name is. It answers the question, and an organizer's answer is remembered."""
    with changing_club(event.club):
        with changing(event, by, verb) as change:
            for each in [held] if held else _asked_before(event, who.name) if by.is_in_charge else []:
                settle(change, each)
            yield change
        if change.writes and by.is_in_charge:
            remember_slips(event, who.explains)
