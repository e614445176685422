"""A club's backups on this machine: those to go back to, and those that still hold what it has erased."""

import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from league.files.older_formats import older_uid
from league.models import Club, Job
from league.reports.transfer.backup_files import BackupFile, SavedClub
from league.reports.transfer.backups import last_ended
from league.reports.transfer.occasions import how_far
from league.runtime.backup_folder import (
    BEFORE_UPGRADE,
    DAILY,
    ZIPS,
    backup_folder,
    oldest_first,
    second_folders,
    uid_in,
    unplugged,
)
from league.runtime.folders import data_folder

UNREADABLE = (
    OSError,
    LookupError,
    ValueError,
    TypeError,
    EOFError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)


@dataclass(frozen=True)
class Listed:
    file_name: str
    made: datetime
    event: tuple[str, date] | None
    how_far: str

    @property
    def is_before_a_restore(self) -> bool:
        return self.file_name.startswith("before-restore")


@dataclass(frozen=True)
class Uncleaned:
    path: Path
    is_readable: bool

    @property
    def is_a_database(self) -> bool:
        return self.path.match(BEFORE_UPGRADE)

    @property
    def is_the_whole_sites(self) -> bool:
        return not (uid_in(self.path) or self.path.name.startswith("before-restore"))


def _may_hold(club: Club, paths: list[Path]) -> list[Path]:
    """The demo club is made up, so no file that it shares with real clubs is touched for its sake."""
    return [each for each in paths if uid_in(each) == club.uid or not (uid_in(each) or club.is_demo)]


def saved_in(backup: BackupFile, club: Club) -> SavedClub | None:
    """For a file that this site wrote, so that the club's address is enough to go by."""
    named = (each for each in backup.clubs if each.goes_by_the_name_of(club))
    return next((each for each in backup.clubs if each.is_of(club)), None) or next(named, None)


@contextmanager
def _opened(path: Path) -> Iterator[BackupFile]:
    with zipfile.ZipFile(path) as archive:
        yield BackupFile(archive)


def listed_backups(club: Club) -> list[Listed]:
    """The latest first."""
    found = []
    for path in reversed(_may_hold(club, oldest_first(*ZIPS))):
        with suppress(*UNREADABLE), _opened(path) as backup:
            if saved := saved_in(backup, club):
                at = saved.occasion
                event = (at["event"], date.fromisoformat(at["date"])) if at else None
                found.append(Listed(path.name, backup.made, event, how_far(at)))
    return found


def uncleaned(club: Club) -> list[Uncleaned]:
    """The files that lack one of the club's erasures, or can't be read. A folder's latest come first."""
    if not (erased := set(club.erasures.values_list("uid", flat=True))):
        return []
    folders = (backup_folder(), *second_folders())
    paths = [path for each in folders for path in reversed(oldest_first(*ZIPS, BEFORE_UPGRADE, folder=each))]
    found = []
    for path in _may_hold(club, [*paths, *oldest_first(DAILY, folder=data_folder())]):
        try:
            if (known := _erased_in(path, club)) is not None and erased - known:
                found.append(Uncleaned(path, True))
        except (*UNREADABLE, sqlite3.Error):
            is_anothers = path.match("before-restore.*") and _is_named_after_another(path, club)
            found += [Uncleaned(path, False)] if path.exists() and not is_anothers else []
    return found


def _is_named_after_another(path: Path, club: Club) -> bool:
    return Club.objects.exclude(pk=club.pk).filter(slug=path.name.split(".")[1]).exists()


def _erased_in(path: Path, club: Club) -> set[str] | None:
    """None if the file doesn't hold the club."""
    if not path.match(BEFORE_UPGRADE):
        with _opened(path) as backup:
            return saved.erased if (saved := saved_in(backup, club)) else None
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        if not database.execute("SELECT 1 FROM league_club WHERE id = ?", [club.pk]).fetchall():
            return None
        if "league_erasure" in tables:
            rows = database.execute("SELECT uid FROM league_erasure WHERE club_id = ?", [club.pk])
            return {uid for (uid,) in rows}
        return {
            older_uid(*row) for row in database.execute("SELECT club_id, id FROM league_player WHERE erased")
        }


def is_being_cleaned(club: Club) -> bool:
    return club.jobs.filter(kind=Job.Kind.CLEANING, state__in=Job.UNFINISHED).exists()


def out_of_reach(club: Club) -> list[Path]:
    """The second folders that were out at the last cleaning, and still are."""
    job = last_ended(club, Job.Kind.CLEANING)
    return unplugged() if job and job.basis == Job.UNPLUGGED else []
