"""The poster, as it comes out of the printer."""

import io
import re
import unicodedata

import pytest
import segno
from PIL import Image
from pypdf import PdfReader

from tests.nights import NAMES

pytestmark = pytest.mark.needs("chromium")

QUIET_ZONE = 4
SENTENCE = "Bring a friend and a pie, and help us mend the parish hall's roof. "


def squeezed(text):
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


def open_poster(hall, typed):
    hall.club()
    for link in ("Harvest Euchre", "Before", "Invitation and poster"):
        hall.go(link)
    hall.laptop.get_by_label("Let people sign up").check()
    for label, text in typed.items():
        hall.laptop.get_by_label(label, exact=True).fill(text)
    hall.press("Save the invitation")
    hall.go("Print a poster")
    hall.laptop.wait_for_load_state()


@pytest.fixture(scope="module", autouse=True)
def event(hall):
    hall.create("Harvest Euchre", NAMES[:4])


@pytest.mark.parametrize(("sentences", "more"), [(0, 0), (4, 0), (13, 0), (4, 2), (29, 2)])
def test_a_poster_says_everything_on_one_sheet(hall, sentences, more):
    typed = {
        "Where": "St. Martín's Hall. " + more * SENTENCE,
        "How to pay": "Cash or cheque. " + more * SENTENCE,
        "Whom to ask, and how": "Pat, 555-0100. " + more * SENTENCE,
        "A few words about the event": sentences * SENTENCE,
    }
    open_poster(hall, typed | {"Play starts at": "19:30", "Price": "20", "At the door, if it differs": "25"})
    for paper in ("Letter", "A4"):
        [sheet] = PdfReader(io.BytesIO(hall.laptop.pdf(format=paper))).pages
        text = squeezed(sheet.extract_text())
        for said in (*typed.values(), "Harvest Euchre", "7:30 p.m.", "$20 ahead, or $25 at the door"):
            assert squeezed(said) in text
        assert "Printtheposter" not in text


def test_the_code_on_a_poster_holds_the_invitations_address(hall):
    open_poster(hall, {})
    link = hall.laptop.locator(".poster .address").inner_text()
    wanted = [[bool(dark) for dark in row] for row in segno.make_qr(link).matrix]
    drawn = Image.open(io.BytesIO(hall.laptop.locator(".poster figure img").screenshot())).convert("L")
    step = drawn.width / (len(wanted) + 2 * QUIET_ZONE)
    middles = [int((QUIET_ZONE + at + 0.5) * step) for at in range(len(wanted))]
    assert [[drawn.getpixel((x, y)) < 128 for x in middles] for y in middles] == wanted
    phone = hall.open(link)
    phone.get_by_role("link", name="Sign up", exact=True).click()
    assert phone.get_by_label("Phone or email").input_value() == ""
