"""The guide, and the switch for phones to which it leads."""

import re

import pytest
from babel.messages.pofile import read_po
from playwright.sync_api import expect

from league.runtime.catalogs import FOLDERS, catalog_path
from tests.programs import CHECKOUT
from tests.wifi_phone import as_a_phone, is_listening, laptops_address

pytestmark = pytest.mark.needs("chromium")


@pytest.mark.parametrize(
    ("language", "links", "part"),
    [
        ("en", ("Organize", "Help"), "When something goes wrong"),
        ("es", ("Organizar", "Ayuda"), "Si algo sale mal"),
    ],
)
def test_help_opens_with_all_its_pictures(hall, language, links, part):
    page = hall.visit(*links, part, locale=language, storage_state=hall.laptop.context.storage_state())
    expect(page.get_by_role("heading", name=part)).to_be_in_viewport()
    page.wait_for_load_state()
    widths = page.evaluate("[...document.images].map(each => each.naturalWidth)")
    assert len(widths) == len(list((CHECKOUT / "guide" / language).iterdir()))
    assert all(widths)


@pytest.mark.parametrize(("language", "wording"), [("en", "id"), ("es", "string")])
def test_every_button_that_the_guide_names_is_in_upcard(language, wording):
    labels = set()
    for folder in FOLDERS.values():
        with catalog_path(folder).open("rb") as catalog:
            labels |= {str(getattr(each, wording)).replace("%(number)s", "1") for each in read_po(catalog)}
    named = set(re.findall(r"\*\*([^*]+)\*\*", (CHECKOUT / "guide" / f"{language}.md").read_text("utf-8")))
    assert len(named) > 30
    assert named - {label.rstrip(":") for label in labels} == set()


def test_phones_are_let_in_and_shut_out_with_no_terminal(hall):
    laptop, port = hall.laptop, hall.site.port
    assert not is_listening(laptops_address(), port)
    hall.club()
    hall.go("Let phones in")
    hall.press("Let phones in")
    expect(laptop.get_by_text("Waiting for the first phone")).to_be_visible()
    expect(laptop.get_by_text(f"http://{laptops_address()}:{port}")).to_be_visible()
    expect(laptop.get_by_role("img", name="QR code")).to_be_visible()
    phone = as_a_phone(port)
    phone.request("GET", "/")
    assert phone.getresponse().status == 200
    phone.close()
    expect(laptop.get_by_text("A phone has reached Upcard")).to_be_visible()
    hall.press("Shut phones out")
    expect(laptop.get_by_text("Only this laptop can open Upcard")).to_be_visible()
    assert not is_listening(laptops_address(), port)
