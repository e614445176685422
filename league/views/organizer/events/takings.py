"""Prices, and the treasurer's sheet."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.actions.events.fees import set_prices
from league.actions.events.money_lines import add_line, remove_line
from league.forms.money.takings import LineForm, PricesForm
from league.models import Event
from league.reports.events.takings import absent_payers, takings
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.pages import posted_number


def _page(request: HttpRequest, event: Event, prices: PricesForm, line: LineForm) -> HttpResponse:
    context = {
        "event": event,
        "tab": "money",
        "prices": prices,
        "line": line,
        "takings": takings(event),
        "absent": absent_payers(event),
        "unpaid": event.live_entries().filter(paid=False, refunded=0, first_stage=1).count(),
    }
    return render(request, "organizer/money/money.html", context)


@for_event
def money_page(request: HttpRequest, event: Event) -> HttpResponse:
    form = PricesForm(typed_in(request), event)
    if form.is_valid():
        set_prices(event, form.cleaned_data, by=organizer(request))
        messages.success(request, _("The prices are saved."))
        return redirect("money", event.slug)
    return _page(request, event, form, LineForm(None, event))


@for_event
@require_POST
def add_money(request: HttpRequest, event: Event) -> HttpResponse:
    form = LineForm(request.POST, event)
    if form.is_valid():
        add_line(form.line(), by=organizer(request))
        messages.success(request, _("It is on the sheet."))
        return redirect("money", event.slug)
    return _page(request, event, PricesForm(None, event), form)


@event_button("money")
def remove_money(request: HttpRequest, event: Event) -> str:
    line = get_object_or_404(event.money_lines, pk=posted_number(request, "line"))
    remove_line(line, by=organizer(request))
    return _("“{line}” is off the sheet.").format(line=line)


@for_event
@require_safe
def money_sheet(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"event": event, "tab": "money", "takings": takings(event)}
    return render(request, "paper/money.html", context)
