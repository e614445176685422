"""The grid of paper scores, typed with eyes on the paper."""

import random

import pytest
from playwright.sync_api import expect

from tests.nights import NAMES
from tests.passes import quick_or_full

pytestmark = pytest.mark.needs("chromium")

# The longest pause outlasts the wait before a row is checked.
PAUSES = (0, 0, 0, 30, 150, 380, 700)
SLIPS = [("9", "9"), ("7", "1"), ("10", "x"), ("1o", "4")]


def open_grid(hall, name, *, loners=False):
    laptop = hall.laptop
    hall.fill_in(name, NAMES)
    hall.press("Create the event")
    if loners:
        hall.go("Hall")
        laptop.get_by_label("Count loners on paper").check()
        hall.press("Save the settings")
        hall.go("Tonight")
    hall.press("Start round 1")
    hall.go("Type in the paper scores")
    expect(laptop.locator(".number").first).to_be_focused()


def boxes(page):
    return page.locator(".paper-row").evaluate_all(
        "rows => rows.map(row => [...row.querySelectorAll('.number')].map(box => box.value))"
    )


@pytest.mark.parametrize("seed", range(quick_or_full(2, 4)))
def test_at_any_rhythm_good_rows_are_saved_at_their_own_tables_and_a_slip_is_held_back(hall, seed):
    lot, laptop, loners = random.Random(seed), hall.laptop, seed % 2
    open_grid(hall, f"Rhythm {seed}", loners=loners)
    papers = [lot.sample(["10", str(lot.randrange(4, 10))], 2) for _table in range(4)]
    slip = lot.randrange(3)
    papers[slip] = list(SLIPS[seed])
    for table, paper in enumerate(papers if loners else ()):
        paper += ["", "", "", ""] if table == slip else lot.sample(["1", "0", "0", ""], 4)
    for key in "".join(f"{number}\n" for paper in papers for number in paper):
        laptop.keyboard.type(key)
        laptop.wait_for_timeout(lot.choice(PAUSES))
    assert boxes(laptop) == papers
    expect(laptop.locator(".flagged th a")).to_have_text([f"Table {slip + 1}"])
    laptop.keyboard.press("Enter")

    expect(laptop.get_by_text("3 scores are saved")).to_be_visible()
    laptop.keyboard.type("6\n10\n")
    assert boxes(laptop) == papers
    hall.go("Tonight")
    hall.go("Type in the paper scores")
    expect(laptop.locator("[data-held] th a")).to_have_text([f"Table {slip + 1}"])
    assert boxes(laptop) == papers


def test_a_note_on_a_half_typed_score_takes_no_key_and_goes_when_the_score_is_whole(hall):
    laptop = hall.laptop
    open_grid(hall, "Half typed")
    laptop.keyboard.type("7\n1")
    expect(laptop.get_by_text("At 7–1 the game isn't over")).to_be_visible()
    laptop.keyboard.type("0\n10\n7x\n")
    expect(laptop.get_by_text("Enter a whole number")).to_be_visible()
    expect(laptop.get_by_text("At 7–1")).to_be_hidden()
    laptop.keyboard.type("6\n10\n\n\n\n")

    expect(laptop.get_by_text("2 scores are saved")).to_be_visible()
    laptop.locator(".number").nth(3).fill("7")
    hall.press("Save the scores")
    expect(laptop.get_by_text("3 of 4 tables finished")).to_be_visible()
    hall.go("Type in the paper scores")
    expect(laptop.locator(".number").first).to_be_focused()
    assert boxes(laptop) == [["7", "10"], ["10", "7"], ["6", "10"], ["", ""]]


def test_a_missed_enter_is_caught_at_once_saves_no_shifted_row_and_is_mended_in_one_press(hall):
    laptop = hall.laptop
    open_grid(hall, "Missed key")
    laptop.keyboard.type("10\n2\n410")
    expect(laptop.get_by_role("button", name="It was 4 and 10")).to_be_visible()
    laptop.keyboard.type("\n6\n10\n3\n10\n\n\n")

    expect(laptop.get_by_text("1 score is saved")).to_be_visible()
    assert boxes(laptop) == [["10", "2"], ["410", "6"], ["10", "3"], ["10", ""]]
    expect(laptop.locator(".paper-row .badge")).to_have_text(["Saved", *["Not saved"] * 3])
    hall.press("It was 4 and 10")
    hall.press("Save the scores")
    expect(laptop.get_by_text("all results are in")).to_be_visible()
    hall.go("Type in the paper scores")
    expect(laptop.locator(".number").first).to_be_focused()
    assert boxes(laptop) == [["10", "2"], ["4", "10"], ["6", "10"], ["3", "10"]]
