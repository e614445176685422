"""Where a laptop keeps its automatic backups, and which of them it keeps."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.utils import timezone

from league.runtime.folders import data_folder, file_lock

LATEST_KEPT, DAYS_KEPT, UPGRADES_KEPT, RESTORES_KEPT = 12, 20, 3, 3
AUTOMATIC, BEFORE_UPGRADE = "automatic-*.zip", "before-upgrade-*.sqlite3"


def before_restore(club_slug: str) -> str:
    return f"before-restore.{club_slug}.*.zip"


def backup_folder() -> Path:
    return data_folder() / "backups"


def _serial(path: Path) -> int:
    """Files are numbered as they are written, for the clock may be put back. Release 1's have no number."""
    numbered = re.search(r"-n(\d+)\.\w+$", path.name)
    return int(numbered[1]) if numbered else 0


def oldest_first(*patterns: str, folder: Path | None = None) -> list[Path]:
    found = (path for pattern in patterns for path in (folder or backup_folder()).glob(pattern))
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


def prune(folder: Path | None = None) -> None:
    """The latest stay, and the last of each of the latest days on which there were any."""
    backups, last_by_day = oldest_first(AUTOMATIC, folder=folder), dict[str, Path]()
    for path in reversed(backups):
        last_by_day.setdefault(path.name[: len("automatic-2026-01-20")], path)
    kept = {*backups[-LATEST_KEPT:], *list(last_by_day.values())[:DAYS_KEPT]}
    for path in (*set(backups) - kept, *oldest_first(BEFORE_UPGRADE, folder=folder)[:-UPGRADES_KEPT]):
        path.unlink(missing_ok=True)


def keep_only(newest: Path) -> None:
    for path in oldest_first(AUTOMATIC, BEFORE_UPGRADE, folder=newest.parent):
        if path != newest:
            path.unlink(missing_ok=True)
