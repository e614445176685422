"""Each club's automatic backups, and their copies in a second folder."""

import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.formats.format import Progress
from games.refusal import Refusal
from league.actions.steps.chores import ask_for_cleaning
from league.actors import Actor
from league.files.folders import replacing
from league.models import Club, Job
from league.reports.transfer.backups import NOT_COPIED, write_backup
from league.runtime.backup_folder import (
    automatic,
    before_restore,
    copied_note,
    new_backup_path,
    prune,
    remove_parts,
    uid_in,
    writing_backups,
)
from league.runtime.folders import data_folder
from league.runtime.second_folder import SecondFolder, is_a_laptop


def back_up_automatically(job: Job, progress: Progress) -> None:
    """A job that waits from before an upgrade names no club, and is for all."""
    clubs = [job.club] if job.club else list(Club.objects.filter(is_demo=False))
    with writing_backups():
        written = [_back_up(club) for club in clubs]
        if (second := SecondFolder.read()).path:
            _copy_to_chosen(second, written).save()
        is_missed = settings.SECOND_FOLDER and not _copy_to_the_hosts(Path(settings.SECOND_FOLDER), written)
    if is_missed:
        raise Refusal("not_copied", NOT_COPIED)
    if settings.SECOND_FOLDER or (second.path and not SecondFolder.read().failed):
        _clean_after_copying(clubs)


def _back_up(club: Club) -> Path:
    with replacing(path := new_backup_path(automatic(club.uid)), private=True) as file:
        write_backup(file, club)
    prune(club.uid)
    return path


@transaction.atomic
def _clean_after_copying(clubs: list[Club]) -> None:
    """The stick that is in now may be one that was out at an erasure."""
    for club in clubs:
        ask_for_cleaning(club)


def _copy_to(folder: Path, backups: list[Path]) -> bool:
    """Say whether they got there. The folder is never made: if it is missing, its stick is unplugged."""
    try:
        remove_parts(folder)
        for backup in backups:
            copy = new_backup_path(automatic(uid_in(backup)), folder)
            with replacing(copy, private=True) as file, backup.open("rb") as original:
                shutil.copyfileobj(original, file)
            prune(uid_in(backup), folder)
    except (OSError, Refusal):
        return False
    return True


def _copy_to_the_hosts(folder: Path, backups: list[Path]) -> bool:
    if (is_copied := _copy_to(folder, backups)) and backups:
        copied_note(folder).touch()
    return is_copied


def _copy_to_chosen(second: SecondFolder, backups: list[Path]) -> SecondFolder:
    if _copy_to(Path(second.path), backups):
        return replace(second, written=timezone.now().isoformat(), failed=False)
    return replace(second, failed=True)


def choose_second_folder(typed: str) -> None:
    """It is taken only once a backup of each club has reached it. With nothing typed, the copies stop."""
    if not is_a_laptop():
        raise Refusal("not_a_laptop", "On a hosted site, backups are the host's to make.")
    typed = typed.strip().strip('"')  # Windows' “Copy as path” adds those.
    clubs = list(Club.objects.filter(is_demo=False) or Club.objects.all())
    with writing_backups():
        chosen = SecondFolder.read().changed_to(str(_usable_folder(typed)) if typed else "")
        if typed:
            chosen = _copy_to_chosen(chosen, list(map(_back_up, clubs)))
        if chosen.failed:
            raise Refusal(
                "unwritable",
                "Upcard can't write to that folder. Check that it has room and isn't locked.",
                field="folder",
            )
        chosen.save()
    _clean_after_copying(clubs)


def forget_former_folder(path: str, *, by: Actor) -> None:
    with writing_backups():
        if path not in (second := SecondFolder.read()).former:
            raise Refusal("no_folder", "Upcard has already stopped looking for that folder.")
        lines = [_("The backups there are never cleaned. Ask whoever has them to delete them.")]
        by.must_confirm(_("Stop looking for {folder}?").format(folder=path), lines, _("Stop looking for it"))
        replace(second, former=[each for each in second.former if each != path]).save()
    _clean_after_copying(list(Club.objects.all()))


def _usable_folder(typed: str) -> Path:
    folder = Path(os.path.expanduser(re.sub("^([A-Za-z]:)$", r"\1/", typed)))  # noqa: PTH111 - never raises
    if not (folder.is_absolute() and os.path.isdir(folder)):  # noqa: PTH112 - nor does this
        raise Refusal(
            "no_folder",
            "This computer has no such folder. Plug in the stick, and give the whole path, such as {example}",
            field="folder",
            example="E:\\" if os.name == "nt" else Path.home() / "Dropbox",
        )
    if folder.resolve().is_relative_to(data_folder().resolve()):
        raise Refusal(
            "same_folder", "That is where Upcard keeps them already. Pick another place.", field="folder"
        )
    return folder


def back_up_before_restoring(club: Club) -> None:
    """Call this while `writing_backups`. It is the way back from a restore."""
    with replacing(new_backup_path(before_restore(club.uid)), private=True) as file:
        write_backup(file, club)
