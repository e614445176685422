"""Two nights from the poster to the paper's paragraph. The people, scores and sums are made up."""

import datetime

import pytest
from playwright.sync_api import expect

from tests.hall import LAPTOP, save

pytestmark = pytest.mark.needs("chromium")

NEXT_WEEK = datetime.date.today() + datetime.timedelta(weeks=1)
WOMEN = {"Ann": (80, 1), "Cy": (72, 2), "Di": (66, 5), "Flo": (41, 0)}
MEN = {"Bo": (77, 0), "Ed": (77, 1), "Gus": (60, 4), "Hal": (45, 2)}


def fill(page, typed):
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(str(text))


def send(hall, button, within=None):
    with hall.laptop.expect_navigation():
        (within or hall.laptop).get_by_role("button", name=button).first.click()


def person(hall, name):
    return hall.laptop.get_by_role("listitem").filter(has=hall.laptop.get_by_text(name, exact=True))


def add_line(hall, kind, amount, reason=""):
    hall.laptop.get_by_label("What it is").select_option(label=kind)
    fill(hall.laptop, {"Amount": amount, "From whom, or for what": reason})
    send(hall, "Add it to the sheet")


def paragraph(hall):
    hall.go("After")
    hall.go("Share")
    return hall.laptop.get_by_label("A paragraph for the local paper").input_value()


def printed_sheet(hall):
    hall.go("Print the treasurer's sheet")
    expect(hall.laptop.get_by_role("button", name="Add it to the sheet")).to_be_hidden()
    return [" ".join(row.split()) for row in hall.laptop.locator(".accounts tr").all_inner_texts()]


def test_a_parish_party_with_prizes_for_women_and_for_men(hall):
    laptop, cards = hall.laptop, WOMEN | MEN
    hall.fill_in(
        "Parish party", cards, "Just add up the cards", recipe="Church party", typed={"Date": NEXT_WEEK}
    )
    hall.press("Create the event")
    hall.go("Write the invitation")
    fill(laptop, {"Play starts at": "19:30", "Where": "the parish hall", "Price": 10})
    send(hall, "Save and publish")
    hall.go("Print a poster")
    expect(laptop.locator(".poster")).to_contain_text("7:30 p.m.")

    hall.go("Before")
    hall.go("Prizes")
    for number, (prize, worth) in enumerate(
        {"First place": 12, "Second place": 10, "Most loners": 10, "Last place": 5}.items(), 1
    ):
        laptop.get_by_label(f"Prize {number}", exact=True).select_option(label=prize)
        fill(laptop, {f"Worth of prize {number}": worth})
    fill(laptop, {"Categories": "Women, Men"})
    laptop.get_by_text("Ties, rounding and limits").click()
    hall.choose("Equal scores split the prize")
    send(hall, "Save the prizes")
    hall.go("Who is in which category")
    for name in WOMEN:
        laptop.get_by_label(name, exact=True).check()
    send(hall, "Ticked: Women")
    send(hall, "Everyone with no category: Men")
    hall.go("Before")
    hall.go("Draws")
    fill(laptop, {"Door prizes, one on each line": "Apple pie"})
    send(hall, "Add the door prizes")
    send(hall, "Add a 50/50 draw")

    hall.go("People")
    for name in cards:
        send(hall, "Take $10", person(hall, name))
    hall.go("Tonight")
    for name, (total, loners) in cards.items():
        expect(laptop.get_by_label("Name or number")).to_be_focused()
        fill(laptop, {"Name or number": name, "Total": total, "Loners": loners})
        laptop.keyboard.press("Enter")
        expect(laptop.get_by_role("row", name=name).first).to_contain_text(str(total))
    projector = hall.visit("Parish party", "Projector", viewport=LAPTOP)
    hall.go("Draws")
    send(hall, "Draw it: Door prize")
    pie = laptop.get_by_role("listitem").filter(has_text="Apple pie").locator("b").inner_text()
    assert pie in cards
    expect(projector.locator(".ceremony")).to_contain_text(pie)
    hall.go("Money and winner")
    fill(laptop, {"Ticket money": 60, "Or a winner who isn't playing": "Mae West"})
    send(hall, "Save the 50/50")
    hall.go("Tonight")
    send(hall, "Finish the event")

    hall.go("Reveal the winners")
    send(hall, "Begin on the projector")
    for _prize in range(7):
        send(hall, "Reveal:")
    expect(laptop.get_by_text("That was the last prize.")).to_be_visible()
    expect(projector.locator(".ceremony")).to_contain_text("First")
    send(hall, "End, and show the standings")

    hall.go("After")
    hall.go("Treasurer's sheet")
    add_line(hall, "Cost", "12.50", "Lunch")
    add_line(hall, "Counted at the end", "23.50")
    # In: 8 × $10, and $60 of tickets. Out: $37 of prizes twice, half the tickets, and lunch.
    assert {"Total in $140.00", "Total out $116.50", "Balance $23.50"} <= set(printed_sheet(hall))
    expect(laptop.get_by_text("agrees with the sheet, to the cent")).to_be_visible()
    said = paragraph(hall)
    for words in (
        "at the parish hall, with 8 players.",
        "Ann (80 points, $12)",
        "Cy (72 points, $10)",
        "Di (5 loners, $10)",
        "Flo (41 points, $5)",
        "(77 points, $11 each)",
        "Gus (4 loners, $10)",
        "Hal (45 points, $5)",
        f"Apple pie: {pie}",
        "$30: Mae West",
        "We raised $23.50.",
    ):
        assert words in said


def test_a_fundraiser_with_two_prices_fines_and_teams(hall):
    laptop = hall.laptop
    typed = {"Date": NEXT_WEEK, "Rounds": 1}
    hall.fill_in("Walk for hope", [], "2 points", recipe="Changing partners", typed=typed)
    hall.press("Create the event")
    hall.go("Write the invitation")
    laptop.get_by_label("Let people sign up").check()
    laptop.get_by_label("Ask each for the name of their team").check()
    fill(laptop, {"Price": 20, "At the door, if it differs": 25, "How to pay": "Cash to Pat", "Places": 80})
    send(hall, "Save and publish")
    hall.go("Print a poster")
    expect(laptop.locator(".poster")).to_contain_text("$20 ahead, or $25 at the door")
    link = laptop.locator(".poster .address").inner_text()
    hall.go("Before")
    hall.go("Money")
    fill(laptop, {"Fine for being euchred, or a renege": "25¢", "We raise money for": "the hospice"})
    hall.choose("Only the maker")
    send(hall, "Save the prices")

    teams = {"Ivy": "Striders", "Jo": "Striders", "Kit": "Ramblers", "Lou": "Ramblers"}
    for name, team in teams.items():
        phone = hall.open(link)
        phone.get_by_role("link", name="Sign up", exact=True).click()
        fill(phone, {"Your name": name, "Your team, if you have one": team, "Phone or email": "555-0100"})
        phone.get_by_role("button", name="Put me on the list").click()
        expect(phone.get_by_text("Cash to Pat")).to_be_visible()
        phone.context.close()
    hall.go("People")
    for name in teams:
        send(hall, f"Check in {name}", person(hall, name))
        send(hall, "$25 at the door" if name == "Lou" else "$20 ahead", person(hall, name))
    hall.go("Tonight")
    send(hall, "Start round 1")
    phone = hall.open(hall.table_link())
    seat = phone.locator(".callers .choice").all_inner_texts().index("Ivy") + 1
    for _hand in range(5):
        save(phone, seat, "Euchred")
    send(hall, "Finish the event")

    hall.go("Treasurer's sheet")
    # In: 3 × $20, $25, and Ivy's five fines. The Striders brought $41.25 of it.
    assert {
        "Fees paid ahead: 3 × $20.00 $60.00",
        "Fees paid at the door: 1 × $25.00 $25.00",
        "Fines, as recorded: 5 × $0.25 $1.25",
        "Balance $86.25",
        "Ramblers $45.00 $45.00",
        "Striders $41.25 $41.25",
    } <= set(printed_sheet(hall))
    said = paragraph(hall)
    assert said.endswith("We raised $86.25 for the hospice. By team: Ramblers $45 and Striders $41.25.")
    assert "555" not in said
