"""A club's backups: going back to one, and a second folder for the automatic ones."""

import io

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.refusal import Refusal
from league.actions.club.backups import choose_second_folder, forget_former_folder
from league.actions.transfer.cleaning import clean_again, delete_uncleaned
from league.actions.transfer.going_back import go_back
from league.actions.transfer.imports import begin_import
from league.files.backups import is_a_backup
from league.forms.accounts import RestoreForm, SecondFolderForm
from league.models import Club, Import
from league.reports.transfer.backups import backup_trouble
from league.reports.transfer.kept_backups import is_being_cleaned, listed_backups, out_of_reach, uncleaned
from league.runtime.backup_folder import backup_folder
from league.runtime.folders import data_folder, is_synced
from league.runtime.second_folder import SecondFolder
from league.views.organizer.access import for_club, for_owners, organizer, owns, runs_the_laptop
from league.views.pages import attempt, posted_number


@for_club
def backups(request: HttpRequest, club: Club) -> HttpResponse:
    second, may_choose = SecondFolder.read(), runs_the_laptop(request)
    typed = request.POST if may_choose and "folder" in request.POST else None
    folder = SecondFolderForm(typed, initial={"folder": second.path})
    if folder.is_valid():
        with folder.showing_refusals():
            choose_second_folder(path := folder.cleaned_data["folder"])
            done = _("A backup is in that folder now.") if path else _("Backups go to no second folder now.")
            messages.success(request, done)
            return redirect("backups", club.slug)
    may_restore = owns(request, club) and not club.is_demo
    context = {
        "may_restore": may_restore,
        "upload": RestoreForm(),
        "listed": listed_backups(club) if may_restore else [],
        "folder": folder if may_choose else None,
        "second": second,
        "trouble": backup_trouble(club),
        "uncleaned": uncleaned(club) if may_restore else [],
        "out_of_reach": out_of_reach(club) if may_restore else [],
        "is_being_cleaned": is_being_cleaned(club),
        "data_folder": data_folder().resolve(),
        "is_synced": is_synced(data_folder()),
    }
    return render(request, "organizer/club/backups.html", {"club": club, "tab": "settings"} | context)


@for_owners
@require_POST
def restore_backup(request: HttpRequest, club: Club) -> HttpResponse:
    """An upload is kept as an import's draft is, while the owner reads what would be lost."""

    def restore() -> None:
        file, publish = io.BytesIO(_chosen(request, club)), "offered" in request.POST
        restored = go_back(club, file, by=organizer(request), publish_returning=publish)
        for note in restored.notes:
            messages.warning(request, note)

    back, then = reverse("backups", args=[club.slug]), reverse("club", args=[club.slug])
    return attempt(request, restore, back, done=_("The backup is restored."), then=then)


@for_owners
@require_POST
def uncleaned_backups(request: HttpRequest, club: Club) -> HttpResponse:
    """Delete a copy that still holds what was erased, give up on a former folder, or try cleaning again."""
    back = reverse("backups", args=[club.slug])
    if folder := request.POST.get("forget"):
        return attempt(request, lambda: forget_former_folder(folder, by=organizer(request)), back)
    if not (path := request.POST.get("delete")):
        return attempt(request, lambda: clean_again(club), back)
    not_theirs = Club.objects.filter(is_demo=False).exclude(owners=request.user.pk)
    may = runs_the_laptop(request) or not not_theirs.exists()
    return attempt(
        request,
        lambda: delete_uncleaned(club, path, by=organizer(request), may_delete_the_sites=may),
        back,
        done=_("The file is deleted."),
    )


def _chosen(request: HttpRequest, club: Club) -> bytes:
    if upload := request.FILES.get("backup"):
        if is_a_backup(content := upload.read()):
            draft = begin_import(club, upload.name or "", content, by=organizer(request))
            request.POST = request.POST.copy()  # type: ignore[assignment]
            request.POST["draft"] = str(draft.pk)  # type: ignore[misc]
        return bytes(content)
    if kept := club.imports.filter(pk=posted_number(request, "draft"), state=Import.State.DRAFT).first():
        return bytes(kept.content)
    if (name := request.POST.get("automatic", "")) in (each.file_name for each in listed_backups(club)):
        return (backup_folder() / name).read_bytes()
    raise Refusal("no_backup", "That backup is no longer here. Choose a file, or one from the list.")
