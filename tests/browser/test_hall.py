import re

import pytest
from playwright.sync_api import expect

from tests.hall import LAPTOP, expect_score, tap
from tests.nights import NAMES

pytestmark = pytest.mark.needs("chromium")


def at_the_table(phone):
    return phone.locator(".callers .choice").all_inner_texts()[:4]


def waiting(phone):
    return phone.locator("#queue li")


def test_a_night_with_a_latecomer_a_paper_table_a_lost_connection_and_a_dispute(hall):
    laptop, points = hall.laptop, dict.fromkeys(NAMES[:12], 0)

    def credit(names, *scores):
        for seat, name in enumerate(names):
            points[name] += scores[seat % 2]

    hall.create("Hall", NAMES[:11], "Nothing", typed={"Rounds": 2})
    hall.go("Hall")
    laptop.get_by_label("Minutes in a round").fill("25")
    laptop.get_by_label("Start the next round by itself").fill("5")
    laptop.get_by_label("must confirm").check()
    hall.press("Save the settings")
    projector = hall.visit("Hall", "Projector", viewport=LAPTOP)
    hall.press("Start round 1")
    expect(projector.get_by_text("Round 1: find your table")).to_be_visible()
    expect(projector.get_by_role("timer")).to_have_text(re.compile(r"2[45]:\d\d"))

    hall.go("People")
    expect(laptop.get_by_label("Type a few letters")).to_be_focused()
    laptop.keyboard.type("Lou")
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_text("Next round: 3 tables, nobody sits out.")).to_be_visible()
    hall.go("Tonight")
    hall.press("Accept the new seating")
    lou = hall.visit("Hall", "Find my seat")
    lou.get_by_role("link", name="Lou").click()
    expect(lou.get_by_text("Next: round 2")).to_be_visible()

    first, second = hall.open(hall.table_link(1)), hall.open(hall.table_link(2))
    credit(at_the_table(first), 12, 1)
    first.context.set_offline(True)
    for seat, taps in (
        (1, ["Went alone", "All five"]),
        (2, ["Made it"]),
        (2, ["Euchred"]),
        (3, ["Went alone", "All five"]),
    ):
        tap(first, seat, *taps)
    expect(waiting(first)).to_have_count(4)
    first.context.set_offline(False)
    expect_score(first, 12, 1)
    first.get_by_role("button", name="Yes, we confirm it").click()
    expect(projector.get_by_text("Tables still playing: 2")).to_be_visible()

    credit(at_the_table(second), 7, 10)
    second.get_by_role("link", name="Final score").click()
    second.wait_for_url(lambda url: "as=final" in url)
    for box, score in zip(second.locator(".final input").all(), ("10", "7"), strict=True):
        box.fill(score)
    second.get_by_role("button", name="Save the final score").click()
    second.get_by_role("button", name="We dispute this result").click()
    expect(laptop.get_by_text("Round 1, table 2 is disputed")).to_be_visible()
    hall.go("Look at the game")
    for box, score in zip(laptop.locator(".final input").all(), ("7", "10"), strict=True):
        box.fill(score)
    hall.press("Save the final score")

    expect(laptop.get_by_text("Next round in")).to_be_visible()
    expect(projector.get_by_text("Round 2: find your table")).to_be_visible()
    expect(lou.get_by_text("Now: round 2")).to_be_visible()
    hall.go("Type in the paper scores")
    laptop.locator(".paper-row").first.wait_for()
    for row, scores in zip(laptop.locator(".paper-row").all(), ((10, 3), (8, 11), (13, 9)), strict=True):
        sides = [
            " ".join(label.split()).split(" & ")
            for label in row.locator(".side label > span:first-child").all_inner_texts()
        ]
        credit([sides[0][0], sides[1][0], sides[0][1], sides[1][1]], *scores)
    laptop.keyboard.type("10\n3\n8\n11\n14\n9")
    expect(laptop.get_by_text("No game can reach 14–9")).to_be_visible()
    laptop.keyboard.press("Shift+Tab")
    laptop.keyboard.type("13")
    expect(laptop.get_by_text("No game can reach")).to_be_hidden()
    laptop.keyboard.type("\n\n\n")
    hall.press("Finish the event")

    expect(projector.get_by_text("Finished after 2 rounds")).to_be_visible()
    shown = [
        (card.get_attribute("value"), name, card.locator(".result").inner_text().split()[0])
        for card in projector.locator(".podium li").all()
        for name in card.locator(".winner").all_inner_texts()
    ]
    shown += [row.split("\n") for row in projector.locator(".places li").all_inner_texts()]
    assert {name: int(figure) for _, name, figure in shown} == points
    assert [int(figure) for *_, figure in shown] == sorted(points.values(), reverse=True)


def test_a_waiting_hand_goes_to_its_own_game_though_the_round_has_moved_on(hall):
    hall.begin("Moved on", NAMES[:4])
    phone = hall.open(hall.table_link())
    phone.context.set_offline(True)
    tap(phone, 2, "Made it")
    hall.press("Start round 2 early")
    hall.press("Start round 2")
    expect(hall.laptop.get_by_text("Round 2 of 6")).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.get_by_text("The hand of round 1 is saved")).to_be_visible()
    expect(hall.laptop.locator(".table-card .state")).to_have_text(["No score yet", "1 hand in"])


def test_the_projector_pages_through_a_long_list_and_recovers_from_a_lost_connection(hall):
    hall.create("Big", [f"Player {number:02}" for number in range(60)])
    projector = hall.visit("Big", "Projector", viewport=LAPTOP)
    expect(projector.get_by_text("Player 59")).not_to_be_in_viewport()
    expect(projector.get_by_text("Player 59")).to_be_in_viewport()
    projector.context.set_offline(True)
    expect(projector.get_by_text("No connection")).to_be_visible()
    hall.press("Start round 1")
    projector.context.set_offline(False)
    expect(projector.get_by_text("15 tables still playing")).to_be_visible()
    expect(projector.get_by_text("No connection")).to_be_hidden()


def test_a_hand_that_the_server_cannot_write_stays_on_the_phone_and_is_recorded_afterwards(hall):
    hall.begin("Full", NAMES[:4])
    phone = hall.open(hall.table_link())
    with hall.site.disk_full():
        tap(phone, 1, "Made it")
        expect(phone.get_by_text("Upcard can't save just now")).to_be_visible()
    expect_score(phone, 1, 0)
