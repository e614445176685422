"""A club's sheet gains a week, a corrected score and a slip in a name."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.needs("chromium")

WEEKS_1_AND_2 = """Name,Week 1,Week 2
Liesl Richter-Vandenberghe,50,40
Frank Wisniewski,41,45
Dorothy Núñez,38,52
Stan Jones,47,33"""
GROWN = """Name,Week 1,Week 2,Week 3
Liesl Richter-Vandenberghe,50,44,30
Frank Vishnefsky,41,45,35
Dorothy Núñez,38,52,20
Stan Jones,47,33,25"""


def upload(hall, text):
    hall.club()
    hall.go("Import a spreadsheet")
    file = {"name": "winter.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}
    hall.laptop.get_by_label("A file").set_input_files(file)
    hall.press("Show me a preview")


def test_the_weekly_import_is_upload_look_import(hall):
    laptop = hall.laptop
    upload(hall, WEEKS_1_AND_2)
    laptop.get_by_label("The event's name").fill("Tuesday Night Euchre at the Hall")
    laptop.get_by_label("Season, if any").fill("Winter")
    laptop.get_by_label("Publish it").check()
    hall.press("Import")
    expect(laptop.get_by_text("The file is imported")).to_be_visible()

    upload(hall, GROWN)
    expect(laptop.locator("#nights .list > li")).to_contain_text(
        ["The same", "Liesl Richter-Vandenberghe has 40 here, and 44 in the file", "New"]
    )
    laptop.get_by_role("radio", name="The same").check()
    laptop.get_by_label("Take the file's scores").check()
    hall.press("Import")
    expect(laptop.get_by_text("These nights now have the file's scores")).to_be_visible()
    rows = hall.visit("Elm Street", "The whole season").locator("tbody tr")
    expect(rows).to_contain_text(["Liesl Richter-Vandenberghe", "Frank Wisniewski", "Dorothy", "Stan"])
    expect(rows).to_contain_text(["124", "121", "110", "105"])

    hall.press("Undo the import")
    expect(laptop.get_by_text("gets its earlier scores back")).to_be_visible()
    hall.press("Undo the import")
    expect(laptop.get_by_text("This import is undone")).to_be_visible()
    expect(hall.visit("Elm Street", "The whole season").locator("tbody tr")).to_contain_text(
        ["90", "90", "86", "80"]
    )
