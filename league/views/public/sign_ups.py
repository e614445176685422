"""Sign up, and cancel."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from league.actions.events.sign_ups import cancel_sign_up, sign_up
from league.actions.log.changes import UPCARD
from league.forms.publishing.sign_ups import SignUpForm
from league.models import Event, SignUp
from league.reports.events.door import sign_ups
from league.runtime.guards import client_address
from league.runtime.throttles import SIGN_UPS_FROM_AN_ADDRESS
from league.views.pages import attempt
from league.views.public.access import event_for, for_public
from league.views.public.events import frame


@for_public(event_for)
def sign_up_page(request: HttpRequest, event: Event) -> HttpResponse:
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not SIGN_UPS_FROM_AN_ADDRESS.allows(client_address(request)):
            return SIGN_UPS_FROM_AN_ADDRESS.refusal(request)
        with form.showing_refusals():
            return redirect("signed_up", sign_up(event, form.cleaned_data["name"]).token)
    context = {"form": form, "sign_ups": sign_ups(event), "size": event.current_stage().entry_size}
    return render(request, "public/sign_up.html", frame(request, event, "sign_up") | context)


def signed_up(request: HttpRequest, token: str) -> HttpResponse:
    """Its address is the only key to cancelling."""
    signed = get_object_or_404(SignUp, token=token)
    if request.method == "POST":
        return attempt(request, lambda: cancel_sign_up(signed, by=UPCARD), reverse("signed_up", args=[token]))
    waiting = sign_ups(signed.event).waiting
    context = {
        "event": signed.event,
        "signed": signed,
        "in_line": waiting.index(signed) + 1 if signed in waiting else None,
    }
    return render(request, "public/signed_up.html", context)
