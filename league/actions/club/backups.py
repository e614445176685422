"""A laptop's automatic backups. A hosted site's are its host's to make."""

import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

from django.utils import timezone

from games.formats.format import Progress
from games.refusal import Refusal
from league.actions.steps.chores import ask_for_backup
from league.files.folders import replacing
from league.models import Club, Job
from league.reports.transfer.backups import write_backup
from league.runtime.backup_folder import (
    AUTOMATIC,
    before_restore,
    keep_only,
    new_backup_path,
    oldest_first,
    prune,
    remove_parts,
    writing_backups,
)
from league.runtime.folders import data_folder
from league.runtime.second_folder import SecondFolder, is_a_laptop
from league.runtime.sqlite_files import checkpoint

REPLACING = "replacing"


def replace_automatic_backups() -> None:
    ask_for_backup(REPLACING)


def back_up_automatically(job: Job, progress: Progress) -> None:
    with writing_backups():
        path, replaces = new_backup_path(AUTOMATIC), job.basis == REPLACING
        with replacing(path, private=True) as file:
            write_backup(file)
        if replaces:
            keep_only(path)
            checkpoint(and_empty=True)
        prune()
        if (second := SecondFolder.read()).path:
            _copy_to(replace(second, holds_erased=second.holds_erased or replaces), path).save()


def _copy_to(second: SecondFolder, backup: Path) -> SecondFolder:
    """The folder is never made: if it is missing, its stick is unplugged."""
    folder = Path(second.path)
    try:
        remove_parts(folder)
        copy = new_backup_path(AUTOMATIC, folder)
        with replacing(copy, private=True) as file, backup.open("rb") as original:
            shutil.copyfileobj(original, file)
        if second.holds_erased:
            keep_only(copy)
        prune(folder)
    except (OSError, Refusal):
        return replace(second, failed=True)
    return SecondFolder(second.path, timezone.now().isoformat())


def choose_second_folder(typed: str) -> None:
    """It is taken only once a backup has reached it. With nothing typed, the copies stop."""
    if not is_a_laptop():
        raise Refusal("not_a_laptop", "On a hosted site, backups are the host's to make.")
    typed = typed.strip().strip('"')  # Windows' “Copy as path” adds those.
    with writing_backups():
        if not typed:
            SecondFolder().save()
            return
        folder, before = _usable_folder(typed), SecondFolder.read()
        with replacing(path := new_backup_path(AUTOMATIC), private=True) as file:
            write_backup(file)
        prune()
        tried = _copy_to(before if before.path == str(folder) else SecondFolder(str(folder)), path)
        if tried.failed:
            raise Refusal(
                "unwritable",
                "Upcard can't write to that folder. Check that it has room and isn't locked.",
                field="folder",
            )
        tried.save()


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
    """Call this while `writing_backups`. It is the way back from a restore, so a hosted site makes it too."""
    with replacing(new_backup_path(before_restore(club.slug)), private=True) as file:
        write_backup(file, club)


def forget_backups_before_restores(club: Club, *, but: int = 0) -> None:
    for path in oldest_first(before_restore(club.slug))[: -but or None]:
        path.unlink(missing_ok=True)
