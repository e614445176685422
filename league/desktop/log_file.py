"""With no console, whatever would be printed goes to a file in the data folder."""

import logging
import sys
from contextlib import suppress
from pathlib import Path

from league.runtime.folders import data_folder

MOST_BYTES = 1_000_000
LINE = "%(asctime)s %(message)s"


def log_path() -> Path:
    return data_folder() / "upcard.log"


def path_with_room() -> Path:
    """A long log is set aside, in place of the one before it."""
    path = log_path()
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with suppress(OSError):  # There is none yet, or a running Upcard has it open.
        if path.stat().st_size > MOST_BYTES:
            path.replace(path.with_name("upcard-earlier.log"))
    return path


def write_to_the_log() -> None:
    sys.stdout = sys.stderr = path_with_room().open(
        "a", buffering=1, encoding="utf-8", errors="backslashreplace"
    )
    logging.basicConfig(format=LINE)
    logging.getLogger(__package__).setLevel(logging.INFO)
