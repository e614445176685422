import csv

import pytest
from playwright.sync_api import expect

from tests.hall import expect_score, save
from tests.nights import NAMES
from tests.programs import outside

pytestmark = pytest.mark.needs("chromium")


def test_nine_players_from_the_event_form_to_standings_that_change_by_themselves(hall):
    hall.create("Nine", NAMES[:9], "Four-hand", "4 points")
    public, phone = hall.open("/events/nine/"), hall.open(hall.table_link())
    expect(public.get_by_text("The standings appear here once play starts")).to_be_visible()
    expect(phone.get_by_text("Play hasn't started")).to_be_visible()
    hall.press("Start round 1")
    expect(phone.get_by_role("heading", name="Table 1 · Round 1")).to_be_visible()
    names = phone.locator(".callers .choice").all_inner_texts()[:4]

    save(phone, 1, "Made it")
    save(phone, 2, "All five")
    save(phone, "pass")
    save(phone, 3, "Went alone", "All five")
    expect_score(phone, 5, 2)
    save(phone, 1, "Euchred")
    phone.get_by_text("Undo", exact=True).filter(visible=True).click()
    phone.get_by_role("button", name="Yes, undo hand 5").click()
    expect(phone.get_by_text("Hand 5 is undone.")).to_be_visible()
    expect_score(phone, 5, 2)
    save(phone, 4, "Euchred")
    save(phone, 3, "Made it")

    expect(phone.get_by_text(f"Game over. Won by {names[0]} & {names[2]}.")).to_be_visible()
    expect(hall.laptop.get_by_text("1 of 2 tables finished")).to_be_visible()
    expect(public.locator(f"tr:has(.name > span:text-is('{names[0]}')) .deciding")).to_have_text("10")
    expect(public.locator(f"tr:has(.name > span:text-is('{names[1]}')) .deciding")).to_have_text("2")
    for page in (phone, public):
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_half_tapped_hand_survives_another_phones_hand_and_is_not_doubled(hall):
    hall.begin("Two phones", NAMES[:4], "Four-hand")
    first, second = hall.open(hall.table_link()), hall.open(hall.table_link())
    second.locator("[name=maker][value='1']").check()
    save(first, 1, "Made it")
    expect(second.get_by_text("Something changed while you were tapping")).to_be_visible()
    save(second, 1, "Made it")
    expect(second.get_by_text("It counts once")).to_be_visible()
    expect_score(second, 1, 0)


def test_a_two_hand_game_ends_at_31(hall):
    hall.begin("Two", NAMES[:2], "Two-hand")
    phone = hall.open(hall.table_link())
    for seat, tricks in ((1, "9"), (2, "5"), (2, "7"), (1, "8")):
        save(phone, seat, tricks)
    expect_score(phone, 34, 14)
    expect(phone.get_by_text("Game over")).to_be_visible()


def test_a_three_hand_game_ends_at_5_without_any_script(hall):
    hall.begin("Three", NAMES[:3], "Three-hand")
    phone = hall.open(hall.table_link(), java_script_enabled=False)
    for seat, outcome in ((1, "Made it"), (2, "All five"), (3, "Euchred")):
        save(phone, seat, outcome)
    expect_score(phone, 3, 5, 0)
    expect(phone.get_by_text("Game over")).to_be_visible()


def test_a_six_hand_game_ends_at_15(hall):
    hall.begin("Six", NAMES[:6], "Six-hand", "4 points", typed={"Points that end the game": 15})
    phone = hall.open(hall.table_link())
    for _ in range(3):
        save(phone, 6, "Went alone", "All five")
    save(phone, 5, "Made it")
    save(phone, 3, "Euchred")
    expect_score(phone, 1, 16)
    expect(phone.get_by_text("Game over")).to_be_visible()


@pytest.mark.outside
def test_the_world_final_through_the_full_form_ends_eight_ten(hall):
    hall.begin("Final", NAMES[:4], "Four-hand", "2 points", typed={"Points that end the game": 10})
    phone = hall.open(hall.table_link())
    phone.get_by_role("link", name="Full detail").click()
    phone.wait_for_url(lambda url: "as=full" in url)
    hands = list(csv.DictReader(outside("hands/world-final.csv").read_text().splitlines()))
    for hand in hands:
        for chosen in ("dealer", "upcard"):
            phone.select_option(f"[name={chosen}]", hand[chosen])
        for tapped in ("bid_round", "trump", "tricks"):
            phone.check(f"[name={tapped}][value='{hand[tapped]}']")
        save(phone, hand["maker"], *["Went alone"] * (hand["alone"] == "yes"))
    expect_score(phone, 8, 10)
    expect(phone.get_by_text("Game over")).to_be_visible()
    expect(phone.locator(".hands tbody tr")).to_have_count(13)
