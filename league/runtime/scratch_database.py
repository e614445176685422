"""An empty database beside the site's own, in which Upcard's actions can work on a backup."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.utils import ConnectionHandler
from django.utils import translation

SECONDS_BETWEEN_BEATS = 2


@contextmanager
def scratch_database(path: Path, beat: Callable[[], None]) -> Iterator[Callable[..., Any]]:
    """Yield a function that calls another with that database as the default, and then empties it again.

    Django's connections belong to a thread, so the work has a thread of its own. This one keeps the site's
    database, and calls `beat` while it waits. Nothing is committed, so no `on_commit` reaches the site.
    """

    def call(work: Callable[..., Any], *arguments: Any) -> Any:
        running = thread.submit(_and_roll_back, path, work, *arguments)
        while wait([running], SECONDS_BETWEEN_BEATS).not_done:
            beat()
        return running.result()

    path.unlink(missing_ok=True)
    with ThreadPoolExecutor(1, "scratch") as thread:
        try:
            yield call
        finally:
            thread.submit(connections.close_all).result()
            path.unlink(missing_ok=True)


def _and_roll_back(path: Path, work: Callable[..., Any], *arguments: Any) -> Any:
    if connection.settings_dict["NAME"] != path:
        _create(path)
    with translation.override("en"), transaction.atomic():
        result = work(*arguments)
        connection.check_constraints()
        transaction.set_rollback(True)
    return result


def _create(path: Path) -> None:
    path.touch(0o600)
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    connections[DEFAULT_DB_ALIAS] = ConnectionHandler({DEFAULT_DB_ALIAS: database})[DEFAULT_DB_ALIAS]
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
