"""Forty members come through the door and hand in cards, and one name in five is a slip. All are made up."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.needs("chromium")

FIRST = ("Kathy", "Margaret", "Frank", "Stan", "Robert", "Liesl", "José", "Dorothy")
LAST = ("Jones", "O'Brien", "Wisniewski", "Richter-Vandenberghe", "Núñez")
PEOPLE = [f"{first} {last}" for first in FIRST for last in LAST]
AT_THE_DOOR = {
    "Kathy Jones": "Kathey Jones",
    "Margaret O'Brien": "Peggy OBrien",
    "Frank Wisniewski": "Frank Vishnefsky",
    "Stan Núñez": "Stan Nunes",
    "Robert Jones": "Bob Jones",
    "Liesl Richter-Vandenberghe": "Leisl Richter",
    "José O'Brien": "Jose O'Brian",
    "Dorothy Núñez": "Dottie Nunez",
}
ON_CARDS = {
    "Kathy Wisniewski": "Cathy Wisniewski",
    "Margaret Jones": "Margret Jones",
    "Frank O'Brien": "Frnak O'Brien",
    "Stan Wisniewski": "Stan Vishnefsky",
    "Robert Núñez": "Rob Nuñes",
    "Liesl Jones": "Liesl Joness",
    "José Jones": "Pepe Jones",
    "Dorothy Richter-Vandenberghe": "Dorothy Vandenburg",
}


def answer(laptop, slips):
    for name, slip in slips.items():
        question = laptop.locator("form.who").filter(has_text=f"“{slip}”")
        question.get_by_role("button", name=f"Did you mean {name}?").click()
        expect(question).to_have_count(0)


def test_forty_people_with_one_slip_in_five_end_as_forty(hall):
    laptop = hall.laptop
    hall.club()
    hall.go("Players")
    laptop.get_by_label("Type or paste").fill("\n".join(PEOPLE))
    hall.press("Add")
    hall.fill_in("Seniors", [], recipe="Seniors' afternoon")
    laptop.get_by_label("Publish it").check()
    hall.press("Create the event")
    hall.go("People")
    for name in PEOPLE:
        expect(laptop.get_by_label("To check someone in")).to_be_focused()
        with laptop.expect_navigation():
            laptop.keyboard.insert_text(AT_THE_DOOR.get(name, name.lower()))
            laptop.keyboard.press("Enter")
    expect(laptop.locator("form.who")).to_have_count(8)
    answer(laptop, AT_THE_DOOR)

    hall.go("Tonight")
    for at, name in enumerate(PEOPLE):
        expect(laptop.get_by_label("Name or number")).to_be_focused()
        laptop.keyboard.insert_text(ON_CARDS.get(name) or AT_THE_DOOR.get(name, name))
        laptop.keyboard.press("Tab")
        laptop.keyboard.type(f"{90 - at}\n")
    expect(laptop.get_by_text("Cards in: 32 of 40")).to_be_visible()
    laptop.evaluate("localStorage.clear()")
    laptop.reload()
    answer(laptop, ON_CARDS)
    hall.press("Finish the event")
    expect(laptop.get_by_text("The event is finished")).to_be_visible()

    public = hall.visit("Seniors")
    assert public.locator("td.name > span:first-child").all_inner_texts() == PEOPLE
    assert public.locator("td.deciding").all_inner_texts() == [str(90 - at) for at in range(40)]
    hall.club()
    hall.go("Players")
    expect(laptop.get_by_role("heading", name="40 players")).to_be_visible()
