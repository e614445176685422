import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.needs("chromium")


def new_event(hall):
    hall.fill_in("Club night", [])
    return hall.laptop


@pytest.mark.parametrize(
    ("field", "shown_by", "hidden_by"),
    [
        ("deals", "on deals", "on points"),
        ("groups", "Round robin", "Mixer"),
        ("rounds", "Mixer", "Knockout"),
    ],
)
def test_a_wrong_number_that_was_then_hidden_is_shown_with_its_mistake(hall, field, shown_by, hidden_by):
    laptop = new_event(hall)
    number = laptop.locator(f"[name={field}]")
    laptop.get_by_text("More settings").click()
    hall.choose(shown_by)
    number.fill("0")
    hall.choose(hidden_by)
    expect(number).to_be_hidden()
    hall.press("Create the event")
    expect(laptop.locator(f"[data-field={field}] .errors")).to_be_in_viewport()
    expect(number).to_have_value("0")


def test_saved_rules_are_filled_in_by_their_button_and_enter_still_creates_the_event(hall):
    laptop = new_event(hall)
    laptop.get_by_label("2 points").check()
    laptop.get_by_text("House rules").click()
    laptop.get_by_label("Keep these rules").fill("Fridays")
    hall.press("Create the event")
    expect(laptop.get_by_text("Nobody is entered yet")).to_be_visible()
    new_event(hall).get_by_label("4 points").check()
    laptop.get_by_label("Name", exact=True).fill("Spring social")
    hall.press("Fridays")
    expect(laptop.get_by_label("2 points")).to_be_checked()
    laptop.get_by_label("Name", exact=True).press("Enter")
    expect(laptop.get_by_role("heading", name="Spring social")).to_be_visible()
