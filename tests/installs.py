"""Install Upcard in each way that people do, or in the ways named as arguments, and run the demo.

This needs the package index, so only CI runs it.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from packaging.utils import canonicalize_name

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
    folder.mkdir(exist_ok=True)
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
    print(f"This way of installing works: {folder.name}.", flush=True)


def lowest_versions():
    needs = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [each.partition(",")[0].replace(">=", "==") for each in needs]


def assert_pinned(python, source):
    """Every library that this Python has is at the version that the checkout pins."""
    pins = {line.partition(" ;")[0] for line in (source / "constraints.txt").read_text().splitlines()}
    listed = json.loads(run(python, "-m", "pip", "list", "--format", "json"))
    versions = {canonicalize_name(each["name"]): each["version"] for each in listed}
    found = {f"{name}=={versions[name]}" for name in versions.keys() - {"pip", "setuptools", "upcard"}}
    assert found <= pins, found - pins


def check_in_a_venv(folder, *wanted):
    """Gives the Python of the new environment."""
    python = folder / "venv" / "bin" / "python"
    run(sys.executable, "-m", "venv", folder / "venv")
    run(python, "-m", "pip", "install", "-q", *wanted)
    run(python, "-c", "import kombu.transport.redis")
    check([str(python.with_name("upcard"))], folder)
    return python


def wheel_of(source, folder):
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, source)
    return next(folder.glob("*.whl"))


def from_the_wheel(source, folder):
    """With the pins and the extra that a host installs."""
    python = check_in_a_venv(folder, "-c", source / "constraints.txt", f"{wheel_of(source, folder)}[server]")
    assert_pinned(python, source)


def from_git(source, folder):
    """With the newest versions that the ranges allow."""
    git = ["git", "-C", source, "-c", "user.name=CI", "-c", "user.email=ci@localhost"]
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Upcard"]):
        run(*git, *step)
    check_in_a_venv(folder, f"git+{source.as_uri()}")


def with_the_lowest_versions(source, folder):
    check_in_a_venv(folder, wheel_of(source, folder), *lowest_versions())


def in_a_checkout(source, folder):
    """Its first install fails, and later a pin changes."""
    manage, python = [sys.executable, str(source / "manage.py")], source / ".venv" / "bin" / "python"
    offline = {"PATH": os.environ["PATH"], "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}
    failed = subprocess.run([*manage, "serve"], env=offline, capture_output=True, text=True)
    assert failed.stderr.endswith("Check the internet connection and run this again.\n"), failed.stderr
    check(manage, folder)
    assert_pinned(python, source)

    pins = source / "constraints.txt"
    older, changes = re.subn(r"(?m)^sqlparse==.*", "sqlparse==0.5.0", pins.read_text())
    pins.write_text(older)
    run(*manage, "--version")
    assert changes == 1
    assert_pinned(python, source)


WAYS = {
    "wheel": from_the_wheel,
    "git": from_git,
    "lowest": with_the_lowest_versions,
    "checkout": in_a_checkout,
}

if __name__ == "__main__":
    for way in sys.argv[1:] or WAYS:
        with tempfile.TemporaryDirectory() as made:
            left_out = shutil.ignore_patterns(".venv", ".git", "*_cache", "__pycache__", "dist")
            WAYS[way](shutil.copytree(CHECKOUT, Path(made, "source"), ignore=left_out), Path(made, way))
