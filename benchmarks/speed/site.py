"""A running site, and browsers that cost this process as little as they can."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

Scene = dict[str, Any]


def variables(folder: Path) -> dict[str, str]:
    laptop = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    return laptop | {"UPCARD_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "benchmarks.speed.settings"}


def build(folder: Path, kind: str, checkout: Path | None = None, **more: str) -> None:
    if not (folder / "scenes.json").exists():
        subprocess.run(
            [sys.executable, "-m", "benchmarks.speed.scenes", kind],
            env=variables(folder) | more,
            check=True,
            cwd=checkout,
        )


@dataclass(frozen=True)
class Site:
    port: int
    pid: int
    scenes: dict[str, Scene]

    def processor_seconds(self) -> float:
        """Of the server's own process. Linux only."""
        user, system = Path(f"/proc/{self.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        """Linux only."""
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]) / 1024


@contextmanager
def serving(folder: Path, checkout: Path | None = None, **more: str) -> Iterator[Site]:
    command = [sys.executable, "-m", "django", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=variables(folder) | more, cwd=checkout
    ) as server:
        try:
            assert server.stdout
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            yield Site(port, server.pid, json.loads((folder / "scenes.json").read_text()))
        finally:
            server.kill()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def redis_server() -> Iterator[tuple[str, Callable[[], None]]]:
    """Gives its address, and a way to kill it early."""
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as redis:
        try:
            yield f"redis://127.0.0.1:{port}/0", redis.kill
        finally:
            redis.kill()


@dataclass(frozen=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes
    milliseconds: float


class Browser:
    """It keeps its connection for as long as the server does. An unexpected status is an error."""

    def __init__(self, site: Site, phone: str = "") -> None:
        self.port, self.phone = site.port, phone or id(self)
        self.line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(
        self, path: str, *, expect: tuple[int, ...] = (200,), body: bytes = b"", head: str = ""
    ) -> Answer:
        began = time.perf_counter()
        if not self.line or self.line[0].at_eof():
            self.line = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.line
        head += f"Content-Length: {len(body)}\r\n" if body else ""
        start = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n"
        writer.write(
            f"{start}Accept-Language: en-US,en\r\nCookie: phone={self.phone}\r\n{head}\r\n".encode() + body
        )
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        content = await reader.readexactly(int(headers.get("content-length", 0)))
        if headers.get("connection") == "close":
            self.close()
        status = int(first.split()[1])
        if status not in expect:
            raise RuntimeError(f"{path} answered {status}")
        return Answer(status, headers, content, 1000 * (time.perf_counter() - began))

    async def poll(self, path: str, etag: str, expect: tuple[int, ...] = (200, 304)) -> Answer:
        return await self.ask(path, expect=expect, head=f"HX-Request: true\r\nIf-None-Match: {etag}\r\n")

    async def send(self, path: str, typed: dict[str, object]) -> Answer:
        """As a phone's queue does."""
        head = "Content-Type: application/x-www-form-urlencoded\r\nX-Queued: yes\r\n"
        return await self.ask(path, expect=(204,), body=urlencode(typed).encode(), head=head)

    def close(self) -> None:
        if self.line:
            self.line[1].close()
        self.line = None
