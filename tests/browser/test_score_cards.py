"""A hall of 65 seats itself for nine games of eight hands. The people and scores are made up."""

import pytest
from playwright.sync_api import expect

from tests.nights import NAMES

pytestmark = pytest.mark.needs("chromium")

PEOPLE = [f"{first} {last}" for last in ("Young", "Quist", "Vance", "Webb") for first in NAMES]


def test_65_cards_are_added_up_from_the_keyboard_and_from_a_phone_that_loses_its_wifi(hall):
    laptop = hall.laptop
    hall.fill_in("Seniors", PEOPLE, recipe="Seniors' afternoon", typed={"Rounds": 9})
    laptop.get_by_label("Publish it").check()
    hall.press("Create the event")
    hall.go("Print")
    code = laptop.locator(".sign .code").inner_text()
    hall.go("Tonight")

    phone = hall.visit("Type your table's code")
    phone.locator("[name=code]").fill(code)
    phone.keyboard.press("Enter")
    phone.get_by_role("link", name="Ann Young").click()
    phone.get_by_label("Game 1", exact=True).fill("9")
    with phone.expect_navigation():
        phone.get_by_role("button", name="Save my card").click()
    expect(phone.get_by_text("Your card is saved.")).to_be_visible()
    phone.context.set_offline(True)
    for number, score in enumerate((7, 11, 5, 12, 8, 14, 16, 13), 2):
        phone.get_by_label(f"Game {number}", exact=True).fill(str(score))
        phone.get_by_role("button", name="Save my card").click()
    expect(phone.get_by_text("Waiting on this device")).to_be_visible()
    phone.context.set_offline(False)
    expect(laptop.get_by_role("row", name="Ann Young")).to_contain_text("95")

    def type_card(who, total):
        expect(laptop.get_by_label("Name or number")).to_be_focused()
        laptop.keyboard.type(str(who))
        laptop.keyboard.press("Tab")
        laptop.keyboard.type(f"{total}\n")

    # Card 2 has 90, and each later card one less.
    for number in range(64, 2, -1):
        letters = " ".join(word[:2] for word in PEOPLE[number - 1].split())
        type_card(number if number % 2 else letters, 92 - number)
    expect(laptop.get_by_text("Missing: Bo Young (2)")).to_be_visible()
    # “You” fits several people. That card is held back, and takes nothing from the next.
    type_card("you", 9)
    type_card("Zelda Newcomer", 93)
    expect(laptop.get_by_text("Zelda Newcomer has joined, with 93.")).to_be_visible()
    expect(laptop.get_by_text("Whose card is it? “you”: 9")).to_be_visible()
    hall.press("Bo Young")
    laptop.get_by_role("link", name="Bo Young").click()
    laptop.get_by_label("Total").fill("90")
    hall.press("Save the card")
    expect(laptop.get_by_text("Cards in: 65 of 65")).to_be_visible()
    hall.press("Finish the event")
    expect(laptop.get_by_text("The event is finished")).to_be_visible()

    public = hall.visit("Seniors")
    assert public.locator("td.name > span:first-child").all_inner_texts() == [
        PEOPLE[0],
        "Zelda Newcomer",
        *PEOPLE[1:],
    ]
    assert public.locator("td.deciding").all_inner_texts() == list(map(str, [95, 93, *range(90, 27, -1)]))
