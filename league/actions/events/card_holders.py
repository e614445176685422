"""Whose a score card is. Whoever isn't entered comes in with their card, and goes with it."""

from django.utils.translation import gettext as _

from games.refusal import Refusal
from games.rules.score_cards import WrittenCard
from league.actions.changing import changing
from league.actions.events.door import let_in
from league.actions.events.giving import hand_over
from league.actions.events.held_names import naming
from league.actions.log.changes import Change
from league.actions.play.score_cards import in_words, put_card, stage_and_card
from league.actors import Actor
from league.models import Entry, Event, HeldName, SignUp, Verb
from league.reports.who.choices import Choice
from league.reports.who.comings import came_with_the_card, is_a_slip_for, was_expected
from league.shown import NOTHING_SHOWN, Shown


def take_card(
    event: Event,
    who: Choice,
    card: WrittenCard,
    *,
    by: Actor,
    shown: Shown = NOTHING_SHOWN,
    signed: SignUp | None = None,
    held: HeldName | None = None,
) -> tuple[Entry, bool]:
    """Gives the entry, and whether it is new."""
    with naming(event, who, by, Verb.SAVED_CARD, held) as change:
        entry = _entry_of(change, who, signed)
        if is_new := f"entry:{entry.pk}:set_aside" in change.writes:
            change.verb = Verb.CAME_WITH_CARD
        put_card(change, entry, card, shown)
    return entry, is_new


def _entry_of(change: Change, who: Choice, signed: SignUp | None = None) -> Entry:
    return who.entry or let_in(change, who, signed)


def remove_card(entry: Entry, *, by: Actor) -> bool:
    """Gives whether the entry went too."""
    with changing(entry.event, by, Verb.REMOVED_CARD) as change:
        if not (row := stage_and_card(change, entry)[1]):
            return False
        lines = [in_words(row.card)]
        if goes := came_with_the_card(entry):
            lines.append(_("They joined with this card, and leave with it."))
            change.verb = Verb.WENT_WITH_CARD
            _send_back(change, entry)
        by.must_confirm(_("Remove the card of {name}?").format(name=entry.name), lines, _("Remove it"))
        change.set(row, set_aside=True)
    return goes


def give_card(entry: Entry, who: Choice, *, by: Actor, shown: Shown) -> Entry:
    """A phone that keeps it goes on doing so."""
    with naming(entry.event, who, by, Verb.GAVE_CARD, None) as change:
        row = stage_and_card(change, entry)[1]
        if not row or shown.differs("card", in_words(row.card)):
            raise Refusal("changed", "That card has changed since you opened the page. Look at it again.")
        came_with_it = came_with_the_card(entry)
        if (
            came_with_it
            and not (who.entry and who.entry.cards.filter(set_aside=False).exists())
            and is_a_slip_for(entry, who.players)
        ):
            return hand_over(change, entry, who, asks=entry.paid)
        if (other := _entry_of(change, who)) == entry:
            raise Refusal("same", "It is {name}'s already. Type the other person's name.", name=entry.name)
        change.set(row, set_aside=True)
        if came_with_it:
            _send_back(change, entry)
        put_card(change, other, row.card, NOTHING_SHOWN, row.phone)
        return other


def _send_back(change: Change, entry: Entry) -> None:
    change.set(entry, set_aside=True, called_off=not was_expected(entry))
