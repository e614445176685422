"""Files for tests to read, and forms for them to send back."""

import io
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from league.files.grids import read_grids
from league.files.kinds import RESULTS
from league.files.readings import Reading
from league.files.results import read_nights
from league.files.sheets import lay_out
from tests.nights import hidden_fields, words

UPLOAD = "/organize/clubs/elm-street/import/"


def read_night(content, rules, **options):
    [night] = read_nights(lay_out(read_grids(content, []), RESULTS), Reading(rules=rules, **options), [])
    return night


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, lines in sheets.items():
        sheet = book.create_sheet(title)
        for line in lines:
            sheet.append(line)
    book.save(file)
    return file.getvalue()


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select = {}, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and self.select and (self.select not in self.values or "selected" in given):
            self.values[self.select] = given["value"]
        elif tag == "input" and "name" in given and "disabled" not in given:
            tickable = given.get("type") in ("radio", "checkbox")
            if "checked" in given or not tickable:
                self.values[given["name"]] = given.get("value", "on" if tickable else "")

    def handle_endtag(self, tag):
        self.select = None if tag == "select" else self.select


def as_filled_in(page):
    """What a browser would send from the page, if nothing were changed."""
    fields = _Fields()
    fields.feed(page.text)
    return fields.values


class Importer:
    def __init__(self, browser, text):
        self.browser = browser
        self.address = browser.post(UPLOAD, {"file": SimpleUploadedFile("night.csv", text.encode())}).url
        self.page = browser.get(self.address)

    def send(self, **changes):
        self.page = self.browser.post(self.address, as_filled_in(self.page) | changes, follow=True)
        return words(self.page)

    def finish(self, **changes):
        return self.send(**{"import": "yes"} | changes)

    def undo(self):
        address = f"{self.address}undo/"
        self.browser.post(address, hidden_fields(self.browser.post(address)))
