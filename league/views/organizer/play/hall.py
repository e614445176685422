"""The room's settings, and the buttons that answer it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.actions.play import hall
from league.actions.play.countdown import cancel_countdown
from league.forms.hall import HallForm
from league.models import Event, Game
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.organizer.addresses import phone_address
from league.views.pages import attempt, posted_number, shown


@for_event
def hall_page(request: HttpRequest, event: Event) -> HttpResponse:
    form = HallForm(typed_in(request), initial={name: getattr(event, name) for name in hall.SETTINGS})
    if form.is_valid():
        with form.showing_refusals():
            hall.set_up_hall(event, form.cleaned_data, by=organizer(request))
            messages.success(request, _("The settings are saved."))
            return redirect("console", event.slug)
    return render(
        request,
        "organizer/play/hall.html",
        {"event": event, "tab": "hall", "form": form, "phones": phone_address(request)},
    )


@event_button("console")
def show_standings(request: HttpRequest, event: Event) -> None:
    hall.set_up_hall(event, {"hide_standings": False}, by=organizer(request))


@event_button("console")
def clock(request: HttpRequest, event: Event) -> None:
    hall.set_clock(event, posted_number(request, "minutes"), by=organizer(request))


@event_button("console")
def hold(request: HttpRequest, event: Event) -> None:
    too_late = _("The countdown had already ended. If it started a round, you can undo that in the log.")
    if not cancel_countdown(event, by=organizer(request)):
        messages.warning(request, too_late)


@event_button("console")
def answer_call(request: HttpRequest, event: Event, number: int) -> None:
    table = get_object_or_404(event.tables, number=number)
    hall.call_organizer(table, False, by=organizer(request))


@event_button("console")
def let_stand(request: HttpRequest, event: Event, game_id: int) -> None:
    game = get_object_or_404(Game.of(event), pk=game_id)
    hall.judge_result(game, shown(request), agrees=True, by=organizer(request))


@for_event
@require_POST
def replace_link(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    table = get_object_or_404(event.tables, number=number)
    back = reverse("table_links", args=[event.slug])
    return attempt(
        request, lambda: hall.replace_link(table, by=organizer(request)), back, then=f"{back}?table={number}"
    )
