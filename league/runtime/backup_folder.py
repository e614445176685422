"""Where the automatic backups are kept, and which of them."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from league.runtime.folders import data_folder, file_lock
from league.runtime.second_folder import SecondFolder

LATEST_KEPT, DAYS_KEPT, UPGRADES_KEPT, RESTORES_KEPT = 12, 20, 3, 3
ZIPS, BEFORE_UPGRADE = ("automatic-*.zip", "before-restore[-.]*.zip"), "before-upgrade-*.sqlite3"
# What `deploy/upcard-backup.service` writes to the data folder.
DAILY = "backup-???.zip"


def automatic(club_uid: str) -> str:
    return f"automatic-*.{club_uid}.zip"


def before_restore(club_uid: str) -> str:
    return f"before-restore-*.{club_uid}.zip"


def uid_in(path: Path) -> str:
    """Of the club whose file it is. Empty for the whole site's, and for those of formats 1 and 2."""
    found = re.search(r"\.([0-9a-f]{10})\.zip$", path.name)
    return found[1] if found else ""


def backup_folder() -> Path:
    return data_folder() / "backups"


def second_folders() -> list[Path]:
    """The one that the host has set, and those that are or were chosen on a laptop."""
    chosen = SecondFolder.read()
    return [
        Path(each) for each in dict.fromkeys((settings.SECOND_FOLDER, chosen.path, *chosen.former)) if each
    ]


def copied_note(folder: Path) -> Path:
    """An empty file that says that a backup has reached the host's folder."""
    return data_folder() / f"copied-to-{hashlib.sha256(os.fsencode(folder)).hexdigest()[:10]}"


def _is_newly_set(folder: Path) -> bool:
    is_the_hosts = bool(settings.SECOND_FOLDER) and folder == Path(settings.SECOND_FOLDER)
    return is_the_hosts and os.path.isdir(folder) and not copied_note(folder).exists()  # noqa: PTH112 - never raises


def unplugged() -> list[Path]:
    """Those in which no backup is to be found, though they had some. A drive may leave an empty folder."""
    lacking = [
        each for each in second_folders() if not (oldest_first(*ZIPS, folder=each) or _is_newly_set(each))
    ]
    return lacking if lacking and oldest_first(*ZIPS) else []


def _serial(path: Path) -> int:
    """Files are numbered as they are written, for the clock may be put back. Release 1's have no number."""
    numbered = re.search(r"-n(\d+)(\.\w+)+$", path.name)
    return int(numbered[1]) if numbered else 0


def oldest_first(*patterns: str, folder: Path | None = None) -> list[Path]:
    try:
        found = [path for pattern in patterns for path in (folder or backup_folder()).glob(pattern)]
    except OSError:
        return []
    return sorted(found, key=lambda path: (_serial(path), path.name))


def new_backup_path(pattern: str, folder: Path | None = None) -> Path:
    backup_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    folder = folder or backup_folder()
    serial = 1 + max(map(_serial, folder.iterdir()), default=0)
    return folder / pattern.replace("*", f"{timezone.now():%Y-%m-%d-%H%M%S}-n{serial}")


@contextmanager
def writing_backups() -> Iterator[None]:
    """One writer at a time, so any half-written file was left by one that was killed."""
    with file_lock("backups"):
        remove_parts(backup_folder())
        yield


def remove_parts(folder: Path) -> None:
    for path in oldest_first(".automatic-*.part", ".before-*.part*", folder=folder):
        path.unlink(missing_ok=True)


def prune(club_uid: str, folder: Path | None = None) -> None:
    """The club's latest stay, and the last of each of the latest days on which it had any."""
    backups, last_by_day = oldest_first(automatic(club_uid), folder=folder), dict[str, Path]()
    for path in reversed(backups):
        last_by_day.setdefault(path.name[: len("automatic-2026-01-20")], path)
    for path in set(backups) - {*backups[-LATEST_KEPT:], *list(last_by_day.values())[:DAYS_KEPT]}:
        path.unlink(missing_ok=True)


def keep_latest(most: int, *patterns: str) -> None:
    for path in oldest_first(*patterns)[:-most]:
        path.unlink(missing_ok=True)
