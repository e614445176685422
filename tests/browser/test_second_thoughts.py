import pytest
from playwright.sync_api import expect

from tests.nights import NAMES

pytestmark = pytest.mark.needs("chromium")


def test_a_slow_double_click_on_undo_does_not_put_it_back_but_a_later_click_does(hall):
    laptop = hall.laptop
    hall.begin("Club night", NAMES[:4])
    hall.go("Log")
    newest = laptop.locator(".log li").first
    with laptop.expect_navigation():
        newest.get_by_role("button", name="Undo").click()
    newest.get_by_role("button", name="Put back").hover()
    laptop.evaluate("addEventListener('submit', () => sessionStorage.setItem('sent', 'yes'))")
    laptop.mouse.down(click_count=2)
    laptop.mouse.up(click_count=2)
    assert laptop.evaluate("sessionStorage.getItem('sent')") is None
    newest.get_by_role("button", name="Put back").click()
    expect(laptop.get_by_text("Put back: Started round 1")).to_be_visible()
    expect(newest).to_contain_text("Put back “Started round 1”")
