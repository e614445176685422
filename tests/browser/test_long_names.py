"""A long surname stays in one piece, and inside its box."""

import pytest
from playwright.sync_api import expect

from tests.hall import PHONE, save

pytestmark = pytest.mark.needs("chromium")

SURNAMES = ["Featherstonehaugh", "Wojciechowski", "Vandenberghe", "Papadimitriou"]
PLAYERS = [f"{first} {last}" for first in ("Al", "Bo", "Cy", "Di") for last in SURNAMES][:13]
ROUND_ROBIN = f"""
from league.models import Club, Event
from tests.nights import planned, play_round
pairs = {[" & ".join(PLAYERS[at : at + 2]) for at in (0, 2, 4)]}
club = Club.objects.get(slug="elm-street")
event = planned(club, pairs, format_key="round-robin", sit_out_points=5, sit_out="fixed")
play_round(event, 1)
Event.objects.filter(pk=event.pk).update(name="Pairs")
"""
BROKEN = """surnames => {
    const faults = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    let seen = 0;
    while (texts.nextNode()) {
        const text = texts.currentNode;
        for (const found of text.data.matchAll(new RegExp(surnames.join('|'), 'g'))) {
            const word = new Range();
            word.setStart(text, found.index);
            word.setEnd(text, found.index + found[0].length);
            const pieces = [...word.getClientRects()], holder = text.parentNode;
            if (!pieces.length || !holder.checkVisibility()) continue;
            seen++;
            const box = (holder.closest('li, label, td, .side, .button') || holder).getBoundingClientRect();
            if (pieces.length > 1 || pieces[0].right > box.right + 1) faults.push(holder.outerHTML);
        }
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.push('wider than the screen');
    return seen ? faults : ['no surname is shown'];
}"""


def broken(page):
    page.wait_for_load_state()
    return page.evaluate(BROKEN, SURNAMES)


def from_the_front_page(hall, event, viewport):
    page = hall.open("/", viewport)
    page.get_by_role("link", name=event, exact=True).click()
    return page


@pytest.fixture(scope="module")
def link(hall):
    hall.begin("Night", PLAYERS)
    return hall.table_link()


@pytest.fixture(scope="module")
def with_awards(hall):
    hall.site.python(ROUND_ROBIN)


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
def test_the_projector_keeps_surnames_whole(hall, link, size):
    page = from_the_front_page(hall, "Night", dict(zip(("width", "height"), size, strict=True)))
    page.get_by_role("link", name="Projector").click()
    expect(page.get_by_text("Sits out")).to_be_attached()
    assert broken(page) == []
    page.close()


def test_a_phones_buttons_keep_surnames_whole_when_the_page_updates_itself(hall, link):
    phone, other = hall.open(link), hall.open(link)
    assert broken(phone) == []
    save(other, 1, "Made it")
    expect(phone.get_by_role("heading", name="Hand 2")).to_be_visible()
    assert broken(phone) == []
    phone.close()
    other.close()


@pytest.mark.parametrize("tab", ["Standings", "Rounds", "Find my seat"])
def test_the_public_pages_keep_surnames_whole_on_a_phone(hall, link, tab):
    page = from_the_front_page(hall, "Night", PHONE)
    page.get_by_role("link", name=tab, exact=True).click()
    assert broken(page) == []
    page.close()


@pytest.mark.parametrize(("width", "media"), [(800, "screen"), (1280, "screen"), (700, "print")])
def test_standings_with_every_column_leave_room_for_surnames(hall, with_awards, width, media):
    page = from_the_front_page(hall, "Pairs", {"width": width, "height": 800})
    page.emulate_media(media=media)
    expect(page.get_by_role("columnheader", name="Awarded")).to_be_visible()
    assert broken(page) == []
    assert page.locator("table").bounding_box()["width"] <= width
    page.close()


def test_three_sides_keep_surnames_whole(hall):
    hall.begin("Threes", PLAYERS[:3], "Three-hand")
    phone = hall.open(hall.table_link())
    assert broken(phone) == []
    phone.close()
