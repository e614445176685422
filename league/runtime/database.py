"""Create or upgrade the database."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from games.refusal import Refusal
from league.runtime.backup_folder import (
    BEFORE_UPGRADE,
    UPGRADES_KEPT,
    keep_latest,
    new_backup_path,
    writing_backups,
)
from league.runtime.folders import DATABASE, data_folder, earlier_folder, secret_key
from league.runtime.sqlite_files import copy_database

# Any number that no other program using the database takes a lock on.
UPGRADE_LOCK = 0x55_70_63_61_72_64


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    """A hosted site's processes all start together."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [UPGRADE_LOCK])


def _copy_before_upgrading() -> None:
    """Today's code can't read the old tables, so this is the database file itself. `restore` takes it."""
    with writing_backups():
        copy_database(Path(connection.settings_dict["NAME"]), new_backup_path(BEFORE_UPGRADE))
        keep_latest(UPGRADES_KEPT, BEFORE_UPGRADE)


def _bring_data_along() -> None:
    """The database comes last, so a move that was cut short starts again. The old folder is left as it is."""
    if connection.vendor == "sqlite" and (earlier := earlier_folder()):
        others = shutil.ignore_patterns(f"{DATABASE}*", "*.lock")
        shutil.copytree(earlier, data_folder(), ignore=others, dirs_exist_ok=True)
        copy_database(earlier / DATABASE, data_folder() / DATABASE)


def _try_writing() -> None:
    """SQLite opens a database that it can't write to, and fails only at the first hand.

    `tempfile` won't do: on Windows it takes a refusal for a name that is taken, and tries others for hours.
    """
    probe = data_folder() / f".writable-{os.getpid()}"
    probe.touch()
    probe.unlink()


def _upgrade() -> None:
    executor = MigrationExecutor(connection)
    on_disk = executor.loader.disk_migrations
    known_or_squashed = {*on_disk, *(key for each in on_disk.values() for key in each.replaces)}
    if any(key[0] == "league" and key not in known_or_squashed for key in executor.loader.applied_migrations):
        raise Refusal("newer", "This data was written by a newer Upcard. Upgrade Upcard, and run this again.")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            _copy_before_upgrading()
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def prepare_database() -> None:
    try:
        data_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        _try_writing()
        _bring_data_along()
        with _one_process_at_a_time():
            secret_key()
            _upgrade()
    except (OSError, DatabaseError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or str(error).strip().splitlines()[0]
        if connection.vendor == "sqlite" or isinstance(error, OSError):
            raise Refusal(
                "database",
                "The database can't be opened ({cause}). "
                "Set UPCARD_DATA to a folder that you can write to, instead of {folder}.",
                cause=cause,
                folder=data_folder(),
            ) from error
        raise Refusal(
            "database",
            "The database can't be opened ({cause}). Check DATABASE_URL, and that PostgreSQL is running.",
            cause=cause,
        ) from error
