"""Set an event's prizes, and print who wins them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.actions.events.prizes import categorize, set_prizes
from league.forms.prizes import PrizesForm, prizes_initial
from league.models import Event
from league.names import alphabetical, name_key
from league.reports.events.categories import categories_of, earlier_categories
from league.reports.standings.draws import draw_lines
from league.reports.standings.prizes import prize_list
from league.views.organizer.access import event_button, for_event, organizer, typed_in


@for_event
def prizes_page(request: HttpRequest, event: Event) -> HttpResponse:
    form = PrizesForm(typed_in(request), initial=prizes_initial(event))
    if form.is_valid():
        set_prizes(event, form.prizes, by=organizer(request), currency=form.initial["currency"])
        messages.success(request, _("The prizes are saved."))
        return redirect("set_prizes", event.slug)
    context = {"event": event, "tab": "prizes", "form": form, "list": prize_list(event)}
    return render(request, "organizer/events/prizes.html", context)


@event_button("set_prizes")
def remove_prizes(request: HttpRequest, event: Event) -> str:
    set_prizes(event, None, by=organizer(request))
    return _("This event has no prizes now.")


@for_event
@require_safe
def prize_sheet(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"event": event, "tab": "print", "sheet": "prizes", "list": prize_list(event)}
    return render(request, "paper/prizes.html", context | {"draws": draw_lines(event)})


@for_event
def categories_page(request: HttpRequest, event: Event) -> HttpResponse:
    """Only the entries that a button names are changed, so an old tab puts nothing back."""
    offered, earlier = categories_of(event), earlier_categories(event)
    entries = sorted(event.live_entries().filter(first_stage=1), key=lambda each: alphabetical(each.name))
    keys = set(map(name_key, offered))
    without = [each for each in entries if name_key(each.category) not in keys]
    if request.method == "POST":
        sent, ticked = request.POST, request.POST.getlist("entries")
        wanted = earlier if "earlier" in sent else {}
        if sent.get("rest") in offered:
            wanted = {each.pk: sent["rest"] for each in without}
        if sent.get("ticked") in offered:
            wanted = {each.pk: sent["ticked"] for each in entries if str(each.pk) in ticked}
        if wanted:
            categorize(event, wanted, by=organizer(request))
        else:
            messages.error(request, _("Nothing has changed. Tick some names, and then press their category."))
        return redirect("categories", event.slug)
    groups = [
        (name, [each for each in entries if name_key(each.category) == name_key(name)]) for name in offered
    ]
    context = {
        "event": event,
        "tab": "prizes",
        "offered": offered,
        "without": without,
        "groups": [(_("No category yet"), without), *groups],
        "earlier": sum(each.pk in earlier for each in entries),
    }
    return render(request, "organizer/money/categories.html", context)
