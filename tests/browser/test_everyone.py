"""Every page, for every reader."""

import json
import re
from itertools import islice
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.hall import LAPTOP, save

pytestmark = pytest.mark.needs("chromium")

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
TOO_SMALL = """() => [...document.querySelectorAll('a, button, select, textarea, summary, input')]
    .filter(each => each.checkVisibility())
    .filter(each => !(each.tagName === 'A' && getComputedStyle(each).display === 'inline'
        && each.parentNode.textContent.trim() !== each.textContent.trim()))
    .map(each => each.closest('label') || each)
    .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 48)
    .map(each => each.outerHTML.slice(0, 80))"""


FILL_IN = """
import json
from league.models import Club, Event
from tests import busy_club, routes
busy_club.fill(club := Club.objects.get(slug="elm-street"))
print(json.dumps([routes.pages_of(event) for event in club.events.order_by("id")]))
"""


@pytest.fixture(scope="module")
def pages(hall):
    """Each route that answers with a page, filled in for a night under way, and other states of some."""
    laptop = hall.laptop
    hall.site.run("simulate", "--format", "double-knockout", "--entries", 5, "--best-of", 3)
    hall.site.run("simulate", "--format", "swiss", "--entries", 7, "--rounds", 3)
    hall.create(
        "Night",
        [f"{name} Featherstonehaugh" for name in ("Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida")],
    )
    laptop.goto("/organize/clubs/elm-street/partnerships/")
    laptop.get_by_label("Type or paste").fill("Ann & Bo")
    hall.press("Add")
    laptop.goto("/organize/events/night/hall/")
    laptop.get_by_label("Minutes in a round").fill("25")
    hall.press("Save the settings")
    hall.go("Before")
    hall.go("Invitation and poster")
    laptop.get_by_label("Let people sign up").check()
    hall.press("Save the invitation")
    hall.go("Tonight")
    hall.press("Start round 1")
    phone = hall.open(hall.table_link())
    for _ in range(3):
        save(phone, 1, "Went alone", "All five")
    for button in ("We dispute", "Call the organizer"):
        with phone.expect_navigation():
            phone.get_by_role("button", name=button).click()
    laptop.goto("/organize/events/night/next-stage/")
    hall.press("Save the next stage")
    laptop.goto("/events/night/sign-up/")
    laptop.get_by_label("Your name").fill("Zoe")
    hall.press("Put me on the list")
    expect(laptop.get_by_text("You have a place")).to_be_visible()
    printed = hall.site.python(FILL_IN)
    found, by_event = [], json.loads(printed)
    for name in (name for name in by_event[0] if name != "language"):
        answers = ((each[name], laptop.request.get(each[name], max_redirects=0)) for each in by_event)
        found += islice(
            (address for address, got in answers if got.ok and "html" in got.headers["content-type"]), 1
        )
    laptop.goto("/organize/clubs/elm-street/import/")
    laptop.get_by_label("Or paste").fill("round,side_a,side_b,score_a,score_b\n1,Anne & Bo,Cy & Di,10,7")
    hall.press("Show me a preview")
    expect(laptop.get_by_text("One person, or two?")).to_be_visible()
    found += [urlsplit(laptop.url).path, "/events/club-night/race/", "/events/club-night/prizes/"]
    found += [f"{by_event[0]['table']}?as={depth}" for depth in ("full", "tally", "final")]
    found += [
        urlsplit(phone.url).path,
        "/events/swiss-rehearsal/",
        "/events/night/rulings/?ask=order&trump=H",
        "/nowhere/",
    ]
    found += [
        f"{prefix}/events/double-knockout-rehearsal/{tail}"
        for prefix, tail in (("", "bracket/"), ("/organize", ""))
    ]
    assert len(found) > 80
    return found


@pytest.mark.parametrize(
    ("width", "scheme", "language"), [(320, "light", "es"), (640, "dark", "en"), (1280, "light", "en")]
)
def test_every_page_meets_wcag_fits_its_screen_and_asks_nothing_of_another_host(
    hall, pages, width, scheme, language
):
    """A laptop at 200% zoom is 640 pixels wide."""
    login = hall.laptop.context.storage_state()
    page = hall.open(
        "/", LAPTOP | {"width": width}, color_scheme=scheme, locale=language, storage_state=login
    )
    hosts, faults = set(), {}
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    for address in pages:
        page.goto(address)
        assert page.get_attribute("html", "lang") == language
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        found = [
            (each["id"], each["nodes"][0]["html"][:80])
            for each in Axe().run(page, options=WCAG).response["violations"]
        ]
        found += page.evaluate(TOO_SMALL)[:3]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            found.append("wider than the screen")
        if found:
            faults[address] = found
    page.close()
    assert faults == {}
    assert hosts == {urlsplit(hall.site.address).netloc}


def test_the_scoring_page_weighs_under_60_kb(hall, pages):
    phone = hall.open(next(address for address in pages if address.startswith("/t/")))
    sizes = phone.evaluate(
        "performance.getEntries().filter(each => each.transferSize).map(each => each.transferSize)"
    )
    assert len(sizes) >= 5
    assert sum(sizes) < 60_000


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_each_table_sign_prints_on_one_page(hall, pages, paper):
    hall.laptop.goto("/organize/events/night/links/")
    assert len(re.findall(rb"/Type /Page\b", hall.laptop.pdf(format=paper))) == 2
