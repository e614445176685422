"""The switch that lets phones in to a laptop."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _

from games.refusal import Refusal
from league.actions.club.phones import let_phones_in, pick_address, shut_phones_out
from league.models import Event
from league.reports.caching.freshness import etag
from league.reports.club.clubs import clubs_run_by
from league.reports.club.logins import who_runs_the_laptop
from league.runtime.guards import turn_away
from league.runtime.network import lan_adapters
from league.runtime.phone_switch import LOOPBACK, PhoneSwitch
from league.views.organizer.access import for_organizers, organizer, runs_the_laptop
from league.views.organizer.addresses import PhoneAddress, laptops_switch, phone_address
from league.views.pages import attempt


class Choice(NamedTuple):
    """One of the laptop's addresses. It `is_used` if the signs carry it."""

    address: str
    adapter: str
    is_used: bool
    is_picked: bool
    is_reached: bool


def _choices(switch: PhoneSwitch, phones: PhoneAddress) -> list[Choice]:
    return [
        Choice(
            each, adapter, switch.site(each) == phones.site, each == switch.picked, switch.is_reached(each)
        )
        for each, adapter in lan_adapters().items()
    ]


@for_organizers
def phones_page(request: HttpRequest) -> HttpResponseBase:
    if not (switch := laptops_switch()):
        raise Http404
    if request.method == "POST":
        return _turn(request, switch)
    phones, events = phone_address(request), Event.objects.filter(club__in=clubs_run_by(request.user))
    printed = events.filter(finished=False).exclude(printed_address="")
    outdated = [event for event in printed if phones.outdates_signs_of(event)]
    holder, choices = who_runs_the_laptop(), _choices(switch, phones)
    on_the_signs = [each for each in choices if each.is_used]
    tag = etag(request, (phones, choices, holder and holder.pk, [event.pk for event in outdated]))
    response = get_conditional_response(request, etag=tag) or render(
        request,
        "organizer/club/phones.html",
        {
            "etag": tag,
            "phones": phones,
            "switch": switch,
            "outdated": outdated,
            "may_turn": runs_the_laptop(request),
            "has_the_laptop": holder,
            "choices": choices,
            "is_reached": any(each.is_reached for each in on_the_signs or choices),
            "is_picked": any(each.is_picked for each in choices),
            "came_from": events.filter(slug=request.GET.get("event", "")).first(),
        },
    )
    response["ETag"] = tag
    return response


def _turn(request: HttpRequest, switch: PhoneSwitch) -> HttpResponse:
    if not runs_the_laptop(request):
        advice = _("Ask the owner who runs this laptop.")
        return turn_away(request, 403, "not_your_laptop", _("You can't change that"), advice)

    def turn() -> None:
        wanted = request.POST.get("phones")
        if "address" in request.POST:
            pick_address(switch, request.POST["address"])
        elif wanted == "in":
            let_phones_in(switch)
        elif wanted == "out":
            if request.META["REMOTE_ADDR"] != LOOPBACK:
                raise Refusal(
                    "locked_out",
                    "That would shut this page out too. On the laptop, open {address} and do it there.",
                    address=f"http://{LOOPBACK}:{switch.port}/",
                )
            shut_phones_out(switch, by=organizer(request))

    return attempt(request, turn, request.get_full_path())
