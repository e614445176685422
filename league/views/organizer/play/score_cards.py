"""Type in score cards, a row each, in whatever order they come."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.refusal import Refusal
from games.rules.score_cards import WrittenCard
from league.actions.changing import refuse_if_finished
from league.actions.events import card_holders
from league.actions.events.held_names import hold_card
from league.actions.play import score_cards as actions
from league.actions.play.cards_to_games import enter_cards
from league.actors import NeedsConfirming
from league.forms.score_cards import CardForm
from league.forms.typed_cards import TypedCard, boxes_in, check_name
from league.models import Event, HeldName, SignUp
from league.models.waiting import LONGEST_TYPED
from league.names import tidy
from league.reports.events.console import console
from league.reports.play.score_cards import card_list, doubts_about
from league.reports.who.choices import Choice, Whom
from league.reports.who.rooms import Room
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.organizer.events.door import picked as pressed
from league.views.outbox import queued_as
from league.views.pages import Context, ask_first, live_page, number_in, shown

TEMPLATE = "organizer/play/score_cards.html"


def _address(event: Event) -> str:
    return reverse("score_cards", args=[event.slug])


@for_event
def score_cards(request: HttpRequest, event: Event) -> HttpResponseBase:
    """A card that a script sends is saved or else held, since nobody waits to see its form again."""
    stage, is_posted = event.stages.current(), request.method == "POST"
    sent, is_queued = request.POST if is_posted else request.GET, queued_as(request)
    room, typed = Room(stage, for_cards=True), tidy(sent.get("who", ""))[:LONGEST_TYPED]
    if not stage.format.takes_cards:
        if is_posted:
            _hold(request, room, typed)
        return redirect("console", event.slug)
    picked = next((each for each in stage.field() if str(each.pk) == sent.get("entry")), None)
    row = picked and stage.cards.filter(entry=picked, set_aside=False).first()
    held = event.held_names.filter(pk=number_in(sent, "held"), player=None).exclude(card={}).first()
    if held and not is_posted and (held.set_aside or event.finished):
        held = None
    if held and not is_posted:
        to_correct = TypedCard(room, held.name, held.boxes)
        form, whose = to_correct.form, to_correct.whom
    else:
        form, whose = CardForm(typed_in(request), row.latest if row else None, stage), room.who(typed)
    refused = ""
    if is_posted and form.is_valid():
        try:
            if who := Choice.of(picked.entrant, picked) if picked else _meant(request, whose):
                save_card(request, event, who, form.card, whose.signed, held)
                return redirect(_address(event))
            if not held:
                refuse_if_finished(event)
                stage.format.check_card(form.card)
                return _hold(request, room, typed)
        except NeedsConfirming as asking:
            if not is_queued:
                return ask_first(request, asking, _address(event))
            refused = " ".join(asking.consequences)
        except Refusal as refusal:
            form.refuse(refusal)
            refused = str(refusal)
    if is_queued:
        return _hold(request, room, typed, refused)
    form.focus(("games" if row and row.games else "written") if picked else "who")
    own = {
        "tab": "console",
        "form": form,
        "picked": picked,
        "row": row,
        "held": held,
        "card_shown": shown(request).text("card") or (actions.in_words(row.card) if row else ""),
        "stage_key": actions.stage_key(stage),
        "whose": whose,
        "seated": stage.format.seats_people,
        "htmx": True,
    }

    def context() -> Context:
        cards = card_list(stage)
        late = [
            (line.entry.name, line.entry.pk, actions.in_words(line.row.latest))
            for line in cards.lines
            if line.row.late
        ]
        return own | {"cards": cards, "late_cards": late, "console": console(event)}

    if is_posted:
        return render(request, TEMPLATE, {"event": event} | context())
    return live_page(request, event, TEMPLATE, context)


def _meant(request: HttpRequest, whose: Whom) -> Choice | None:
    """None is a question."""
    if {"pick", "new"} & request.POST.keys():
        return pressed(request, whose)
    check_name(whose, boxes_in(request.POST))
    return whose.meant


def _hold(request: HttpRequest, room: Room, typed: str, refused: str = "") -> HttpResponseBase:
    event, boxes = room.event, boxes_in(request.POST)
    entry = event.entries.filter(pk=number_in(request.POST, "entry")).first()
    card = TypedCard(room, name := entry.name[:LONGEST_TYPED] if entry else typed, boxes)
    try:
        actions.check_stage(room.stage, shown(request))
        reason = "" if card.obstacle else refused
    except Refusal as refusal:
        reason = str(refusal)
    held = hold_card(event, name, boxes, reason, by=organizer(request))
    if why := held.reason or card.obstacle:
        words = _("This card is held below, and doesn't count yet: {typed}. {why}")
        messages.warning(request, words.format(typed=Truncator(held.as_typed).chars(80), why=why))
    else:
        words = _("The card of “{name}” waits below, until you say whose it is.")
        messages.warning(request, words.format(name=name))
    return redirect(_address(event))


def save_card(
    request: HttpRequest,
    event: Event,
    who: Choice,
    card: WrittenCard,
    signed: SignUp | None,
    held: HeldName | None,
) -> None:
    entry, is_new = card_holders.take_card(
        event, who, card, by=organizer(request), shown=shown(request), signed=signed, held=held
    )
    words = _("{name} has joined, with {card}.") if is_new else _("Saved {name}: {card}.")
    doubts = doubts_about(card, event.stages.current())
    saved = " ".join([words.format(name=entry.name, card=actions.in_words(card)), *doubts])
    (messages.warning if doubts else messages.success)(request, saved)


@event_button("score_cards")
def remove_card(request: HttpRequest, event: Event, entry_id: int) -> str:
    entry = get_object_or_404(event.entries, pk=entry_id)
    if card_holders.remove_card(entry, by=organizer(request)):
        return _("{name} is out, with their card.").format(name=entry.name)
    return _("{name} has no card now.").format(name=entry.name)


@event_button("score_cards")
def free_card(request: HttpRequest, event: Event, entry_id: int) -> str:
    entry = get_object_or_404(event.entries, pk=entry_id)
    actions.free_card(entry, by=organizer(request))
    return _("The next phone to save the card of {name} keeps it.").format(name=entry.name)


@event_button("score_cards")
def cards_to_games(request: HttpRequest, event: Event) -> None:
    entered, problems = enter_cards(event, by=organizer(request))
    words = ngettext(
        "{number} result is entered from the cards.", "{number} results are entered from the cards.", entered
    )
    messages.success(request, words.format(number=entered))
    for problem in problems:
        messages.warning(request, problem)
