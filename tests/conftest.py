"""Seeded property tests, how the tests share the cores, and which of them this machine can run."""

import gc
import os
from collections import defaultdict

import pytest
from django.utils import translation
from hypothesis import settings

from tests.passes import is_long, quick_or_full
from tests.programs import INSTALL, find

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=quick_or_full(12, 30), database=None
)
settings.load_profile("seeded")

left_out = defaultdict(list)


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language in force."""
    translation.deactivate()


def pytest_xdist_auto_num_workers():
    """More workers than cores, because a test with a browser or a server spends much of its time waiting."""
    return (os.cpu_count() or 1) + 2


def pytest_collection_finish():
    """Spare the garbage collector from walking all the imported code, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """Keep the order of `testpaths`, where pytest-django would put the slowest files last."""
    places = {item: place for place, item in enumerate(items)}
    yield
    items.sort(key=places.get)
    leave_out_the_long_passes(config, items)
    leave_out_what_cannot_run(config, items)


def leave_out_the_long_passes(config, items):
    """One whose file is named on the command line runs."""
    named = {each.partition("::")[0] for each in config.args}
    long = [item for item in items if is_long(item.nodeid) and item.nodeid.partition("::")[0] not in named]
    config.hook.pytest_deselected(items=quick_or_full(long, []))
    items[:] = [item for item in items if item not in quick_or_full(long, [])]


def leave_out_what_cannot_run(config, items):
    if not os.environ.get("UPCARD_OUTSIDE_DATA"):
        items[:] = [item for item in items if not item.get_closest_marker("outside")]
    for item in items:
        for mark in item.iter_markers("needs"):
            if not find(mark.args[0]):
                left_out[mark.args[0]].append(item)
    if left_out and os.environ.get("CI"):
        raise pytest.UsageError(f"CI leaves no test out, but these are not on PATH: {', '.join(left_out)}")
    dropped = {item for missing in left_out.values() for item in missing}
    config.hook.pytest_deselected(items=list(dropped))
    items[:] = [item for item in items if item not in dropped]


def pytest_terminal_summary(terminalreporter):
    for program, items in left_out.items():
        terminalreporter.section(f"left out because {program} is not on PATH", yellow=True)
        for item in items:
            terminalreporter.line(item.nodeid)
        terminalreporter.line(f"To run them, install it: {INSTALL[program]}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", "No test may skip in CI."
    return report
