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
from league.models import ActorRole, Entry, Event, HeldName, LogEntry, SignUp, Verb
from league.reports.who.choices import Choice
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
        if step := _came_with_the_card(entry):
            lines.append(_("They joined with this card, and leave with it."))
            change.verb = Verb.WENT_WITH_CARD
            _send_back(change, entry, step)
        by.must_confirm(_("Remove the card of {name}?").format(name=entry.name), lines, _("Remove it"))
        change.set(row, set_aside=True)
    return bool(step)


def give_card(entry: Entry, who: Choice, *, by: Actor, shown: Shown) -> Entry:
    """A phone that keeps it goes on doing so."""
    with naming(entry.event, who, by, Verb.GAVE_CARD, None) as change:
        row = stage_and_card(change, entry)[1]
        if not row or shown.differs("card", in_words(row.card)):
            raise Refusal("changed", "That card has changed since you opened the page. Look at it again.")
        came_with_it = _came_with_the_card(entry)
        if (
            came_with_it
            and not (who.entry and who.entry.cards.filter(set_aside=False).exists())
            and _is_unproven(entry)
        ):
            return hand_over(change, entry, who)
        if (other := _entry_of(change, who)) == entry:
            raise Refusal("same", "It is {name}'s already. Type the other person's name.", name=entry.name)
        change.set(row, set_aside=True)
        if came_with_it:
            _send_back(change, entry, came_with_it)
        put_card(change, other, row.card, NOTHING_SHOWN, row.phone)
        return other


def _is_unproven(entry: Entry) -> bool:
    """Nothing but this card is known of them, so their fee and number belong to whoever the card is."""
    return entry.entrant.provisional and not entry.entrant.entries.exclude(event=entry.event).exists()


def _came_with_the_card(entry: Entry) -> LogEntry | None:
    """The step in which they did."""
    steps = entry.event.log.filter(undone=False, verb__in=(Verb.ENTERED, Verb.CAME_WITH_CARD, Verb.GAVE_CARD))
    step = next((each for each in steps if f"entry:{entry.pk}:set_aside" in each.writes), None)
    is_by_card = step and (step.verb != Verb.ENTERED or step.role == ActorRole.PLAYER)
    return step if is_by_card and not entry.adjustments.filter(set_aside=False).exists() else None


def _send_back(change: Change, entry: Entry, step: LogEntry) -> None:
    """They are expected again only if they were before that step."""
    change.set(entry, set_aside=True, called_off=f"entry:{entry.pk}:called_off" in step.writes)
