"""Sign up, and cancel."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from league.actions.events.sign_ups import cancel_sign_up, sign_up
from league.actions.log.submissions import submitting
from league.actors import UPCARD
from league.forms.publishing.sign_ups import SignUpForm
from league.models import Event, SignUp
from league.reports.events.door import sign_ups
from league.reports.events.invitations import has_teams, is_checked_in, particulars
from league.runtime.guards import client_address
from league.runtime.throttles import SIGN_UPS_FROM_AN_ADDRESS
from league.views.organizer.once import key_of
from league.views.pages import attempt
from league.views.public.access import event_for, for_public
from league.views.public.events import frame

# Upcard sends no email, so the phone remembers its own sign-ups.
COOKIE, MOST_REMEMBERED, REMEMBERED_FOR = "signed_up", 8, timedelta(days=180)


@never_cache
@for_public(event_for, ("GET", "HEAD", "POST"))
def sign_up_page(request: HttpRequest, event: Event) -> HttpResponse:
    form = SignUpForm(
        request.POST if request.method == "POST" else None,
        entry_size=event.stages.current().entry_size,
        question=event.question,
        has_teams=has_teams(event),
    )
    listed, tokens = sign_ups(event), request.COOKIES.get(COOKIE, "").split(".")
    mine = [each for each in (*listed.placed, *listed.waiting) if each.token in tokens]
    if form.is_valid():
        if not SIGN_UPS_FROM_AN_ADDRESS.allows(client_address(request)):
            return SIGN_UPS_FROM_AN_ADDRESS.refusal(request)
        with form.showing_refusals():
            return _remembering(request, mine, _once(request, event, form))
    context = {"form": form, "sign_ups": listed, "mine": mine, "particulars": particulars(event)}
    return render(request, "public/sign_up.html", frame(request, event, "sign_up") | context)


def _once(request: HttpRequest, event: Event, form: SignUpForm) -> str:
    """The sign-up's token. A second tap on a slow phone loses the first answer, so it gets the same one."""
    if "csrfmiddlewaretoken" not in request.POST:
        return sign_up(event, form.names, **form.details).token
    with submitting(key_of(request)) as (submission, _is_new):
        submission.location = submission.location or sign_up(event, form.names, **form.details).token
        return submission.location


def _remembering(request: HttpRequest, mine: list[SignUp], token: str) -> HttpResponse:
    response = redirect("signed_up", token)
    tokens = [*(each.token for each in mine if each.token != token), token]
    response.set_cookie(
        COOKIE,
        ".".join(tokens[-MOST_REMEMBERED:]),
        max_age=REMEMBERED_FOR,
        path=request.path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@never_cache
def signed_up(request: HttpRequest, token: str) -> HttpResponse:
    """Its address is the only key to cancelling. It may be passed on, so it shows nothing private."""
    signed = get_object_or_404(SignUp, token=token)
    if request.method == "POST":
        return attempt(request, lambda: cancel_sign_up(signed, by=UPCARD), reverse("signed_up", args=[token]))
    waiting = sign_ups(signed.event).waiting
    context = {
        "event": signed.event,
        "signed": signed,
        "is_checked_in": is_checked_in(signed),
        "in_line": waiting.index(signed) + 1 if signed in waiting else None,
        "others_wait": bool(waiting),
        "particulars": particulars(signed.event),
    }
    return render(request, "public/signed_up.html", context)
