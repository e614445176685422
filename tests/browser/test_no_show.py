import pytest
from playwright.sync_api import expect

from tests.nights import NAMES

pytestmark = pytest.mark.needs("chromium")


def test_a_no_show_is_taken_out_and_the_sitter_out_takes_her_seat(hall):
    laptop = hall.laptop
    hall.begin("Club night", NAMES[:5])
    spare = laptop.locator(".out").inner_text().split()[-1]
    absent = next(name for name in NAMES if name != spare)
    hall.go("People")
    laptop.get_by_label(f"More for {absent}").click()
    hall.press(f"Take out {absent}")
    expect(laptop.get_by_role("radio", name=f"{spare}, who is sitting out")).to_be_checked()
    hall.press("Take them out")
    expect(laptop.get_by_text(f"{spare} takes the seat, and gets the result.")).to_be_visible()
    expect(laptop.locator(".table-card").first).to_contain_text(spare)
    expect(laptop.locator(".table-card").first).not_to_contain_text(absent)
