"""Paths and names that have moved still lead to the same things."""

import subprocess
import sys
from importlib import import_module

import pytest

from games.former_names import FORMER
from tests.programs import CHECKOUT


def found(path):
    module, _, name = path.partition(":")
    return getattr(import_module(module), name) if name else import_module(module)


@pytest.mark.parametrize(("former", "today"), FORMER.items())
def test_a_former_name_is_the_thing_itself(former, today):
    if today.startswith(f"{former}.") and ":" not in today:
        names = [name for name, each in vars(found(today)).items() if callable(each) and name[0] != "_"]
        assert [found(f"{former}:{name}") for name in names] == [found(f"{today}:{name}") for name in names]
    else:
        assert found(former) is found(today)


def test_a_new_program_can_start_from_a_former_name():
    program = (
        "from games.seating import ledger; from games.seating.ledger import Ledger; print(Ledger.__name__)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program], cwd=CHECKOUT, text=True) == "MeetingCosts\n"
    )


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from league.actions.events import nothing_of_the_kind  # noqa: F401
