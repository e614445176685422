"""Where things are kept."""

import os
import secrets
import sys
from functools import cache
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock

PACKAGE = Path(__file__).resolve().parent.parent
DATABASE = "upcard.sqlite3"
SYNCED = ("onedrive", "dropbox", "google drive", "my drive", "icloud", "mobile documents", "cloudstorage")


def shipped(name: str) -> Path:
    """A folder that lies beside `league` in a checkout, and inside it in the wheel."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def usual_folder() -> Path:
    return platformdirs.user_data_path("upcard", appauthor=False)


def is_store_python() -> bool:
    return "PythonSoftwareFoundation" in sys.base_prefix


def data_folder() -> Path:
    """What the Microsoft Store's Python writes to the usual folder lands in its own, and goes with it."""
    if chosen := os.environ.get("UPCARD_DATA"):
        return Path(chosen).expanduser().resolve()
    outside = Path.home() / "Upcard data"
    return outside if is_store_python() or (outside / DATABASE).exists() else usual_folder()


def earlier_folder() -> Path | None:
    """Where a Python from the Store may have left the data, if the data folder has none."""
    if os.environ.get("UPCARD_DATA") or (data_folder() / DATABASE).exists():
        return None
    private = usual_folder().parent.glob("Packages/PythonSoftwareFoundation.*/LocalCache/Local/upcard")
    found = [each for each in (usual_folder(), *private) if (each / DATABASE).exists()]
    return max(
        found, key=lambda each: max(f.stat().st_mtime for f in each.glob(f"{DATABASE}*")), default=None
    )


def is_synced(folder: Path) -> bool:
    """As far as its path tells."""
    return any(part.lower().startswith(SYNCED) for part in folder.resolve().parts)


def file_lock(name: str) -> BaseFileLock:
    """Held by one process of this data folder at a time, and freed by the system if that process dies."""
    data_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    return FileLock(data_folder() / f"{name}.lock", thread_local=False)


@cache
def secret_key() -> str:
    """Made on first use, and readable by its owner alone. Several machines share one through the variable."""
    if given := os.environ.get("UPCARD_SECRET_KEY"):
        return given
    path = data_folder() / "secret-key"
    if not path.exists() or not path.read_text():
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text()
