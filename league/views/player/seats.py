"""A player finds their name once. From then on their phone knows whose seat to show."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from league.forms.hall import CodeForm
from league.models import Entry, Event, Table
from league.modes import mode_of
from league.names import alphabetical
from league.reports.caching.freshness import State, watch
from league.reports.club.clubs import organizes
from league.reports.club.public import public_names
from league.reports.play.hall import clocks
from league.reports.play.my_night import MyNight, nights_by_entry
from league.runtime.guards import client_address
from league.runtime.throttles import WRONG_CODES_FROM_A_PHONE, WRONG_CODES_FROM_AN_ADDRESS
from league.views.pages import live_page
from league.views.scoring import PHONE_COOKIE, mark_phone

A_DAY = 86400


def _cookie(event: Event) -> str:
    return f"me-{event.pk}"


def remembered(request: HttpRequest, event: Event) -> Entry | None:
    token = request.COOKIES.get(_cookie(event))
    return event.live_entries().filter(token=token).first() if token else None


def find_my_name(request: HttpRequest, event: Event) -> HttpResponse:
    if "again" not in request.GET and (entry := remembered(request, event)):
        return redirect("my_seat", entry.token)
    entries = sorted(
        (each for each in event.stages.current().field() if not each.left),
        key=lambda each: alphabetical(each.name),
    )
    with public_names(event.club):
        return render(request, "player/find.html", {"event": event, "entries": entries})


@require_safe
def my_seat(request: HttpRequest, token: str) -> HttpResponseBase:
    entry = get_object_or_404(Entry.objects.select_related("event__club"), token=token, set_aside=False)
    event, now = entry.event, clocks(entry.event)
    with public_names(event.club):
        nights = nights_by_entry(event)
    night = nights.get(entry.pk) or MyNight(entry.name, None, [])

    def state_of(entry_id: int) -> State:
        """Most results change nothing on most players' pages, so this is what is shown."""
        return event.name, event.finished, event.published, nights.get(entry_id), now

    if not now.next_starts:
        watch(request, event, state_of, entry.pk, shows_hands=False)
    context = {"night": night, "token": token, "clocks": now, "entry": entry}
    response = live_page(
        request,
        event,
        "player/seat.html",
        lambda: context | {"organizes": organizes(request.user, event)},
        state=(*state_of(entry.pk), night.name),
        public=True,
    )
    response.set_cookie(_cookie(event), token, max_age=7 * A_DAY, httponly=True, samesite="Lax")
    return response


@require_safe
def not_me(request: HttpRequest, token: str) -> HttpResponse:
    return find_my_name(request, get_object_or_404(Entry, token=token).event)


@csrf_exempt
def join(request: HttpRequest) -> HttpResponse:
    """For those who can't scan. The code is posted, which keeps it out of logs."""
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        limits = {WRONG_CODES_FROM_AN_ADDRESS: client_address(request)}
        if phone := request.COOKIES.get(PHONE_COOKIE):
            limits[WRONG_CODES_FROM_A_PHONE] = phone
        if spent := next((throttle for throttle, who in limits.items() if throttle.is_spent(who)), None):
            return spent.refusal(request)
        if table := Table.objects.filter(code=form.cleaned_data["code"]).first():
            return redirect(mode_of(table.event.stages.current()).link_of(table))
        for throttle, who in limits.items():
            throttle.allows(who)
        form.add_error("code", _("No table has that code. Check it against the sign, or ask the organizer."))
    response = render(request, "player/join.html", {"form": form})
    mark_phone(request, response)
    return response
