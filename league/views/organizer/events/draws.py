"""List an event's draws and make them, and reveal the winners."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.actions.events.ceremony import end_ceremony, reveal
from league.actions.events.draws import draw_again, drop_draw, list_draws, make_draw, settle_fifty_fifty
from league.forms.money.draws import DRAW_FORMS, FiftyFiftyForm
from league.models import Draw, Event
from league.models.events import Ceremony
from league.reports.play.ceremony import ceremony, is_revealing, running_order
from league.reports.standings.draws import draw_lines, lines_for
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.pages import attempt, posted_number, shown


@for_event
def draws_page(request: HttpRequest, event: Event) -> HttpResponse:
    forms = [
        each(request.POST if request.POST.get("add") == each.kind else None, event) for each in DRAW_FORMS
    ]
    for form in (each for each in forms if each.is_valid()):
        with form.showing_refusals():
            list_draws(event, form.draws(), by=organizer(request))
            return redirect("draws", event.slug)
    context = {
        "event": event,
        "tab": "draws",
        "forms": forms,
        "draws": draw_lines(event),
        "is_on_show": event.ceremony == Ceremony.DRAW and ceremony(event),
    }
    return render(request, "organizer/money/draws.html", context)


@event_button("draws")
def draw(request: HttpRequest, event: Event, draw_id: int) -> None:
    row, by, vouched = (
        get_object_or_404(event.draws, pk=draw_id),
        organizer(request),
        "offered" in request.POST,
    )
    if "remove" in request.POST:
        drop_draw(row, by=by)
    elif "again" in request.POST:
        draw_again(row, by=by, shown=shown(request), with_the_unseen=vouched)
    else:
        make_draw(row, by=by, with_the_unseen=vouched)


@for_event
def fifty_fifty(request: HttpRequest, event: Event, draw_id: int) -> HttpResponse:
    row = get_object_or_404(event.draws, pk=draw_id, kind=Draw.Kind.FIFTY_FIFTY, set_aside=False)
    form = FiftyFiftyForm(typed_in(request), row)
    if form.is_valid():
        with form.showing_refusals():
            settle_fifty_fifty(
                row, form.cleaned_data["cents"], form.holder, form.tickets, by=organizer(request)
            )
            return redirect("draws", event.slug)
    context = {"event": event, "tab": "draws", "form": form, "line": lines_for(event, [row])[0]}
    return render(request, "organizer/money/fifty_fifty.html", context)


@for_event
def reveal_page(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        count, back = posted_number(request, "count"), reverse("reveal", args=[event.slug])
        return attempt(request, lambda: reveal(event, count, by=organizer(request)), back)
    order, is_on = running_order(event), is_revealing(event)
    count = min(event.revealed, len(order))
    context = {
        "event": event,
        "tab": "reveal",
        "order": order,
        "is_on": is_on,
        "shown": count,
        "next": order[count] if count < len(order) else None,
    }
    return render(request, "organizer/money/reveal.html", context)


@for_event
@require_POST
def clear_projector(request: HttpRequest, event: Event) -> HttpResponse:
    return attempt(
        request,
        lambda: end_ceremony(event, by=organizer(request), show_standings="standings" in request.POST),
        reverse("draws" if "draws" in request.POST else "reveal", args=[event.slug]),
    )
