"""The outbox's logic, under Node's own test runner."""

import subprocess
from pathlib import Path

import pytest

from tests.programs import find


@pytest.mark.needs("node")
def test_the_outbox_keeps_orders_and_sends_what_was_typed():
    script = Path(__file__).with_name("outbox.test.js")
    ran = subprocess.run([find("node"), "--test", script], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
