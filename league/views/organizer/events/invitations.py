"""Invite people: the event's particulars, text for an email, and the poster."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.actions.events.invitations import set_invitation
from league.actions.events.set_up import publish
from league.actions.events.sign_ups import forget_private_details
from league.forms.publishing.invitations import InvitationForm
from league.models import Event
from league.reports.events.invitations import email_text, particulars, with_private_details
from league.views.organizer.access import event_button, for_event, organizer, typed_in
from league.views.organizer.addresses import phone_address, qr_code

# The most letters that one sheet holds in the poster's largest type, and in the next.
ROOM_ON_A_POSTER = (460, 1100)
LETTERS_IN_A_LINE = 50


@for_event
def invite_people(request: HttpRequest, event: Event) -> HttpResponse:
    form, by = InvitationForm(typed_in(request), event), organizer(request)
    if form.is_valid():
        with form.showing_refusals(), transaction.atomic():
            set_invitation(event, form.settings, by=by)
            if "publish" in request.POST:
                publish(event, True, by=by)
            done = _("Saved. Anyone can see the invitation.") if event.published else _("Saved.")
            messages.success(request, done)
            return redirect("invite_people", event.slug)
    phones = phone_address(request)
    link = phones.site + event.get_absolute_url()
    context = {
        "event": event,
        "tab": "invite",
        "form": form,
        "phones": phones,
        "link": link,
        "email": email_text(event, link if event.published and not phones.is_local else ""),
        "holds_details": with_private_details(event).exists(),
    }
    return render(request, "organizer/events/invite.html", context)


@event_button("invite_people")
def forget_details(request: HttpRequest, event: Event) -> str:
    forget_private_details(event, by=organizer(request))
    return _("The sign-ups hold only names and teams now.")


@for_event
@require_safe
def poster(request: HttpRequest, event: Event) -> HttpResponse:
    phones, said = phone_address(request), particulars(event)
    link = phones.site + event.get_absolute_url()
    letters = 3 * len(event.name) + len(
        event.club.name + event.club.sponsors + said.as_text + event.description
    )
    letters += LETTERS_IN_A_LINE * event.description.count("\n")
    context = {
        "event": event,
        "tab": "invite",
        "particulars": said,
        "phones": phones,
        "link": link,
        "code": "" if "plain" in request.GET else qr_code(link),
        "crowding": sum(letters > most for most in ROOM_ON_A_POSTER),
    }
    return render(request, "paper/poster.html", context)
