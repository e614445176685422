"""A player keeps their own score card, from the one link of a room that seats itself."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.refusal import Refusal
from games.rules.score_cards import WrittenCard
from league.actions.events.door import check_in
from league.actions.events.held_names import hold_phones_card
from league.actions.play.score_cards import give_up_card, keep_own_card
from league.actors import Actor
from league.forms.score_cards import OwnCardForm
from league.models import ActorRole, Entry, Stage, Table, Verb
from league.models.base import new_token
from league.modes import mode_of
from league.names import alphabetical, tidy
from league.reports.play.score_cards import doubts_about
from league.reports.who.choices import Whom
from league.reports.who.rooms import Room
from league.views.outbox import queued_as
from league.views.pages import posted_number
from league.views.player.links import for_link
from league.views.player.seats import A_DAY

COOKIE = "card-phone"
A_PHONE = Actor(ActorRole.PLAYER)


def _stage(token: str) -> Stage:
    stage = get_object_or_404(Table, token=token).event.stages.current()
    if "whose_card" not in mode_of(stage).pages:
        raise Http404
    return stage


def _mark(request: HttpRequest) -> str:
    mark = request.COOKIES.get(COOKIE, "")
    return mark if mark.isascii() and mark.isprintable() and 16 <= len(mark) <= 32 else ""


def _page(request: HttpRequest, name: str, context: dict[str, object], status: int = 200) -> HttpResponse:
    """The phone's mark outlasts the browser, which an old phone closes between games."""
    response = render(request, f"player/{name}.html", context, status=status)
    response.set_cookie(COOKIE, _mark(request) or new_token(), 7 * A_DAY, httponly=True, samesite="Lax")
    return response


def _entry(stage: Stage, entry_id: int) -> Entry:
    """An open page follows its player through a merge, or to the entry that theirs was given to."""
    entry = get_object_or_404(stage.event.entries, pk=entry_id)
    for step in (
        stage.event.log.filter(verb__in=(Verb.GAVE_ENTRY, Verb.GAVE_CARD), undone=False)
        if entry.set_aside
        else ()
    ):
        if f"entry:{entry.pk}:set_aside" in step.writes:
            return get_object_or_404(stage.event.live_entries(), pk=step.about["entries"][0])
    if entry.set_aside and entry.player:
        return get_object_or_404(stage.event.live_entries(), player=entry.player.person)
    return get_object_or_404(stage.event.live_entries(), pk=entry_id)


def _start_a_card(stage: Stage, whom: Whom) -> Entry:
    """This page names only those who are entered. A doubt about any other member goes to the organizer."""
    is_a_guess = whom.sure and not whom.sure.entry and " " not in whom.typed
    if not (who := whom.new if is_a_guess and whom.new else whom.as_typed):
        assert whom.trouble
        raise whom.trouble
    return check_in(stage.event, who, by=A_PHONE, signed=whom.signed)


@for_link
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def whose_card(request: HttpRequest, token: str) -> HttpResponse:
    stage, typed, error = _stage(token), tidy(request.POST.get("name", "")), None
    event = stage.event
    entries = sorted(
        (each for each in stage.field() if not each.left), key=lambda each: alphabetical(each.name)
    )
    kept = stage.cards.filter(phone=_mark(request) or None, set_aside=False, entry__set_aside=False)
    whom = Room(stage, for_cards=True).who(typed, by_letters=False)
    alike = [each.entry for each in whom.offered if each.entry and not (whom.sure or "new" in request.POST)]
    if request.method == "POST" and not alike:
        try:
            if "give_up" not in request.POST:
                return redirect("own_card", token, _start_a_card(stage, whom).pk)
            for row in kept.filter(entry=posted_number(request, "give_up")):
                give_up_card(row.entry, phone=_mark(request), by=A_PHONE)
            return redirect(f"{request.path}?again")
        except Refusal as refusal:
            error = refusal
    if request.method != "POST" and "again" not in request.GET and (mine := kept.last()):
        return redirect("own_card", token, mine.entry_id)
    context = {
        "event": event,
        "token": token,
        "entries": alike or entries,
        "alike": bool(alike),
        "kept": kept,
        "typed": typed,
        "error": error,
        "stage": stage,
    }
    return _page(request, "whose_card", context)


@for_link
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def own_card(request: HttpRequest, token: str, entry_id: int) -> HttpResponse:
    stage, mark = _stage(token), _mark(request)
    event, entry = stage.event, _entry(stage, entry_id)
    row = stage.cards.filter(entry=entry, set_aside=False).first()
    is_taken = bool(row and row.phone not in ("", mark))
    card = row.latest if row and not is_taken else WrittenCard()
    sent = request.POST if request.method == "POST" else None
    form = OwnCardForm(sent, card=card, stage=stage)
    if form.is_valid():
        with form.showing_refusals():
            if not mark:
                raise Refusal(
                    "cookies", "This phone must accept cookies to keep a card. Allow them, and save again."
                )
            if is_taken and queued_as(request):
                hold_phones_card(entry, form.as_typed_boxes(), by=A_PHONE)
                messages.warning(
                    request, _("What you saved has gone to the organizer, and doesn't count yet.")
                )
                return redirect(request.path)
            keep_own_card(entry, form.changed_boxes(), phone=mark, by=A_PHONE)
            return redirect(f"{request.path}?saved")
    closed = ""
    if row and row.late and not is_taken and event.finished:
        closed = _("This came after the finish, so it doesn't count yet. It has gone to the organizer.")
    elif event.finished:
        closed = _("The cards are closed. Ask the organizer.")
    elif is_taken:
        closed = _(
            "This card is kept by the organizer or by another phone. If it is yours, ask the organizer."
        )
    context = {
        "event": event,
        "token": token,
        "entry": entry,
        "form": form,
        "card": card,
        "doubts": doubts_about(card, stage),
        "closed": closed,
        "is_taken": is_taken,
    }
    return _page(request, "own_card", context)
