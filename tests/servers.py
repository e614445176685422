"""Throwaway Redis and PostgreSQL servers. Run as a module, it runs the tests on PostgreSQL."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from shutil import chown

from tests.programs import find, free_port, running, wait_for


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    """It keeps nothing on disk, so each start is an empty one."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    @contextmanager
    def started(self):
        command = [find("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        with running(command, self.folder / "redis.log", cwd=self.folder):
            wait_for(lambda: answers(self.port))
            yield


class Postgres:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgresql://upcard@127.0.0.1:{self.port}/postgres"
        # PostgreSQL won't run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            chown(folder, self.user)
        self._run("initdb", "-U", "upcard", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")

    def _run(self, program, *arguments):
        command = [Path(find("initdb")).resolve().parent / program, "-D", "cluster", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "-l", "log", "-o", f"-p {self.port} -h 127.0.0.1 -k '' -F", "start")

    def crash(self):
        self._run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def postgres_server():
    with tempfile.TemporaryDirectory(prefix="upcard-postgres-") as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.crash()


if __name__ == "__main__":
    with postgres_server() as started:
        environment = os.environ | {"DATABASE_URL": started.url, "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-m", "pytest", "-n", "auto", *sys.argv[1:]]
        sys.exit(subprocess.call(command, env=environment))
