"""Bid Euchre, the Benny and a loner's bonus, from the front page on. The people and scores are made up."""

import pytest
from playwright.sync_api import expect

from tests.hall import expect_score
from tests.nights import NAMES

pytestmark = pytest.mark.needs("chromium")


def choose(hall, game):
    hall.laptop.get_by_text("Another kind of Euchre").click()
    with hall.laptop.expect_navigation():
        hall.press(game)


def begin(hall, rounds):
    """Gives a phone at table 1."""
    hall.laptop.get_by_label("Rounds", exact=True).fill(str(rounds))
    hall.laptop.get_by_label("Publish it").check()
    hall.press("Create the event")
    hall.press("Start round 1")
    code, phone = hall.table_code(), hall.visit("Type your table's code")
    phone.locator("[name=code]").fill(code)
    phone.keyboard.press("Enter")
    return phone


def hand(phone, **taps):
    for name, value in taps.items():
        phone.locator(f"[name={name}]" + ("" if value is True else f"[value='{value}']")).check()
    phone.get_by_role("button", name="Save the hand").click()


def stored(phone, count):
    expect(phone.locator(".hands tbody tr")).to_have_count(count)


def standings(hall, event):
    public = hall.visit(event)
    names = public.locator("td.name > span:first-child").all_inner_texts()
    return dict(zip(names, public.locator("td.deciding").all_inner_texts(), strict=True))


def test_a_loner_counts_five_for_its_maker_and_four_for_the_partner(hall):
    laptop = hall.laptop
    hall.fill_in("Eight hands", NAMES[:4], "2 points", "on deals")
    laptop.get_by_text("House rules").click()
    laptop.get_by_label("Extra for the loner").fill("1")
    laptop.get_by_label("Euchring a loner").fill("3")
    phone = begin(hall, 1)
    phone.locator(".callers").wait_for()
    names = phone.locator(".callers .choice").all_inner_texts()[:4]
    hand(phone, maker=1, alone=True, outcome="march")
    hand(phone, maker=3, alone=True, outcome="euchred")
    for _hand in range(6):
        hand(phone, maker=2, outcome="made")
    stored(phone, 8)
    expect_score(phone, 4, 9)
    assert standings(hall, "Eight hands") == dict(zip(names, "5949", strict=True))


def test_seven_rounds_of_bid_euchre_in_pairs_with_a_side_below_zero(hall):
    laptop, strength = hall.laptop, ["Ann & Bo", "Cy & Di", "Ed & Flo", "Gus & Hal"]
    hall.fill_in("Bid night", strength, recipe="Bid Euchre")
    expect(laptop.get_by_label("A call for one card scores")).to_have_value("18")
    expect(laptop.get_by_text("A euchre scores")).to_be_hidden()
    phone = begin(hall, 7)

    hand(phone, maker=1, bid=6, tricks=5)
    stored(phone, 1)
    expect_score(phone, -6, 3)
    phone.context.set_offline(True)
    hand(phone, maker=2, bid="call-2", tricks=8)
    hand(phone, maker=3, bid="moon", tricks=7)
    expect_score(phone, -30, 16)
    for _hand in range(5):
        hand(phone, maker=1, bid=4, tricks=4)
    expect_score(phone, -10, 36)
    expect(phone.get_by_text("That wins the game for").locator("visible=true")).to_have_count(1)
    phone.context.set_offline(False)
    stored(phone, 8)
    totals = dict.fromkeys(strength, 0)
    for name, points in zip(phone.locator(".scoreboard .names").all_inner_texts(), (-10, 36), strict=True):
        totals[" ".join(name.split())] += points

    # Every other game goes 40 to −6 for the stronger pair.
    for number in range(1, 8):
        if number > 1:
            hall.press(f"Start round {number}")
        hall.go("Type in the paper scores")
        for row in laptop.locator(".paper-row").all()[number == 1 :]:
            names = [
                next(each for each in strength if each[:2] in text)
                for text in row.locator(".side").all_inner_texts()
            ]
            for name, box in zip(names, row.locator(".side .number").all(), strict=True):
                points = 40 if name == min(names) else -6
                box.fill(str(points))
                totals[name] += points
        with laptop.expect_navigation():
            laptop.locator("#save-grid").click()
        hall.go("Tonight")
    hall.press("Finish the event")
    expect(laptop.get_by_text("The event is finished")).to_be_visible()
    assert standings(hall, "Bid night") == {
        name: str(points).replace("-", "−") for name, points in totals.items()
    }


def test_a_british_game_with_the_benny_turned_up(hall):
    hall.fill_in("Pub night", NAMES[:4])
    choose(hall, "British, with the Benny")
    phone = begin(hall, 1)
    expect(phone.get_by_text("Four-hand with the Benny · to 21 · 2 for a euchre")).to_be_visible()
    phone.get_by_role("link", name="Full detail").click()
    phone.get_by_label("Who dealt?").select_option("2")
    phone.get_by_label("Up-card").select_option(label="Benny")
    hand(phone, maker=1, trump="H", tricks=5)
    expect(phone.get_by_text("With the Benny turned up, the dealer names trump")).to_be_visible()
    hand(phone, maker=2)
    stored(phone, 1)
    expect_score(phone, 0, 2)
    expect(phone.locator(".hands")).to_contain_text("Benny up")


def test_a_game_that_upcard_does_not_know_is_kept_without_wifi(hall):
    laptop = hall.laptop
    hall.fill_in("Buck night", NAMES[:4])
    laptop.get_by_text("Another kind of Euchre").click()
    laptop.get_by_label("Which scores does Upcard take?").select_option(label="Any scores")
    expect(laptop.get_by_label("A game ends")).to_be_hidden()
    laptop.get_by_label("Your rules").fill("No trick loses five.")
    phone = begin(hall, 1)
    phone.locator("[name=points_1]").fill("-5")
    phone.context.set_offline(True)
    hand(phone)
    phone.locator("[name=points_2]").fill("-7")
    hand(phone, last=True)
    expect_score(phone, -5, -7)
    expect(phone.locator("[data-won-by='1']")).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.get_by_text("Game over. Won by")).to_be_visible()
    expect(hall.visit("Buck night", "Rules").get_by_text("No trick loses five.")).to_be_visible()
