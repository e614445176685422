"""A short season of a pub league, from the front page on. The teams and scores are made up."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.needs("chromium")

HOMES = {
    "Swan Ones": "The Swan",
    "Anchor": "The Anchor",
    "Bell": "The Bell",
    "Swan Twos": "The Swan",
    "Crown": "The Crown",
    "Drum": "The Drum",
}
FIRST_NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
# Played, won, drawn, lost, games for and against, points. The Bell beat the Swan Ones, who are level with it.
TABLES = [
    ["Anchor 2 1 0 1 11 7 2", "Bell 2 1 0 1 8 10 2", "Swan Ones 2 1 0 1 8 10 2"],
    ["Crown 2 1 0 1 10 8 2", "Swan Twos 2 2 0 0 14 4 1", "Drum 2 0 0 2 3 15 0"],
]


def open_match(hall, one, other, link):
    hall.go("Fixtures")
    card = hall.laptop.locator(".table-card")
    for team in (one, other):
        card = card.filter(has=hall.laptop.locator("p", has_text=team))
    card.last.get_by_role("link", name=link).click()


def only_the_score(hall, winner, loser, won, is_far_off=False):
    open_match(hall, winner, loser, "Match card")
    hall.laptop.get_by_text("Only the games won are known").click()
    for team, games in ((winner, won), (loser, 9 - won)):
        hall.laptop.get_by_label(team, exact=True).fill(str(games))
    hall.laptop.keyboard.press("Enter")
    if is_far_off:
        hall.press("Yes, save the card")
    expect(hall.laptop.locator(".lead")).to_have_text(f"Won by {winner}, {won}–{9 - won}.")


def captain(hall, team, opponents):
    """On a phone, at the link that the secretary sends, with the line-up typed."""
    hall.go("Fixtures")
    hall.go("Captains' links")
    link = hall.laptop.get_by_role("listitem").filter(has_text=team).get_by_role("link").inner_text()
    phone = hall.open(link)
    with phone.expect_navigation():
        phone.get_by_role("link", name=opponents).click()
    for box, name in zip(phone.locator("[name^=name_]").all(), FIRST_NAMES, strict=True):
        box.fill(f"{name} {team}")
    return phone


def tables(page):
    page.locator("table.league").last.wait_for()
    return [
        [
            " ".join([row.locator(".name a").inner_text(), *row.locator(".figure:visible").all_inner_texts()])
            for row in table.locator("tbody tr").all()
        ]
        for table in page.locator("table.league").all()
    ]


def test_two_sections_from_pasted_squads_to_the_play_off(hall):
    laptop = hall.laptop
    squads = [
        f"{team} @ {home}: " + ", ".join(f"{name} {team}" for name in FIRST_NAMES)
        for team, home in HOMES.items()
    ]
    hall.fill_in("Pub league", squads, "Once", recipe="Pub league")
    laptop.get_by_label("Publish it").check()
    hall.press("Create the event")
    laptop.get_by_label("Divisions").fill("2")
    hall.press("Save")
    expect(laptop.get_by_label("Swan Twos: division")).to_have_value("1")
    hall.go("Go to the fixtures")
    hall.press("Draw the fixtures")
    expect(laptop.locator(".table-card")).to_have_count(6)
    nights = [each.get_by_text("The Swan", exact=True).count() for each in laptop.locator("ul.tables").all()]
    assert sorted(nights) == [0, 1, 1]

    open_match(hall, "Anchor", "Bell", "new date")
    laptop.get_by_label("Date").fill("")
    hall.press("Save")
    expect(laptop.get_by_text("Postponed, with no new date yet")).to_be_visible()

    sender, other = captain(hall, "Swan Ones", "Anchor"), captain(hall, "Anchor", "Swan Ones")
    other.get_by_role("button", name="Save the card").click()
    expect(other.get_by_text("The card is saved.")).to_be_visible()
    for number, game in enumerate(sender.locator(".card-games fieldset").all()):
        game.get_by_label("Swan Ones").fill("21" if number < 5 else "12")
        game.get_by_label("Anchor").fill("17" if number < 5 else "21")
    sender.reload()
    expect(sender.get_by_text("isn't saved yet")).to_be_visible()
    sender.context.set_offline(True)
    sender.get_by_role("button", name="Save the card").click()
    expect(sender.get_by_text("Waiting on this device")).to_be_visible()
    sender.context.set_offline(False)
    expect(sender.locator(".lead")).to_have_text("Won by Swan Ones, 5–4.")
    hall.go("Fixtures")
    expect(laptop.get_by_text("Anchor has still to confirm it.")).to_be_visible()
    other.reload()
    expect(other.get_by_text("Cy Swan Ones & Di Swan Ones").first).to_be_visible()
    other.get_by_role("button", name="confirm it").click()
    expect(other.get_by_text("This card is settled.")).to_be_visible()

    for result in (
        ("Anchor", "Bell", 7),
        ("Bell", "Swan Ones", 6),
        ("Swan Twos", "Crown", 5),
        ("Crown", "Drum", 6),
    ):
        only_the_score(hall, *result)
    open_match(hall, "Swan Twos", "Drum", "Forfeit")
    laptop.get_by_text("A side didn't show").click()
    laptop.get_by_role("checkbox", name="Drum").check()
    hall.press("They forfeit")
    hall.go("People")
    laptop.get_by_label("More for Swan Twos").click()
    hall.go("Bonus or penalty")
    laptop.get_by_role("spinbutton").fill("3")
    laptop.locator("[name=reason]").fill("An unsigned player")
    hall.press("Save")
    expect(laptop.get_by_text("Swan Twos: -3 points")).to_be_visible()

    public = hall.visit("Pub league")
    assert tables(public) == TABLES
    assert public.evaluate("document.querySelector('table.league').getBoundingClientRect().right") <= 360
    public.get_by_role("link", name="Averages").click()
    expect(public.get_by_role("row", name="Ann Swan Ones & Bo Swan Ones")).to_be_visible()
    public.get_by_role("link", name="Results").click()
    expect(public.locator(".grid b")).to_have_count(6)

    hall.go("Fixtures")
    hall.go("Add play-offs")
    hall.press("Save the next stage")
    hall.go("Set up the play-offs")
    hall.press("Go on with these")
    hall.press("Draw the fixtures")
    laptop.get_by_role("link", name="Date and venue: Final").click()
    laptop.get_by_label("Where").fill("Town Hall")
    hall.press("Save")
    for result in (("Swan Twos", "Anchor", 5), ("Bell", "Crown", 8), ("Bell", "Swan Twos", 5)):
        only_the_score(hall, *result, is_far_off=True)
    expect(laptop.get_by_text("Town Hall").first).to_be_visible()
    hall.go("Fixtures")
    hall.press("Finish the event")
    expect(laptop.get_by_text("The event is finished")).to_be_visible()
    public = hall.visit("Pub league")
    expect(public.locator(".lead")).to_have_text(
        "Champion: Bell · Winner of Division A: Anchor · Winner of Division B: Crown"
    )
    assert tables(public) == TABLES


def save(phone, button="Save the card"):
    with phone.expect_navigation():
        phone.get_by_role("button", name=button).click()


def test_a_stand_in_a_forfeited_game_and_captains_who_differ(hall):
    squads = [f"{team}: " + ", ".join(f"{name} {team}" for name in FIRST_NAMES) for team in ("Oak", "Elm")]
    hall.fill_in("Short league", squads, "Once", recipe="Pub league")
    hall.press("Create the event")
    hall.press("Save")
    hall.press("Draw the fixtures")
    oak, elm = captain(hall, "Oak", "Elm"), captain(hall, "Elm", "Oak")
    games = oak.locator(".card-games fieldset")
    for number in range(8):
        games.nth(number).get_by_label("Oak").fill("21" if number < 4 else "12")
        games.nth(number).get_by_label("Elm").fill("17" if number < 4 else "21")
    oak.get_by_text("A game was forfeited").click()
    oak.get_by_label("How game 9 ended").select_option(index=2 + ("Elm v" not in oak.title()))
    save(oak)
    expect(oak.locator(".lead")).to_have_text("Won by Oak, 5–4.")

    oak.get_by_label("Pair 1, player 1").fill("Sam Stand-in")
    save(oak)
    oak.get_by_label("From which game?").select_option(index=2)
    save(oak)
    save(oak)
    expect(oak.get_by_text("Ann Oak played game 1.")).to_be_visible()

    elm.reload()
    first = elm.locator(".card-games fieldset").first
    first.get_by_label("Oak").fill("17")
    first.get_by_label("Elm").fill("21")
    save(elm)
    save(elm, "Send my version")
    oak.reload()
    expect(oak.locator(".dispute")).to_contain_text("Won by Elm, 5–4.")
    open_match(hall, "Oak", "Elm", "Match card")
    hall.press("The card of Elm is right")
    oak.reload()
    expect(oak.locator(".lead")).to_have_text("Won by Elm, 5–4.")
    expect(oak.get_by_text("This card is settled.")).to_be_visible()
