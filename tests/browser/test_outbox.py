"""What an organizer types outlasts a lost connection, a closed tab and a lapsed log-in, in both engines."""

from itertools import count

import pytest
from playwright.sync_api import expect

from tests.nights import NAMES
from tests.passes import quick_or_full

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
    phone.sees(f"Waiting on this device, and sent by itself: {len(PEOPLE)}")
    close_it_all(phone)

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
