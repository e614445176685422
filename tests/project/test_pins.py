"""constraints.txt pins all that pyproject.toml asks for, and manage.py keeps .venv at those pins."""

import re
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import manage
from tests.programs import CHECKOUT

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
LINES = [line for line in manage.PINS.read_text("utf-8").splitlines() if not line.startswith("#")]


def pins_of(name):
    return [pin for pin in map(Requirement, LINES) if pin.name == canonicalize_name(name)]


def version_of(pin):
    [exactly] = pin.specifier
    return exactly.version


def test_each_line_is_one_exact_version_and_names_no_address_or_path():
    assert [line for line in LINES if not re.fullmatch(r"[a-z0-9-]+==[\w.]+( ; [^/@]+)?", line)] == []
    assert "/" not in manage.PINS.read_text("utf-8")


def test_every_requirement_is_pinned_within_its_range():
    for wanted in map(Requirement, sum(EXTRAS.values(), PROJECT["dependencies"])):
        versions = [version_of(pin) for pin in pins_of(wanted.name)]
        assert versions, f"{wanted.name} has no pin"
        assert all(each in wanted.specifier for each in versions), wanted


def test_the_tests_run_on_the_pinned_version_of_every_library_and_of_what_it_needs():
    waiting = [Requirement(each) for each in PROJECT["dependencies"] + EXTRAS["server"] + EXTRAS["dev"]]
    waiting, seen = [each for each in waiting if not each.marker or each.marker.evaluate()], set()
    while waiting:
        if (wanted := waiting.pop()) in seen:
            continue
        seen.add(wanted)
        here = [version_of(pin) for pin in pins_of(wanted.name) if not pin.marker or pin.marker.evaluate()]
        assert here == [metadata.version(wanted.name)], wanted.name
        waiting += [
            each
            for each in map(Requirement, metadata.requires(wanted.name) or [])
            if not each.marker or any(each.marker.evaluate({"extra": name}) for name in {"", *wanted.extras})
        ]


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    """Run the set-up for a command on an empty checkout. Gives the commands that it would have run."""
    for name in ("PYTHON", "PINS", "INSTALLED"):
        monkeypatch.setattr(manage, name, tmp_path / name)
    manage.PYTHON.touch()
    manage.PINS.write_text("django==5.2.1")

    def run(command):
        steps = []
        monkeypatch.setattr(manage, "set_up_step", lambda step, _advice: steps.append(step))
        monkeypatch.setattr("sys.argv", ["manage.py", command])
        manage.set_up()
        return steps

    return run


def test_a_venv_is_filled_once_and_again_whenever_the_pins_change(set_up):
    _make_venv, install = set_up("test")
    assert install[install.index("--constraint") + 1] == str(manage.PINS)
    assert set_up("test") == set_up("serve") == []
    for pin in ("django==5.2.2", "django==5.2.1"):
        manage.PINS.write_text(pin)
        assert [len(set_up(command)) for command in ("serve", "serve", "test", "test")] == [1, 0, 1, 0]
