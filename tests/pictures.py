"""Make the guide's pictures in both languages, and the README's, by playing made-up nights in a browser."""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from tests.hall import PHONE, Hall, save
from tests.programs import CHECKOUT, Upcard, find

SCREEN = {"width": 960, "height": 620}
PEOPLE = ["Ann Lee", "Bo Diaz", "Cy Moss", "Di Park", "Ed Cole", "Flo Kerr", "Gus Hale", "Hal Roy"]
PEOPLE += ["Ida Webb", "Jo Vance", "Kit Ross", "Lou Marsh"]
TEAMS = {"Swifts": "The Swan", "Rovers": "The Anchor", "Ringers": "The Bell", "Royals": "The Crown"}


def picture(hall, page, language, viewport):
    login = page.context.storage_state()
    copy = hall.open(page.url, viewport, locale=language, storage_state=login)
    taken = Image.open(io.BytesIO(copy.screenshot())).convert("RGB")
    copy.context.close()
    return taken


def keep(taken, path):
    path.parent.mkdir(exist_ok=True)
    taken.quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def take(hall, name, page=None):
    hall.laptop.wait_for_load_state()
    for language in ("en", "es"):
        taken = picture(hall, page or hall.laptop, language, PHONE if page else SCREEN)
        keep(taken, CHECKOUT / "guide" / language / f"{name}.png")


def changing_partners(hall):
    hall.laptop.get_by_role("link", name="Church party").wait_for()
    take(hall, "recipes")
    hall.begin("Tuesday night", PEOPLE, recipe="Changing partners")
    phones = [hall.open(hall.table_link(number)) for number in (1, 2, 3)]
    for phone, makers in zip(phones, ((1, 2, 1, 1, 3, 3), (2, 1, 4, 1, 2, 2, 4), (1, 2, 3)), strict=True):
        for maker in makers:
            save(phone, maker, "All five")
    take(hall, "tonight")
    phones[2].goto(hall.table_link(3))
    take(hall, "phone", phones[2])

    both, standings = Image.new("RGB", (1380, 740), "white"), hall.visit("Tuesday night")
    for page, viewport, left in ((standings, SCREEN | {"height": 700}, 18), (phones[2], PHONE, 1000)):
        both.paste(ImageOps.expand(picture(hall, page, "en", viewport), 1, "grey"), (left, 19))
    keep(both, CHECKOUT / "docs" / "screenshot.png")


def score_cards(hall):
    hall.fill_in("Thursday afternoon", PEOPLE[:8], recipe="Seniors' afternoon")
    hall.press("Create the event")
    for name, total in zip(PEOPLE, (61, 54, 70, 48, 66), strict=False):
        hall.laptop.get_by_label("Name or number").fill(name)
        hall.laptop.keyboard.press("Tab")
        hall.laptop.keyboard.type(f"{total}\n")
        expect(hall.laptop.get_by_role("row", name=name)).to_contain_text(str(total))
    take(hall, "cards")
    hall.press("Finish the event")
    hall.laptop.get_by_text("Finish the event now?").wait_for()
    hall.press("Finish the event")
    hall.go("After")
    take(hall, "after")


def league(hall):
    squads = [
        f"{team} @ {home}: " + ", ".join(f"{name.split()[0]} {team}" for name in PEOPLE[:6])
        for team, home in TEAMS.items()
    ]
    hall.fill_in("Winter league", squads, recipe="Pub league")
    hall.press("Create the event")
    hall.go("Go to the fixtures")
    hall.press("Draw the fixtures")
    hall.laptop.locator(".table-card").first.wait_for()
    take(hall, "fixtures")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Upcard(Path(folder)).serving() as site,
        sync_playwright() as playwright,
    ):
        opened = Hall(site, playwright.chromium.launch(executable_path=find("chromium")))
        for night in (changing_partners, score_cards, league):
            night(opened)
