"""Say who a name is: answer a question that waits, or give an entry or a card to someone else."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.refusal import Refusal
from league.actions.events.card_holders import give_card
from league.actions.events.giving import give_entry, say_who_it_is
from league.actions.events.held_names import drop_name
from league.actions.play.score_cards import in_words
from league.actors import NeedsConfirming
from league.forms.typed_cards import TypedCard
from league.models import Entry, Event, HeldName
from league.models.waiting import LONGEST_TYPED
from league.names import tidy
from league.reports.who.choices import Whom
from league.reports.who.questions import whom_in
from league.reports.who.rooms import Room
from league.views.organizer.access import for_event, organizer
from league.views.organizer.events.door import let_in, picked
from league.views.organizer.play.score_cards import save_card
from league.views.pages import attempt, shown

ASKED_ON = ("door", "score_cards", "console")


@for_event
@require_POST
def answer(request: HttpRequest, event: Event, held_id: int) -> HttpResponse:
    held, page = get_object_or_404(event.held_names, pk=held_id), request.POST.get("page")
    back = reverse(page if page in ASKED_ON else "door", args=[event.slug])
    return attempt(request, lambda: _answer(request, event, held), back)


def _answer(request: HttpRequest, event: Event, held: HeldName) -> None:
    by = organizer(request)
    if "drop" in request.POST or held.set_aside:
        drop_name(held, by=by)
        if held.card:
            words = _("The held card is thrown away: {typed}. You can undo that in the log.")
            messages.success(request, words.format(typed=held.as_typed))
        return
    room = Room(event.stages.current(), for_cards=bool(held.card))
    card = TypedCard(room, held.name, held.boxes) if held.card else None
    whom = card.whom if card else whom_in(held, room)
    if card and not (card.form.is_valid() and room.stage.format.takes_cards):
        raise Refusal("changed", "That card can't be saved as it is. Look at it again.")
    if not (who := picked(request, whom)) or (card and held.player):
        raise Refusal("changed", "The names have changed since. Look at the question again.")
    if held.player:
        say_who_it_is(held, who, by=by)
        messages.success(request, _("“{old}” is now {new}.").format(old=held.name, new=who.name))
    elif card:
        save_card(request, event, who, card.form.card, whom.signed, held)
    else:
        let_in(request, event, who, whom.signed, held)


@for_event
def give(request: HttpRequest, event: Event, entry_id: int) -> HttpResponse:
    """Enter only looks for the name. It takes a button to give."""
    entry, stage = get_object_or_404(event.entries, pk=entry_id), event.stages.current()
    sent, of_a_card = request.POST if request.method == "POST" else request.GET, "card" in request.GET
    back, error = reverse("score_cards" if of_a_card else "door", args=[event.slug]), None
    row, typed = (
        stage.cards.filter(entry=entry, set_aside=False).first(),
        tidy(sent.get("name", ""))[:LONGEST_TYPED],
    )
    whom = _others(Room(stage, for_cards=of_a_card), entry, typed)
    if who := picked(request, whom):
        old, by = entry.name, organizer(request)
        try:
            given = (
                give_card(entry, who, by=by, shown=shown(request))
                if of_a_card
                else give_entry(entry, who, by=by)
            )
            words = _("The card of {old} is now that of {new}.") if of_a_card else _("“{old}” is now {new}.")
            messages.success(request, words.format(old=old, new=given.name))
            return redirect(back)
        except NeedsConfirming:
            raise
        except Refusal as refusal:
            error = refusal
    context = {
        "event": event,
        "tab": "console" if of_a_card else "roster",
        "entry": entry,
        "card": in_words(row.card) if of_a_card and row else "",
        "typed": typed,
        "whom": whom,
        "error": error or (whom.trouble if typed and not whom.offered else None),
        "back": back,
        "htmx": True,
    }
    return render(request, "organizer/people/give.html", context)


def _others(room: Room, entry: Entry, typed: str) -> Whom:
    """Before anything is typed: those with a name like it, and those whose card is missing."""
    whom = room.who(typed or entry.name)
    offered = {each.name: each for each in (*whom.offered, *([] if typed else room.awaited()))}
    others = [each for each in offered.values() if each.entry != entry and not each.is_alone]
    return replace(
        whom, offered=others, sure=None, new=whom.new if whom.new and not whom.new.is_alone else None
    )
