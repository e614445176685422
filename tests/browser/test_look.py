"""A club gives itself a look, and the public sees it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_everyone import TOO_SMALL, WCAG
from tests.browser.test_long_names import SURNAMES, broken
from tests.hall import LAPTOP

pytestmark = pytest.mark.needs("chromium")

SMALL_PHONE, PROJECTOR = {"width": 360, "height": 640}, {"width": 1024, "height": 768}
THANKS = "With thanks to the Corner Bakery"
PLAYERS = [f"{first} {last}" for first in ("Al", "Bo", "Cy", "Di") for last in ("Lee", "Diaz", "Park", "Fox")]
PAIRS = [f"{first} {SURNAMES[0]} & {first} {SURNAMES[1]}" for first in ("Al", "Bo", "Cy", "Di")]
EVENTS = f"""
from games.rules import Final
from league.actors import UPCARD
from league.actions.play.finishing import finish
from league.actions.play.scoring import enter_final
from league.models import Club, Event
from tests.nights import begun, open_games, planned, play_round
club = Club.objects.get(slug="elm-street")
play_round(night := planned(club, {PLAYERS}), 1)
cup = begun(club, {PAIRS}, format_key="knockout", rounds=None)
while games := open_games(cup):
    enter_final(games[0], Final((10, 6)), by=UPCARD)
finish(cup, by=UPCARD)
Event.objects.filter(pk=night.pk).update(name="Friday night")
Event.objects.filter(pk=cup.pk).update(name="Harvest cup")
"""
WHOLE_ROWS_IN_VIEW = "rows => rows.filter(row => row.getBoundingClientRect().bottom <= innerHeight).length"


def open_settings(hall):
    hall.club()
    hall.go("Settings")
    return hall.laptop


def save(hall):
    hall.laptop.get_by_role("button", name="Save", exact=True).click()


def faults(page):
    page.wait_for_load_state()
    found = [
        (each["id"], each["nodes"][0]["html"])
        for each in Axe().run(page, options=WCAG).response["violations"]
    ]
    is_too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return found + page.evaluate(TOO_SMALL) + ["wider than the screen"] * is_too_wide


@pytest.fixture(scope="module", autouse=True)
def dressed(hall, tmp_path_factory):
    hall.site.python(EVENTS)
    Image.new("RGB", (1200, 1200), "orange").save(logo := tmp_path_factory.mktemp("logo") / "logo.jpg")
    laptop = open_settings(hall)
    laptop.get_by_label("Logo", exact=True).set_input_files(logo)
    laptop.get_by_label("Burgundy").check()
    laptop.get_by_label("A line for sponsors").fill(THANKS)
    save(hall)
    expect(laptop.get_by_text("The settings are saved.")).to_be_visible()


@pytest.mark.parametrize("links", [["Elm Street"], ["Friday night"], ["Friday night", "Projector"]])
def test_the_public_sees_the_logo_the_colour_and_the_sponsors(hall, links):
    page = hall.visit(*links, viewport=LAPTOP)
    expect(page.locator(".masthead")).to_have_css("background-color", "rgb(122, 31, 47)")
    expect(page.locator(".masthead img")).to_have_js_property("naturalWidth", 240)
    expect(page.get_by_text(THANKS)).to_be_visible()
    page.close()


@pytest.mark.parametrize("language", ["en", "es"])
def test_five_rows_of_the_standings_are_in_a_small_phones_first_screen(hall, language):
    phone = hall.visit("Friday night", viewport=SMALL_PHONE, locale=language)
    expect(phone.locator(".standings")).to_be_visible()
    phone.wait_for_load_state()
    assert phone.locator(".standings tbody tr").evaluate_all(WHOLE_ROWS_IN_VIEW) >= 5
    phone.close()


@pytest.mark.parametrize(("viewport", "links"), [(SMALL_PHONE, []), (PROJECTOR, ["Projector"])])
def test_a_podium_of_pairs_with_long_names_is_whole_in_the_first_screen(hall, viewport, links):
    page = hall.visit("Harvest cup", *links, viewport=viewport)
    podium = page.get_by_role("list", name="The winners")
    expect(podium).to_be_in_viewport(ratio=1)
    expect(podium.locator(".winner")).to_have_count(4)
    expect(podium.get_by_role("listitem").first).to_contain_text("Champion")
    assert [each for each in broken(page) if "spoken" not in each] == []
    page.close()


def test_the_scoring_page_loads_nothing_of_the_look(hall):
    hall.begin("Scored", PLAYERS[:4])
    phone = hall.open(hall.table_link())
    loaded = " ".join(phone.evaluate("performance.getEntries().map(each => each.name)"))
    assert "upcard.css" in loaded
    assert [each for each in ("public.css", "/colours/", "/logo-") if each in loaded] == []
    phone.close()


@pytest.mark.parametrize(("scheme", "colour"), [("light", "#ffee00"), ("dark", "#000080")])
def test_the_hardest_colour_for_a_scheme_still_meets_wcag(hall, scheme, colour):
    laptop = open_settings(hall)
    laptop.get_by_label("Another colour").check()
    laptop.get_by_label("Pick the colour").fill(colour)
    save(hall)
    expect(laptop.get_by_text("The settings are saved.")).to_be_visible()
    assert faults(laptop) == []
    for viewport, *links in (
        (SMALL_PHONE | {"width": 320}, "Friday night"),
        (SMALL_PHONE | {"width": 320}, "Harvest cup"),
        (SMALL_PHONE, "Elm Street"),
        (PROJECTOR, "Harvest cup", "Projector"),
    ):
        page = hall.visit(*links, viewport=viewport, color_scheme=scheme)
        assert faults(page) == [], links
        page.close()


def test_a_wrong_file_is_explained_and_the_logo_can_be_removed(hall):
    laptop = open_settings(hall)
    letter = {"name": "logo.doc", "mimeType": "application/msword", "buffer": b"Dear members"}
    laptop.get_by_label("Logo", exact=True).set_input_files(letter)
    save(hall)
    expect(laptop.get_by_text("Choose a PNG or JPEG picture")).to_be_visible()
    laptop.get_by_label("Remove the logo").check()
    save(hall)
    hall.go("The public page")
    expect(laptop.get_by_text(THANKS)).to_be_visible()
    expect(laptop.locator("img")).to_have_count(0)
