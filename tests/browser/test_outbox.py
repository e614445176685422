"""What an organizer types outlasts a lost connection, a closed tab and a lapsed log-in, in both engines."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.nights import NAMES
from tests.passes import quick_or_full
from tests.programs import wait_for

pytestmark = pytest.mark.needs("chromium")

PEOPLE = [f"{first} {last}" for last in ("Young", "Quist", "Vance") for first in NAMES][
    : quick_or_full(8, 40)
]
nights = count(1)


def log_in(device):
    device.open_tab(device.wifi.address)
    device.press("Organizer log-in")
    device.press("", "[name=username]")
    device.type("Pat\tleft bower 9\n")
    device.sees("Log out")


def close_it_all(device):
    device.forget_cookies()
    device.close_tab()
    device.wifi.loses = None


def test_cards_typed_without_a_server_are_sent_when_their_typist_next_logs_in(hall, phone):
    name = f"Seniors {next(nights)}"
    hall.fill_in(name, PEOPLE, recipe="Seniors' afternoon", typed={"Rounds": 9})
    hall.press("Create the event")
    log_in(phone)
    phone.press(name)
    phone.press("", "[name=who]")
    phone.wifi.loses = "everything"
    for at, each in enumerate(PEOPLE):
        phone.type(f"{each}\t{90 - at}\n")
        if at == 1:
            phone.forget_cookies()
            phone.wifi.loses, polls = None, phone.wifi.polls
            phone.sees("You were logged out")
            wait_for(lambda polls=polls: phone.wifi.polls > polls + 1)
    phone.sees(f"Waiting on this device, and sent by itself: {len(PEOPLE)}")
    close_it_all(phone)

    phone.wifi.posts.clear()
    phone.open_tab(phone.wifi.address)
    phone.reach("Organizer log-in")
    assert phone.texts("#outbox") == []
    assert [post for post in phone.wifi.posts if "who" in post] == []
    phone.close_tab()
    log_in(phone)
    expect(hall.laptop.get_by_text(f"Cards in: {len(PEOPLE)} of {len(PEOPLE)}")).to_be_visible()
    totals = hall.laptop.locator("tbody td b").all_inner_texts()
    assert sorted(map(int, totals), reverse=True) == [90 - at for at in range(len(PEOPLE))]
    phone.expect("#outbox", [])


def test_the_grid_keeps_what_was_saved_without_a_server_and_what_was_only_typed(hall, phone):
    name = f"Paper {next(nights)}"
    hall.begin(name, [f"Player {number:02}" for number in range(12)])
    log_in(phone)
    phone.press(name)
    phone.press("Type in the paper scores")
    phone.press("", ".number")
    phone.wifi.loses = "everything"
    phone.type("10\n4\n7\n1\n")
    phone.press("Save the scores")
    phone.sees("Upcard can't be reached just now")
    phone.press("", ".paper-row:last-child .number")
    phone.type("6")
    close_it_all(phone)

    log_in(phone)
    expect(hall.laptop.get_by_text("1 of 3 tables finished")).to_be_visible()
    phone.sees("Typed on this device, and not saved yet: 1")
    phone.press("Show them")
    phone.press("Paper scores", "#outbox a")
    phone.sees("What you typed here before isn't saved yet")
    phone.sees("At 7–1 the game isn't over")
    assert phone.look("[...document.querySelectorAll('.number')].map(box => box.value)") == [
        "10",
        "4",
        "7",
        "1",
        "6",
        "",
    ]


def test_a_save_keeps_what_another_tab_typed_and_finishing_waits_for_the_cards(hall):
    laptop = hall.laptop
    hall.fill_in("Two tabs", PEOPLE[:2], recipe="Seniors' afternoon", typed={"Rounds": 2})
    hall.press("Create the event")
    hall.go("Print")
    link = laptop.locator(".sign a").get_attribute("href")
    hall.go("Tonight")
    one = hall.open(link)
    one.get_by_role("link", name=PEOPLE[0]).click()
    one.get_by_label("Game 2", exact=True).wait_for()
    (other := one.context.new_page()).goto(one.url)
    other.get_by_label("Game 1", exact=True).fill("9")
    other.close()
    one.get_by_label("Game 2", exact=True).fill("7")
    one.get_by_role("button", name="Save my card").click()
    expect(one.get_by_text("isn't saved yet")).to_be_visible()
    one.get_by_role("button", name="Save my card").click()
    expect(laptop.get_by_role("row", name=PEOPLE[0])).to_contain_text("16")

    held = []
    laptop.route(
        "**/cards/", lambda route: held.append(route) if route.request.method == "POST" else route.continue_()
    )
    laptop.get_by_label("Name or number").fill(PEOPLE[1])
    laptop.get_by_label("Total").fill("12")
    laptop.keyboard.press("Enter")
    hall.press("Finish the event")
    expect(laptop.get_by_text("What you pressed follows")).to_be_visible()
    laptop.evaluate("live.replaceWith(live.cloneNode(true))")
    held[0].continue_()
    expect(laptop.get_by_text("The event is finished")).to_be_visible()
    laptop.unroute("**/cards/")
