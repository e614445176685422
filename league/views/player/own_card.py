"""A player keeps their own score card, from the one link of a room that seats itself."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.refusal import Refusal
from games.rules.score_cards import WrittenCard
from league.actions.events.door import check_in
from league.actions.log.changes import Actor
from league.actions.play.score_cards import keep_own_card
from league.forms.score_cards import OwnCardForm
from league.models import LogEntry, Stage, Table
from league.models.base import new_token
from league.names import alphabetical, tidy
from league.reports.play.score_cards import doubts_about
from league.views.player.links import for_link
from league.views.player.seats import A_DAY

COOKIE = "card-phone"
A_PHONE = Actor(table=LogEntry.ROOM_LINK)


def _stage(token: str) -> Stage:
    stage = get_object_or_404(Table, token=token).event.current_stage()
    if stage.way.seats_people:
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


@for_link
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def whose_card(request: HttpRequest, token: str) -> HttpResponse:
    stage, typed, error = _stage(token), tidy(request.POST.get("name", "")), None
    event = stage.event
    if request.method == "POST":
        try:
            return redirect("own_card", token, check_in(event, typed, by=A_PHONE).pk)
        except Refusal as refusal:
            error = refusal
    mine = stage.cards.filter(phone=_mark(request) or None, set_aside=False, entry__set_aside=False).last()
    if mine and not error and "again" not in request.GET:
        return redirect("own_card", token, mine.entry_id)
    entries = sorted(
        (each for each in stage.field() if not each.left), key=lambda each: alphabetical(each.name)
    )
    context = {
        "event": event,
        "token": token,
        "entries": entries,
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
    event, entry = stage.event, get_object_or_404(stage.event.live_entries(), pk=entry_id)
    row = stage.cards.filter(entry=entry, set_aside=False).first()
    is_taken = bool(row and row.phone not in ("", mark))
    card = row.card if row and not is_taken else WrittenCard()
    sent = request.POST if request.method == "POST" else None
    form = OwnCardForm(sent, card=card, games=stage.length, rules=event.rules)
    if form.is_valid():
        with form.showing_refusals():
            if not mark:
                raise Refusal(
                    "cookies", "This phone must accept cookies to keep a card. Allow them, and save again."
                )
            keep_own_card(entry, form.changed_boxes(), phone=mark, by=A_PHONE)
            if "X-Queued" in request.headers:
                return HttpResponse(status=204)
            return redirect(f"{request.path}?saved")
    closed = ""
    if event.finished:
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
