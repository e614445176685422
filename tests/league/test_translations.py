import gettext
import io
import re

import pytest

from league.runtime.catalogs import FOLDERS, catalog_path, current_catalog, untranslated
from tests.nights import begun, hidden_fields, words


@pytest.fixture(scope="module", params=FOLDERS)
def folder_and_catalog(request):
    return FOLDERS[request.param], current_catalog(FOLDERS[request.param])


def placeholders(text):
    return set(re.findall(r"\{[^{}]*\}|%\(\w+\)s", text))


def test_every_message_in_the_source_is_translated(folder_and_catalog):
    assert untranslated(folder_and_catalog[1]) == [], "run: python3 manage.py translations"


def test_the_compiled_catalog_is_current_and_keeps_every_placeholder(folder_and_catalog):
    folder, catalog = folder_and_catalog
    compiled = gettext.GNUTranslations(io.BytesIO(catalog_path(folder).with_suffix(".mo").read_bytes()))
    for message in (each for each in catalog if each.id):
        if message.pluralizable:
            english, spanish = message.id[1], message.string[1]
            found = (
                compiled.npgettext(message.context, *message.id, 2)
                if message.context
                else compiled.ngettext(*message.id, 2)
            )
        else:
            english, spanish = message.id, message.string
            found = (
                compiled.pgettext(message.context, english) if message.context else compiled.gettext(english)
            )
        assert (found, placeholders(spanish)) == (spanish, placeholders(english))


def test_the_browsers_language_reaches_pages_plurals_and_the_rules_own_refusals(client, club):
    address, spanish = (
        begun(club, 8).tables.first().get_absolute_url() + "?as=full",
        {"Accept-Language": "es-MX"},
    )
    taps = {"dealer": 1, "maker": 1, "upcard": "9H", "bid_round": 2, "trump": "H", "tricks": 3}
    page = words(client.post(address, hidden_fields(client.get(address)) | taps, headers=spanish))
    assert all(word in page.lower() for word in ("baza", "triunfo", "en solitario", "corazones"))
    assert "turned down" not in page
    assert "2 mesas" in words(client.get("/events/club-night/", headers=spanish))


@pytest.mark.parametrize(
    ("back", "reached"),
    [("/join/", "/join/"), ("https://elsewhere.example/", "/"), ("//elsewhere.example/", "/")],
)
def test_the_switch_overrides_the_browser_and_stays_on_this_site(client, db, back, reached):
    assert client.get("/language/es/", {"next": back}).url == reached
    assert '<html lang="es">' in client.get("/", headers={"Accept-Language": "en"}).text
