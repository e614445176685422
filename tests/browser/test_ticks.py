"""The list of a game's hands, where two phones kept score."""

import re

import pytest
from playwright.sync_api import expect

from tests.hall import expect_score, save, tap
from tests.nights import NAMES

pytestmark = pytest.mark.needs("chromium")


def test_the_total_follows_the_ticks_and_one_that_could_not_be_shown_is_asked_about(hall):
    hall.begin("Ticks", NAMES[:4])
    a, b = (hall.open(link) for link in [hall.table_link()] * 2)
    a.context.set_offline(True)
    tap(a, 1, "All five")
    save(b, 1, "All five")
    save(b, 2, "All five")
    a.context.set_offline(False)
    total, double = a.locator(".outcome"), a.get_by_label("Probably a double")
    expect(total).to_contain_text(re.compile(r"make: \D+ 2, \D+ 2"))
    double.check()
    expect(total).to_contain_text(re.compile(r"make: \D+ 4, \D+ 2"))
    a.route(re.compile("ticks=1"), lambda route: route.abort())
    double.uncheck()
    expect(total).to_have_text("You will see the new total before it is saved.")
    a.get_by_role("button", name="Count the ticked hands").click()
    expect(a.locator("main")).to_contain_text(re.compile(r"make: \D+ 2, \D+ 2"))
    a.get_by_role("button", name="Count them").click()
    expect_score(a, 2, 2)
