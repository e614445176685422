"""Type in score cards, a row each, in whatever order they come."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.refusal import Refusal
from league.actions.events.door import take_card
from league.actions.play import score_cards as actions
from league.actions.play.cards_to_games import enter_cards
from league.actors import NeedsConfirming
from league.forms.score_cards import CardForm
from league.models import Event, Stage
from league.names import tidy
from league.reports.events.card_holders import Holder, Whose, whose_card
from league.reports.events.console import console
from league.reports.play.score_cards import card_list, doubts_about
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.pages import Context, ask_first, live_page, shown

TEMPLATE = "organizer/play/score_cards.html"


def _address(event: Event) -> str:
    return reverse("score_cards", args=[event.slug])


@for_event
def score_cards(request: HttpRequest, event: Event) -> HttpResponseBase:
    stage = event.stages.current()
    if not stage.format.takes_cards:
        if request.method == "POST":
            messages.error(request, _("That card is no longer part of this event. Look at the page again."))
        return redirect("console", event.slug)
    sent = request.POST if request.method == "POST" else request.GET
    picked = next((each for each in stage.field() if str(each.pk) == sent.get("entry")), None)
    row = picked and stage.cards.filter(entry=picked, set_aside=False).first()
    form, typed = (
        CardForm(typed_in(request), row.latest if row else None, stage),
        tidy(sent.get("who", ""))[:300],
    )
    whose = whose_card(stage, typed)
    if form.is_valid():
        try:
            with form.showing_refusals():
                if holder := picked or _meant(request, whose):
                    return _save(request, stage, holder, form)
        except NeedsConfirming as asking:
            return ask_first(request, asking, _address(event))
    form.focus(("games" if row and row.games else "written") if picked else "who")
    own = {
        "tab": "console",
        "form": form,
        "picked": picked,
        "row": row,
        "card_shown": shown(request).text("card") or (actions.in_words(row.card) if row else ""),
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

    if request.method == "POST":
        return render(request, TEMPLATE, {"event": event} | context())
    return live_page(request, event, TEMPLATE, context)


def _meant(request: HttpRequest, whose: Whose) -> Holder | None:
    """None leaves the page to ask."""
    if not whose.typed:
        raise Refusal("no_name", "Type a name.", field="who")
    if "pick" in request.POST:
        return whose.offered.get(request.POST["pick"])
    if whose.is_a_number and not whose.offered:
        raise Refusal(
            "number", "No card has the number {number}. Type the name.", field="who", number=whose.typed
        )
    is_scored = request.POST.get("written") or request.POST.get("games")
    if re.search(r"\D \d+$", whose.typed) and not whose.offered and not is_scored:
        raise Refusal(
            "in_the_name", "Press Tab after the name, and type the score in its own box.", field="who"
        )
    if not (whose.offered or whose.may_be_new):
        raise Refusal(
            "nobody", "Nobody of that name is seated. Check it against the list under People.", field="who"
        )
    return whose.typed if "new" in request.POST and whose.may_be_new else whose.certain


def _save(request: HttpRequest, stage: Stage, holder: Holder, form: CardForm) -> HttpResponse:
    entry, is_new = take_card(stage.event, holder, form.card, by=organizer(request), shown=shown(request))
    words = _("{name} has joined, with {card}.") if is_new else _("Saved {name}: {card}.")
    doubts = doubts_about(form.card, stage)
    saved = " ".join([words.format(name=entry.name, card=actions.in_words(form.card)), *doubts])
    (messages.warning if doubts else messages.success)(request, saved)
    return redirect(_address(stage.event))


@event_button("score_cards")
def remove_card(request: HttpRequest, event: Event, entry_id: int) -> str:
    entry = get_object_or_404(event.entries, pk=entry_id)
    actions.remove_card(entry, by=organizer(request))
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
