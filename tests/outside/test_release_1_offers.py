"""A program written against release 1 keeps working."""

import inspect
import json
import re
from importlib import import_module

import pytest
from django.core.management import load_command_class

from tests.programs import outside
from tests.routes import routes

pytestmark = pytest.mark.outside


@pytest.fixture(scope="module")
def offered():
    return json.loads(outside("release-1/offered.json").read_text(encoding="utf-8"))


def test_every_name_takes_the_arguments_that_it_took(offered):
    for path, parameters in offered["names"].items():
        module, name = path.split(":")
        found = getattr(import_module(module), name)
        if not parameters and isinstance(found, type) and issubclass(found, Exception):
            continue
        now = list(inspect.signature(found).parameters.values())
        required = {each.name for each in now if each.default is each.empty and "VAR" not in each.kind.name}
        assert required <= {name for name, was_required in parameters if was_required}, path
        assert {name for name, _ in parameters} <= {each.name for each in now}, path
        by_position = [each.name for each in now if each.kind <= each.POSITIONAL_OR_KEYWORD]
        kept = [name for name, _ in parameters if name in by_position]
        assert by_position[: len(kept)] == kept, path


def test_every_route_is_still_there(offered):
    assert set(offered["routes"]) <= {re.sub("<[^>]+>", "*", route[1:]) for _name, route in routes()}


def test_every_flag_is_still_taken(offered):
    for command, flag in map(str.split, offered["flags"]):
        parser = load_command_class("league", command).create_parser("upcard", command)
        assert flag in parser._option_string_actions, command
