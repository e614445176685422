"""A club's front page and settings."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.actions.club.clubs import edit_club, forget_rule_set
from league.actions.club.look import set_logo, set_look
from league.actions.events.demo import delete_demo
from league.forms.accounts import ClubForm
from league.forms.publishing.club_settings import ClubSettingsForm
from league.models import Club
from league.reports.club.clubs import clubs_run_by
from league.reports.transfer.backups import backup_trouble
from league.runtime.second_folder import SecondFolder
from league.views.organizer.access import for_club, runs_the_laptop, typed_in
from league.views.organizer.addresses import laptops_switch
from league.views.pages import attempt


@login_required
@require_safe
def organize(request: HttpRequest) -> HttpResponse:
    if club := clubs_run_by(request.user).first():
        return redirect("club", club.slug)
    messages.info(request, _("You don't organize a club. Ask a club's owner for an invitation."))
    return redirect("home")


@for_club
@require_safe
def club_page(request: HttpRequest, club: Club) -> HttpResponse:
    others = clubs_run_by(request.user).exclude(pk=club.pk)
    return render(
        request,
        "organizer/club/club.html",
        {
            "club": club,
            "tab": "events",
            "events": club.events.all(),
            "others": others,
            "backup_trouble": backup_trouble(club),
            "switch": laptops_switch(),
            "stopped_folder": SecondFolder.read().stopped if runs_the_laptop(request) else "",
        },
    )


@for_club
def club_settings(request: HttpRequest, club: Club) -> HttpResponse:
    form = ClubSettingsForm(typed_in(request), request.FILES or None, club)
    if form.is_valid():
        typed = form.cleaned_data
        with form.showing_refusals(), transaction.atomic():
            set_look(club, colour=form.chosen_colour(), sponsors=typed["sponsors"])
            edit_club(club, **{name: typed[name] for name in ClubForm.base_fields})
            if typed["logo"] or typed.get("remove_logo"):
                set_logo(club, typed["logo"])
            messages.success(request, _("The settings are saved."))
            return redirect("club_settings", club.slug)
        club.refresh_from_db()
    form.ask_for_the_logo_again()
    return render(
        request, "organizer/club/club_settings.html", {"club": club, "tab": "settings", "form": form}
    )


@for_club
@require_POST
def forget_rules(request: HttpRequest, club: Club, rule_set_id: int) -> HttpResponse:
    saved = get_object_or_404(club.rule_sets, pk=rule_set_id)
    return attempt(
        request,
        lambda: forget_rule_set(saved),
        reverse("club_settings", args=[club.slug]),
        done=_("{name} is removed.").format(name=saved.name),
    )


@for_club
@require_POST
def remove_demo(request: HttpRequest, club: Club) -> HttpResponse:
    if not club.is_demo:
        raise Http404
    return attempt(request, delete_demo, reverse("organize"), done=_("The demo club is deleted."))
