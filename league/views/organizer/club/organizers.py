"""A club's organizers, and their own passwords."""

from django.contrib import messages
from django.contrib.auth import authenticate, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.actions.club import organizers as actions
from league.actions.club.laptop import hand_laptop_on
from league.actions.club.links import has_links_in_use, replace_all_links
from league.forms.accounts import PasswordForm
from league.models import Club, Invitation
from league.reports.club.logins import who_runs_the_laptop
from league.runtime.second_folder import is_a_laptop
from league.views.organizer.access import for_club, for_owners, organizer, owns, typed_in
from league.views.organizer.addresses import phone_address
from league.views.pages import attempt


def _address(club: Club) -> str:
    return reverse("organizers", args=[club.slug])


@for_club
@require_safe
def organizers(request: HttpRequest, club: Club) -> HttpResponse:
    is_owner, owners = owns(request, club), set(club.owners.all())
    context = {
        "people": [(each, each in owners) for each in club.organizers.order_by("username")],
        "is_owner": is_owner,
        "invitations": Invitation.still_open().filter(club=club).order_by("id") if is_owner else (),
        "several_own": len(owners) > 1,
        "has_the_laptop": who_runs_the_laptop() if is_a_laptop() else None,
        "phones": phone_address(request),
    }
    return render(request, "organizer/accounts/organizers.html", {"club": club, "tab": "settings"} | context)


@for_owners
@require_POST
def invite(request: HttpRequest, club: Club) -> HttpResponse:
    return attempt(request, lambda: actions.invite(club), _address(club))


@for_owners
@require_POST
def cancel_invitation(request: HttpRequest, club: Club, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(club.invitations, pk=invitation_id)
    done = _("That link no longer works.")
    return attempt(request, lambda: actions.cancel_invitation(invitation), _address(club), done=done)


@for_owners
@require_POST
def make_owner(request: HttpRequest, club: Club, user_id: int) -> HttpResponse:
    user = get_object_or_404(club.organizers, pk=user_id)
    done = _("{name} is an owner now.").format(name=user.get_username())
    return attempt(
        request, lambda: actions.make_owner(club, user, by=organizer(request)), _address(club), done=done
    )


@for_owners
@require_POST
def take_ownership_back(request: HttpRequest, club: Club, user_id: int) -> HttpResponse:
    user = get_object_or_404(club.organizers, pk=user_id)
    return attempt(
        request,
        lambda: actions.take_ownership_back(club, user, by=organizer(request)),
        _address(club),
        done=_("{name} is no longer an owner, and still organizes.").format(name=user.get_username()),
    )


@for_owners
@require_POST
def hand_laptop(request: HttpRequest, club: Club, user_id: int) -> HttpResponse:
    user = get_object_or_404(club.organizers, pk=user_id)
    done = _("{name} runs this laptop now.").format(name=user.get_username())
    return attempt(
        request, lambda: hand_laptop_on(club, user, by=organizer(request)), _address(club), done=done
    )


@for_owners
@require_POST
def remove(request: HttpRequest, club: Club, user_id: int) -> HttpResponse:
    user = get_object_or_404(club.organizers, pk=user_id)

    def remove_them() -> None:
        actions.remove_organizer(club, user, by=organizer(request))
        in_use = has_links_in_use(club)
        are_kept = in_use and "offered" in request.POST
        if not are_kept:
            replace_all_links(club, by=organizer(request))
        if in_use and not are_kept:
            words = _("The old links no longer work. Print the signs again, and send the matches' new links.")
            messages.warning(request, words)
        if user == request.user and not user.clubs.exists():
            logout(request)

    return attempt(
        request,
        remove_them,
        _address(club),
        done=_("{name} no longer organizes this club.").format(name=user.get_username()),
        then=reverse("home") if user == request.user else "",
    )


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user, form = request.user, PasswordForm(typed_in(request))
    assert isinstance(user, User)
    if form.is_valid():
        if authenticate(request, username=user.get_username(), password=form.cleaned_data["current"]):
            actions.set_password(user, form.cleaned_data["password"])
            update_session_auth_hash(request, user)
            messages.success(request, _("Your new password is saved."))
            return redirect("organize")
        form.add_error("current", _("That isn't your password. Type it again."))
    return render(request, "organizer/accounts/password.html", {"form": form, "whose": user.get_username()})
