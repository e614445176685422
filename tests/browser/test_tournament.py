import pytest
from playwright.sync_api import expect

from tests.hall import save
from tests.nights import pairs

pytestmark = pytest.mark.needs("chromium")


def favourites_win(laptop):
    """Type in, as from paper, every game that is on and every game that follows from those."""
    while (waiting := laptop.get_by_role("link", name="Enter the score")).count():
        waiting.first.click()
        laptop.get_by_role("heading", name="Final score").wait_for()
        for rank, name in enumerate(sorted(laptop.locator(".field.final label").all_inner_texts())):
            laptop.get_by_role("spinbutton", name=name, exact=True).fill("6" if rank else "10")
        with laptop.expect_navigation():
            laptop.get_by_role("button", name="Save the final score").click()


def test_seven_partnerships_play_a_round_robin_and_then_a_double_knockout(hall):
    laptop = hall.laptop
    hall.create("Cup", pairs(7), "Round robin")
    laptop.get_by_role("link", name="Add a knockout").click()
    hall.choose("Double knockout")
    hall.press("Save the next stage")
    expect(laptop.get_by_text("It needs 14 rounds, 3 tables and roughly")).to_be_visible()
    for number in range(1, 8):
        hall.press(f"Start round {number}")
        expect(laptop.get_by_text(f"Round {number} of 7: 0 of 3")).to_be_visible()
        favourites_win(laptop)

    laptop.get_by_role("link", name="Set up the double knockout").click()
    expect(laptop.locator("main ol li")).to_have_text(pairs(7))
    hall.press("Go on with these")
    hall.press("Start the double knockout")
    public, phone = hall.open("/events/cup/bracket/"), hall.open(hall.table_link(1))
    expect(phone.get_by_role("heading", name="Table 1 · Winners' round 1")).to_be_visible()
    for _ in range(3):
        save(phone, 1, "Went alone", "All five")
    expect(phone.get_by_text("Won by A4 & B4")).to_be_visible()
    laptop.reload()
    favourites_win(laptop)
    hall.press("Finish the event")

    expect(public.locator(".tie .won")).to_have_count(12)
    assert public.evaluate("document.documentElement.scrollWidth") == 360
    public.get_by_role("link", name="Standings").click()
    expect(public.get_by_text("Champion: A1 & B1")).to_be_visible()
    expect(public.locator("td.name > span:first-child")).to_have_text(pairs(7))
    expect(public.locator("td.rank")).to_have_text(["1", "2", "3", "4", "5=", "5=", "7"])
