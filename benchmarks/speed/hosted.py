"""The site as a host of many clubs runs it: PostgreSQL, Redis, gunicorn and a worker."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg

from benchmarks.speed.site import Site, build, free_port, redis_server, variables

BUILT, COPY = "upcard_benchmark", "upcard_benchmark_copy"


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _copy_of_the_hall(folder: Path, server: str) -> str:
    start = server.rpartition("/")[0]
    with psycopg.connect(server, autocommit=True) as database:
        if not (folder / "scenes.json").exists():
            database.execute(f"DROP DATABASE IF EXISTS {BUILT}")
            database.execute(f"CREATE DATABASE {BUILT}")
            build(folder, "hall", DATABASE_URL=f"{start}/{BUILT}")
        database.execute(f"DROP DATABASE IF EXISTS {COPY} WITH (FORCE)")
        database.execute(f"CREATE DATABASE {COPY} TEMPLATE {BUILT}")
    with psycopg.connect(f"{start}/{COPY}", autocommit=True) as database:
        database.execute("ANALYZE")
    return f"{start}/{COPY}"


@contextmanager
def hosting(folder: Path, server: str) -> Iterator[Site]:
    """`server` is the address of any database there, and `folder` keeps what was built."""
    database, port = _copy_of_the_hall(folder, server), free_port()
    web = f"gunicorn league.site.wsgi --bind 127.0.0.1:{port} --workers 2 --threads 8 --preload"
    with redis_server() as (redis, _kill), ExitStack() as running:
        environment = variables(folder) | {"DATABASE_URL": database, "REDIS_URL": redis}
        # Each request has a connection of its own, as it does behind deploy/Caddyfile.
        for command in ("django worker", f"{web} --keep-alive 0 --log-level warning"):
            process = subprocess.Popen(
                [sys.executable, "-m", *command.split()], env=environment, stdout=subprocess.DEVNULL
            )
            running.enter_context(process)
            running.callback(process.terminate)
        while not _answers(port) and process.poll() is None:
            time.sleep(0.1)
        yield Site(port, process.pid, json.loads((folder / "scenes.json").read_text()))
