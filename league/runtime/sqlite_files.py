"""SQLite keeps its latest changes in a second file, the `-wal`, so the first alone is never copied."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from django.db import DatabaseError, connection


def copy_database(source: Path, target: Path) -> None:
    """The copy is one file, and appears whole or not at all."""
    draft = target.with_name(f".{target.name}.part")
    draft.unlink(missing_ok=True)
    try:
        _copy(f"{source.resolve().as_uri()}?mode=ro", draft)
    except sqlite3.OperationalError:
        # To read a `-wal`, SQLite must write beside it, which a rescued disk may not allow.
        with tempfile.TemporaryDirectory() as scratch:
            for part in filter(Path.exists, (source, source.with_name(f"{source.name}-wal"))):
                shutil.copyfile(part, Path(scratch, part.name))
            _copy(Path(scratch, source.name).as_uri(), draft)
    draft.replace(target)


def _copy(address: str, target: Path) -> None:
    with closing(sqlite3.connect(address, uri=True)) as source, closing(sqlite3.connect(target)) as copy:
        source.backup(copy)


def checkpoint(*, and_empty: bool = False) -> None:
    """Bring the main file up to date. Emptying the `-wal` holds up writers, so it waits a second at most."""
    if connection.vendor != "sqlite":
        return
    with suppress(DatabaseError), connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout=1000")
        try:
            cursor.execute(f"PRAGMA wal_checkpoint({'TRUNCATE' if and_empty else 'PASSIVE'})")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
