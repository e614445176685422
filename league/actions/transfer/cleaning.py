"""Take what a club has erased out of its backups.

Each is restored in a scratch database, where the erasures are repeated, and is written again. A backup holds
the erasures that it has had, so a cleaning that is cut short leaves nothing to keep track of.
"""

import hashlib
import io
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db import DatabaseError, transaction
from django.utils.translation import gettext as _
from filelock import Timeout

from games.formats.format import Progress
from games.refusal import Refusal
from league.actions.club.erasing_again import erase_again, not_erased
from league.actions.jobs.running import run_job, still_running
from league.actions.steps.chores import ask_for_cleaning
from league.actions.transfer.restoring import load_clubs, reading_backup
from league.actors import Actor
from league.files.folders import replacing
from league.models import Club, Erasure, Job, Player
from league.reports.transfer.backups import write_backup
from league.reports.transfer.kept_backups import Uncleaned, saved_in, uncleaned
from league.reports.transfer.stored_rows import RESULTS, table_name
from league.runtime.backup_folder import (
    before_restore,
    remove_parts,
    second_folders,
    unplugged,
    writing_backups,
)
from league.runtime.folders import data_folder, file_lock
from league.runtime.scratch_database import SECONDS_BETWEEN_BEATS, scratch_database

logger = logging.getLogger(__name__)

SCRATCH = "cleaning.sqlite3"


@dataclass(frozen=True)
class _Today:
    """What the scratch database must be told of the club as it is now."""

    club: Club
    erasures: list[Erasure]
    others: set[str]


def clean_backups(job: Job, progress: Progress) -> None:
    assert job.club
    club = job.club

    def beat() -> None:
        progress(0)

    with _one_at_a_time(beat), scratch_database(data_folder() / SCRATCH, beat) as in_scratch:
        club.refresh_from_db()
        today = _Today(club, list(club.erasures.all()), not_erased(club))
        # A backup that was begun before the erasure is in its place once the lock is free.
        with writing_backups():
            for folder in second_folders():
                with suppress(OSError):
                    remove_parts(folder)
            found, out = uncleaned(club), unplugged()
        done, failed = dict[bytes, Path](), False
        for copy in found:
            beat()
            failed |= not _clean(copy, today, in_scratch, done)
    if is_out := not club.is_demo and (out or unplugged()):
        still_running(job).update(basis=Job.UNPLUGGED)
    if failed or is_out:
        raise Refusal("uncleaned", "Some backups may still hold what was erased. An owner can see which.")


@contextmanager
def _one_at_a_time(beat: Callable[[], None]) -> Iterator[None]:
    """Two clubs may share a file, and all share the scratch database."""
    lock = file_lock("cleaning")
    while not lock.is_locked:
        with suppress(Timeout):
            lock.acquire(SECONDS_BETWEEN_BEATS)
        if not lock.is_locked:
            beat()
    try:
        yield
    finally:
        lock.release()


def _clean(copy: Uncleaned, today: _Today, in_scratch: Callable[..., Any], done: dict[bytes, Path]) -> bool:
    """Say whether the file is clean now, or gone. `done` has those cleaned so far, by what they held."""
    if copy.is_a_database or not copy.is_readable:
        return False
    # A large club's files take long, and new backups, ratings and imports must not wait for them all.
    for waiting in Job.objects.filter(stage=None, state=Job.State.WAITING).exclude(kind=Job.Kind.CLEANING):
        run_job(waiting.pk)
    try:
        old = copy.path.read_bytes()
        if (twin := done.get(digest := hashlib.sha256(old).digest())) and twin.exists():
            new = twin.read_bytes()
        else:
            new = _cleaned(old, today, in_scratch)
        done[digest] = _put_in_place(copy.path, old, new, today.club)
    except (Refusal, OSError, DatabaseError) as error:
        logger.warning("A backup in %s can't be cleaned: %s", copy.path.parent, type(error).__name__)
        return not copy.path.exists() and copy.path.parent.exists()
    return True


def _cleaned(old: bytes, today: _Today, in_scratch: Callable[..., Any]) -> bytes:
    with reading_backup(io.BytesIO(old)) as backup:
        saved = saved_in(backup, today.club)
        assert saved
        lacking = [each for each in today.erasures if each.uid not in saved.erased]
        new: bytes = in_scratch(_rewritten, old, saved.number - 1, lacking, today)
        in_scratch(_check, old, new, saved.number - 1, lacking)
    return new


def _rewritten(old: bytes, place: int, lacking: list[Erasure], today: _Today) -> bytes:
    club = load_clubs(io.BytesIO(old))[place]
    erase_again(club, lacking, today.others)
    had = [Erasure(club=club, uid=each.uid, stand_in=each.stand_in, digests=each.digests) for each in lacking]
    Erasure.objects.bulk_create(had, ignore_conflicts=True)
    if not Club.objects.filter(slug=today.club.slug).exists():
        club.slug = today.club.slug
    Club.objects.filter(pk=club.pk).update(uid=today.club.uid, slug=club.slug)
    with reading_backup(io.BytesIO(old)) as backup:
        write_backup(file := io.BytesIO(), made=backup.made)
    return file.getvalue()


def _check(old: bytes, new: bytes, place: int, lacking: list[Erasure]) -> None:
    """The new file restores, has every result that the old one had, and none of the erased people."""
    club, uids = load_clubs(io.BytesIO(new))[place], {each.uid for each in lacking}
    with reading_backup(io.BytesIO(old)) as before, reading_backup(io.BytesIO(new)) as after:
        is_whole = uids <= after.clubs[place].erased and all(
            now.listing["rows"][table] >= was.listing["rows"].get(table, 0)
            for was, now in zip(before.clubs, after.clubs, strict=True)
            for table in map(table_name, RESULTS)
        )
    if not is_whole or uids & set(
        Player.objects.filter(club=club, erased=False).values_list("uid", flat=True)
    ):
        raise ValueError("The cleaned backup fails its check.")


def _put_in_place(path: Path, old: bytes, new: bytes, club: Club) -> Path:
    """Unless it has been pruned or written again meanwhile. A name that holds the club's address changes."""
    with writing_backups():
        if path.read_bytes() != old:
            raise OSError
        if path.name.startswith("before-restore."):
            path = path.rename(path.with_name(before_restore(club.uid).replace("*", path.name.split(".")[2])))
        with replacing(path, private=True) as file:
            file.write(new)
            file.flush()
            if Path(file.name).read_bytes() != new:
                raise OSError
    return path


@transaction.atomic
def clean_again(club: Club) -> None:
    ask_for_cleaning(club)


def delete_uncleaned(club: Club, path: str, *, by: Actor, may_delete_the_sites: bool) -> None:
    """Only a file that is named to this club's owners."""
    if not (copy := next((each for each in uncleaned(club) if str(each.path) == path), None)):
        raise Refusal("no_backup", "That file is clean now, or is no longer here.")
    lines = [_("Nobody can go back to it afterwards. This can't be undone.")]
    if copy.is_the_whole_sites and Club.objects.filter(is_demo=False).exclude(pk=club.pk).exists():
        if not may_delete_the_sites:
            raise Refusal(
                "shared", "That file holds other clubs too. Ask whoever runs this site to delete it."
            )
        lines.append(_("It holds this site's other clubs too."))
    by.must_confirm(_("Delete {name}?").format(name=copy.path.name), lines, _("Delete it"))
    try:
        with writing_backups():
            copy.path.unlink(missing_ok=True)
    except OSError:
        raise Refusal(
            "unwritable", "Upcard can't delete that file. Check that it isn't open or locked."
        ) from None
    for each in Club.objects.all() if copy.is_the_whole_sites else [club]:
        clean_again(each)
