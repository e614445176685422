"""Real programs for tests to start: Upcard itself, and the services that it can use."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import psycopg

CHECKOUT = Path(__file__).resolve().parent.parent
# It only stops a test that hangs. On a busy machine the demo alone can take over a minute to start.
PATIENCE = 400
INSTALL = {
    "chromium": "`apt-get install chromium-headless-shell`, or put Chromium or Chrome on PATH",
    "WebKitWebDriver": "`apt-get install webkit2gtk-driver`",
    "Xvfb": "`apt-get install xvfb`",
    "redis-server": "`apt-get install redis-server`, or `brew install redis`",
    "caddy": "`apt-get install caddy`, or `brew install caddy`",
    "systemd-analyze": "`apt-get install systemd`",
    "initdb": "`apt-get install postgresql`, with /usr/lib/postgresql/*/bin on PATH, or its like",
}
# The first that is found is used. Chromium's headless shell opens a page for a quarter of the CPU.
NAMES = {"chromium": ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]}


def find(program):
    return next(filter(None, map(shutil.which, NAMES.get(program, [program]))), None)


def outside(name):
    return Path(os.environ["UPCARD_OUTSIDE_DATA"]) / name


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(look, seconds=PATIENCE):
    """Call `look` until it gives something, and return that. The longer it takes, the less often it looks."""
    began = time.monotonic()
    while not (seen := look()):
        waited = time.monotonic() - began
        assert waited < seconds, "waited in vain"
        time.sleep(min(max(0.05, waited / 20), 1))
    return seen


@contextmanager
def running(command, log, **options):
    """It is killed without warning, with every process that it started."""
    with log.open("w") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=subprocess.STDOUT, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError, AttributeError):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def empty_database(server, template="template1"):
    """The URL of a new database on this PostgreSQL server."""
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server.rpartition('/')[0]}/{name}"


def migrated_database(server):
    """The URL of a new database on this PostgreSQL server, with Upcard's tables in it."""
    return empty_database(server, _postgres_template(server))


@cache
def _postgres_template(server):
    with tempfile.TemporaryDirectory() as folder:
        site = Upcard(Path(folder), DATABASE_URL=empty_database(server))
        site.run("migrate").check_returncode()
        return site.database_url.rpartition("/")[2]


@cache
def _sqlite_template():
    with tempfile.TemporaryDirectory() as folder:
        site = Upcard(Path(folder), migrated=False, DATABASE_URL="")
        site.database_file.parent.mkdir()
        site.run("migrate").check_returncode()
        site.query("PRAGMA wal_checkpoint")
        return site.database_file.read_bytes()


class Upcard:
    """One site's commands, each run as a process of its own.

    It begins with a copy of an empty, migrated database, unless a test of the very first start gives
    `migrated=False`. Where the tests run on PostgreSQL, it has a database of its own there.
    """

    def __init__(self, folder, *, migrated=True, **variables):
        self.folder, self.database_file = folder, folder / "data" / "upcard.sqlite3"
        kept = {
            name: value
            for name, value in os.environ.items()
            if name not in ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
        }
        if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in variables:
            new_database = migrated_database if migrated else empty_database
            variables["DATABASE_URL"] = new_database(os.environ["DATABASE_URL"])
        self.database_url = variables.get("DATABASE_URL")
        if migrated and not self.database_url and not self.database_file.exists():
            self.database_file.parent.mkdir(parents=True, exist_ok=True)
            self.database_file.write_bytes(_sqlite_template())
        self.options = {"cwd": CHECKOUT, "env": kept | {"UPCARD_DATA": str(folder / "data"), **variables}}

    def command(self, *arguments):
        return [sys.executable, "-m", "league", *map(str, arguments)]

    def run(self, *arguments):
        return subprocess.run(
            self.command(*arguments), capture_output=True, text=True, timeout=PATIENCE, **self.options
        )

    def python(self, code):
        done = self.run("shell", "--no-imports", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def query(self, sql):
        if self.database_url:
            with psycopg.connect(self.database_url, autocommit=True) as database:
                found = database.execute(sql)
                return found.fetchall() if found.description else []
        with closing(sqlite3.connect(self.database_file, timeout=20)) as database:
            return database.execute(sql).fetchall()

    @contextmanager
    def disk_full(self):
        """The server may make no file larger. PostgreSQL is made to raise the error that it raises then."""
        if self.database_url:
            self.query(
                "CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS "
                "$$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$; "
                "CREATE TRIGGER full_disk BEFORE INSERT ON league_logentry EXECUTE FUNCTION full_disk()"
            )
            yield
            self.query("DROP FUNCTION full_disk CASCADE")
            return
        import resource

        usual = resource.prlimit(self.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (1000, usual[1]))
        yield
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, usual)

    @contextmanager
    def started(self, *arguments):
        log = self.folder / f"{'-'.join(map(str, arguments))}.log"
        with running(self.command(*arguments), log, **self.options) as process:
            self.pid = process.pid
            wait_for(lambda: "Ctrl+C" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield log.read_text()
        assert "Traceback" not in log.read_text()

    def _note_addresses(self, printed):
        self.address, port = re.search(r"running at (\S+:(\d+))/", printed).groups()
        link = re.search(r"one-time link: (\S+)", printed)
        self.port, self.welcome = int(port), link and link[1]

    @contextmanager
    def serving(self, *arguments):
        with self.started("serve", "--port", 0, "--no-browser", *arguments) as printed:
            self._note_addresses(printed)
            yield self

    @contextmanager
    def starting(self, *arguments):
        with self.started("start", "--no-browser", *arguments) as printed:
            self._note_addresses(printed)
            yield printed
