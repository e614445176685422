"""Fetch a Windows Python and Windows wheels, keep what Upcard uses, and pack it with NSIS."""

import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from installer.contents import copy_python, trim_libraries
from installer.licences import conda_notices, wheel_notices

CHECKOUT = Path(__file__).resolve().parent.parent
PINS = CHECKOUT / "constraints.txt"
PYTHON = "3.12"
MOST_BYTES = 100_000_000
# pip judges a library's markers by the machine that it runs on, so it never asks for these.
WINDOWS_ONLY = ["colorama"]
PROGRAMS = {
    "micromamba": "Install it as https://mamba.readthedocs.io describes",
    "makensis": "Install it with `apt-get install nsis`",
}


class BuildError(Exception):
    pass


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


def fetch_for_windows(package: str, into: Path) -> None:
    channel = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
    _run("micromamba", "create", "--yes", "--quiet", "--no-pyc", "--prefix", into, *channel, package)


def _pinned(names: list[str]) -> list[str]:
    """These libraries' pins, without the markers that would make pip pass over them."""
    pins = (line.partition(";")[0].strip() for line in PINS.read_text("utf-8").splitlines())
    return [pin for pin in pins if pin.partition("==")[0] in names]


def _install_wheels(into: Path, scratch: Path) -> None:
    _run(sys.executable, "-m", "venv", scratch)
    windows = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    options = ["--quiet", "--disable-pip-version-check", "--no-compile", "--target", str(into)]
    wanted = ["--constraint", str(PINS), str(CHECKOUT), *_pinned(WINDOWS_ONLY)]
    _run(scratch / "bin" / "pip", "install", *options, *windows, *wanted)


def _pack(files: Path, version: str, setup: Path) -> None:
    values = {"FILES": files, "VERSION": version, "SETUP": setup}
    defines = [f"-D{name}={value}" for name, value in values.items()]
    _run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, CHECKOUT / "installer" / "upcard.nsi")


def deliver(setup: Path, folder: Path) -> Path:
    if (size := setup.stat().st_size) >= MOST_BYTES:
        raise BuildError(
            f"{setup.name} would be {size / 1e6:.0f} MB, and must be under {MOST_BYTES / 1e6:.0f}. "
            "Leave more out in installer/contents.py."
        )
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.move(setup, folder / setup.name))


def build(folder: Path) -> Path:
    for program, advice in PROGRAMS.items():
        if not shutil.which(program):
            raise BuildError(f"{program} is not on PATH. {advice}, and run this again.")
    with TemporaryDirectory() as made:
        conda, venv, files, setup = (
            Path(made, name) for name in ("conda", "venv", "files", "Upcard-Setup.exe")
        )
        libraries = files / "python" / "Lib" / "site-packages"
        fetch_for_windows(f"python={PYTHON}", conda)
        taken = copy_python(conda, files / "python")
        _install_wheels(libraries, venv)
        notices = [*conda_notices(conda, taken), *wheel_notices(libraries)]
        if lacking := [notice.title for notice in notices if notice.is_lacking]:
            raise BuildError(f"No licence came with {', '.join(lacking)}. See installer/licences.py.")
        (files / "Licences.txt").write_text("\n\n".join(map(str, notices)), "utf-8", newline="\r\n")
        trim_libraries(libraries)
        (upcard,) = distributions(name="upcard", path=[str(libraries)])
        _pack(files, upcard.version, setup)
        return deliver(setup, folder)
