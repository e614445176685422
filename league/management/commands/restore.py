import os
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games.refusal import Refusal
from league.actions.transfer.restoring import restore
from league.files.texts import read_file
from league.management.base import UpcardCommand
from league.runtime.folders import DATABASE, PACKAGE
from league.runtime.sqlite_files import copy_database


class Command(UpcardCommand):
    help = "Bring back a backup, where none of its clubs exists yet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def run(self, **options: Any) -> None:
        path = options["file"]
        with tempfile.TemporaryDirectory() as scratch:
            if read_file(path).startswith(b"SQLite format 3"):
                path = _backup_of_database(path, Path(scratch))
            with path.open("rb") as file:
                restored = restore(file)
        self.warn(restored.notes)
        self.stdout.write(f"Restored {', '.join(club.name for club in restored.clubs) or 'an empty site'}.")
        for invitation in restored.password_links:
            self.print_link(f"The backup has no password for {invitation.user}. Choose one", invitation)


def _backup_of_database(database: Path, scratch: Path) -> Path:
    """A copy of it is upgraded and saved by an Upcard of its own."""
    damaged = Refusal("damaged", "That database is damaged, or is from a newer Upcard. Nothing was restored.")
    try:
        copy_database(database, scratch / DATABASE)
    except (sqlite3.Error, OSError):
        raise damaged from None
    apart = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    done = subprocess.run(
        [sys.executable, "-m", "league", "backup", scratch / "backup.zip"],
        env=apart | {"UPCARD_DATA": str(scratch)},
        cwd=PACKAGE.parent,
        capture_output=True,
    )
    if done.returncode:
        raise damaged
    return scratch / "backup.zip"
