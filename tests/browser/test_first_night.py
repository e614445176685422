"""An empty site, on the organizer's own laptop and phone."""

import pytest
from playwright.sync_api import expect

from games.recipes import RECIPES
from tests.hall import PHONE, Hall
from tests.nights import NAMES
from tests.programs import Upcard

pytestmark = pytest.mark.needs("chromium")

WINDOW = {"width": 1366, "height": 657}
COUNT_PRESSES = """sessionStorage.presses ||= 0;
addEventListener("click", event => {
    if (event.target.closest("a, button, summary")) sessionStorage.presses++;
}, true)"""


class CountingHall(Hall):
    def open(self, address, **_options):
        page = super().open("about:blank", viewport=WINDOW)
        page.add_init_script(COUNT_PRESSES)
        page.goto(address)
        return page


def test_four_presses_seat_a_round_and_every_recipes_form_fits_the_window(hall, tmp_path):
    with Upcard(tmp_path).serving() as site:
        first = CountingHall(site, hall.browser)
        laptop = first.laptop
        first.go("Changing partners")
        form = laptop.url.partition("?")[0]
        laptop.get_by_label("Type or paste").fill("\n".join(NAMES[:8]))
        first.press("Create the event")
        first.press("Start round 1")
        expect(laptop.get_by_text("0 of 2 tables finished")).to_be_visible()
        assert laptop.evaluate("sessionStorage.presses") == "4"

        bottoms = {}
        for query in ("like=club-night", *(f"recipe={key}" for key in RECIPES)):
            laptop.goto(f"{form}?{query}")
            box = laptop.locator(".event-form").bounding_box()
            bottoms[query] = box["y"] + box["height"]
        assert {query: bottom for query, bottom in bottoms.items() if bottom > WINDOW["height"]} == {}
        laptop.context.close()


def test_a_long_name_keeps_the_score_cards_within_a_phones_width(hall):
    laptop, long_name = hall.laptop, "Wolfeschlegelsteinhausenbergerdorff"
    hall.fill_in("Long", [long_name, *NAMES[:3]], recipe="Seniors' afternoon")
    hall.press("Create the event")
    laptop.set_viewport_size(PHONE)
    expect(laptop.get_by_text("Cards in: 0 of 4")).to_be_visible()
    assert laptop.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    laptop.get_by_label("Name or number").fill(long_name)
    laptop.get_by_label("Total").fill("60")
    hall.press("Save the card")
    expect(laptop.get_by_text("Cards in: 1 of 4")).to_be_visible()
    assert laptop.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
