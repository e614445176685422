"""Install Upcard in each way that people do, and run the demo.

This needs the package index, so only CI runs it.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.programs import CHECKOUT, free_port, running, wait_for

PAGES = {
    "/events/tonights-mixer/": "Ronda 3 de 6",
    "/events/tonights-mixer/rules/": "baza",
    "/static/league/upcard.css": ".scoreboard",
    "/static/django_htmx/htmx-2.min.js": "htmx",
    "/help/": "/static/guide/es/recipes.png",
    "/api/v1/docs": "standings",
}


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options
    ).stdout


def check(upcard, folder):
    folder.mkdir()
    port, log = free_port(), folder / "log"
    options = {"cwd": folder, "env": os.environ | {"UPCARD_DATA": str(folder / "data")}}
    with running([*upcard, "serve", "--demo", "--no-browser", "--port", str(port)], log, **options) as server:
        wait_for(lambda: "Ctrl+C" in log.read_text() or server.poll() is not None, 600)
        assert server.poll() is None, log.read_text()
        for page, words in PAGES.items():
            request = Request(f"http://127.0.0.1:{port}{page}", headers={"Accept-Language": "es"})
            assert words in build_opener(ProxyHandler({})).open(request).read().decode(), page
    # A perfect chart of this size comes only from the book.
    chart = json.loads(run(*upcard, "chart", "--players", 28, "--rounds", 27, "--json", **options))
    assert chart["fairness"] == {"sit_out_spread": 0, "repeated_partners": 0, "excess": 0}
    print(f"It works from {folder.name}.", flush=True)


def lowest_versions():
    needs = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [each.partition(",")[0].replace(">=", "==") for each in needs]


def main(scratch):
    source = shutil.copytree(
        CHECKOUT, scratch / "source", ignore=shutil.ignore_patterns(".venv", ".git", "*_cache")
    )
    git = ["git", "-C", source, "-c", "user.name=CI", "-c", "user.email=ci@localhost"]
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Upcard"]):
        run(*git, *step)
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", scratch, source)
    for name, wanted in (("a wheel", next(scratch.glob("*.whl"))), ("git", f"git+{source.as_uri()}")):
        programs = scratch / f"{name} venv" / "bin"
        run(sys.executable, "-m", "venv", programs.parent)
        run(programs / "python", "-m", "pip", "install", "-q", wanted)
        run(programs / "python", "-c", "import kombu.transport.redis")
        check([str(programs / "upcard")], scratch / name)

    lowest = scratch / "lowest venv" / "bin"
    run(sys.executable, "-m", "venv", lowest.parent)
    run(lowest / "python", "-m", "pip", "install", "-q", next(scratch.glob("*.whl")), *lowest_versions())
    run(lowest / "python", "-c", "import kombu.transport.redis")
    check([str(lowest / "upcard")], scratch / "the lowest versions")

    manage = [sys.executable, str(source / "manage.py")]
    offline = {"PATH": os.environ["PATH"], "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}
    failed = subprocess.run([*manage, "serve"], env=offline, capture_output=True, text=True)
    assert failed.stderr.endswith("Check the internet connection and run this again.\n"), failed.stderr
    check(manage, scratch / "a checkout whose first install failed")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as made:
        main(Path(made))
