"""One-time links: for the site's first organizer, for joining a club, and for a new password."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from league.actions.club.clubs import UNNAMED_CLUB
from league.actions.club.organizers import accept_invitation, join_club, set_password
from league.actions.transfer.restoring import Restored, restore
from league.forms.accounts import NewOrganizerForm, ResetForm, RestoreForm, WelcomeForm
from league.models import Club, Event, Invitation
from league.views.organizer.access import typed_in
from league.views.organizer.addresses import phone_address
from league.views.pages import attempt


def log_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def welcome(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation, token=token)
    is_first = not (invitation.club or invitation.user)
    if not Invitation.still_open().filter(pk=invitation.pk).exists() or (is_first and User.objects.exists()):
        messages.info(
            request, _("That link has been used, or is over a week old. Log in, or ask for a new one.")
        )
        return redirect("organize")
    if invitation.user:
        return _reset(request, invitation, invitation.user)
    return _join(request, invitation, invitation.club) if invitation.club else _first(request, invitation)


def _first(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    club = Club.objects.filter(is_demo=False).exclude(name=UNNAMED_CLUB).first()
    restoring = "restore" in request.POST
    backup = RestoreForm(*((request.POST, request.FILES) if restoring else ()))
    if backup.is_valid():
        with backup.showing_refusals():
            restored = restore(backup.cleaned_data["backup"], through=invitation)
            for note in restored.notes:
                messages.warning(request, note)
            if not User.objects.exists():
                messages.success(request, _("The backup is restored. Now create the organizer."))
                return redirect(invitation)
            if restored.password_links:
                return _offer_new_passwords(request, restored)
            messages.success(request, _("The backup is restored. Log in as you did before."))
            return redirect("organize")
    form = WelcomeForm(
        None if restoring else typed_in(request), initial={"club_name": club.name if club else ""}
    )
    if form.is_valid():
        with form.showing_refusals():
            user = accept_invitation(invitation, **form.cleaned_data)
            log_in(request, user)
            return redirect("club" if Event.objects.exists() else "recipes", user.clubs.get().slug)
    context = {
        "form": form,
        "backup": backup,
        "invitation": invitation,
        "events": Event.objects.public(even_if_hidden=True)[:4],
    }
    return render(request, "organizer/accounts/welcome.html", context)


def _offer_new_passwords(request: HttpRequest, restored: Restored) -> HttpResponse:
    """Whoever had the site's first link has its computer too, and may hand these out."""
    organizers = User.objects.filter(clubs__in=restored.clubs).distinct().order_by("username")
    context = {
        "links": restored.password_links,
        "as_before": [each.get_username() for each in organizers if each.has_usable_password()],
        "phones": phone_address(request),
    }
    return render(request, "organizer/accounts/restored.html", context)


def _join(request: HttpRequest, invitation: Invitation, club: Club) -> HttpResponse:
    if isinstance(user := request.user, User) and "as_me" in request.POST:
        then = reverse("club", args=[club.slug])
        return attempt(request, lambda: join_club(invitation, user), reverse("organize"), then=then)
    form = NewOrganizerForm(typed_in(request))
    if form.is_valid():
        with form.showing_refusals():
            log_in(request, accept_invitation(invitation, **form.cleaned_data))
            return redirect("club", club.slug)
    return render(request, "organizer/accounts/join_club.html", {"form": form, "club": club})


def _reset(request: HttpRequest, invitation: Invitation, user: User) -> HttpResponse:
    form = ResetForm(typed_in(request))
    if form.is_valid():
        with form.showing_refusals():
            set_password(user, form.cleaned_data["password"], through=invitation)
            log_in(request, user)
            messages.success(request, _("Your new password is saved."))
            return redirect("organize")
    return render(request, "organizer/accounts/password.html", {"form": form, "whose": user.get_username()})
