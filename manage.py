#!/usr/bin/env python3
"""Run `upcard` from a checkout, making and filling `.venv` first where that is needed."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "upcard-installed.txt"
PINS = ROOT / "constraints.txt"


def requirements() -> "set[str]":
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = set(project["dependencies"])
    if sys.argv[1:2] in (["test"], ["translations"]):
        wanted.update(extras["dev"], extras["server"])
    if os.environ.get("DATABASE_URL"):
        wanted.update(extras["server"])
    return wanted


def set_up_step(command: "list[str]", advice: str) -> None:
    # Standard output belongs to the command that was asked for: it may be JSON.
    if subprocess.call(command, stdout=sys.stderr) != 0:
        sys.exit(advice)


def set_up() -> None:
    """Install what is missing, at the pinned versions.

    The list of what is installed holds only for the pins that it names. It is written last, so a broken-off
    install starts again.
    """
    installed = set(INSTALLED.read_text().splitlines()) if INSTALLED.exists() and PYTHON.exists() else set()
    pins = f"# pins {hashlib.sha256(PINS.read_bytes()).hexdigest()}"
    wanted, up_to_date = requirements(), installed if pins in installed else set()
    if wanted <= up_to_date:
        return
    print("Installing what Upcard needs into .venv. This takes a minute, once.", file=sys.stderr)
    if not installed:
        set_up_step(
            [sys.executable, "-m", "venv", str(VENV)],
            "Python could not make .venv. On Debian or Ubuntu, install python3-venv and run this again.",
        )
    options = ["--quiet", "--disable-pip-version-check", "--constraint", str(PINS)]
    set_up_step(
        [str(PYTHON), "-m", "pip", "install", *options, *sorted(wanted)],
        "The install did not finish. Check the internet connection and run this again.",
    )
    INSTALLED.write_text("\n".join(sorted({pins} | up_to_date | wanted)))


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file must run on any Python to say so
        sys.exit("Upcard needs Python 3.11 or newer. Get it from python.org and run this again.")
    set_up()
    if Path(sys.prefix).resolve() == VENV.resolve():
        from league import cli

        cli.main()
        return
    command = [str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
    if os.name == "nt":  # Windows has no exec that keeps the console waiting.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
