"""Pages that keep themselves up to date, and when they leave the server alone."""

import pytest
from playwright.sync_api import expect

from tests.nights import NAMES

pytestmark = pytest.mark.needs("chromium")

# A browser without a screen hides no tab.
SHOW = """shown => {
    Object.defineProperty(document, 'hidden', {value: !shown, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""
# Each poll is counted, and ends at once, so that the page's clock can be run ahead.
COUNT = """() => {
    window.polls = 0;
    XMLHttpRequest.prototype.send = function () {
        window.polls++;
        ['abort', 'loadend'].forEach(name => this.dispatchEvent(new ProgressEvent(name)));
    };
}"""


def standings_of(hall, name, *, has_htmx=True):
    page = hall.visit()
    if not has_htmx:
        page.route("**/htmx*", lambda route: route.abort())
    page.clock.install()
    page.get_by_role("link", name=name).first.click()
    page.locator("#live").wait_for()
    page.wait_for_load_state()
    return page


def polls_in(page, seconds):
    page.evaluate(COUNT)
    page.clock.run_for(1000 * seconds)
    return page.evaluate("polls")


def finish(hall):
    hall.press("Stop after this round")
    hall.press("Finish the event early")
    hall.press("Finish")
    expect(hall.laptop.get_by_role("heading", name="The event is finished")).to_be_visible()


@pytest.mark.parametrize(("name", "has_htmx"), [("New phone", True), ("Old phone", False)])
def test_a_hidden_tab_asks_nothing_and_catches_up_when_shown(hall, name, has_htmx):
    hall.begin(name, NAMES[:4])
    page = standings_of(hall, name, has_htmx=has_htmx)
    page.evaluate(SHOW, False)
    asked = []
    page.on("request", lambda request: request.resource_type == "xhr" and asked.append(request.url))
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    asked.clear()
    page.clock.run_for(60_000)
    finish(hall)
    assert asked == []
    expect(page.locator("[data-slows-after]")).to_have_count(0)
    page.evaluate(SHOW, True)
    page.clock.run_for(10)
    expect(page.locator("[data-slows-after]")).to_have_count(1)


def test_a_finished_events_page_slows_to_a_poll_a_minute_but_its_projector_waits_for_the_winners(hall):
    hall.begin("Night", NAMES[:4])
    assert polls_in(standings_of(hall, "Night"), 600) > 150
    with hall.laptop.expect_popup() as opened:
        hall.go("Open the projector")
    finish(hall)
    page = standings_of(hall, "Night")
    assert polls_in(page, 300) < 20
    assert polls_in(page, 600) in (9, 10)
    projector = opened.value
    projector.clock.install()
    projector.reload()
    assert polls_in(projector, 600) > 250
