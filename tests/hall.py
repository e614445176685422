"""The laptop and phones of a browser test."""

import re

from playwright.sync_api import expect

PHONE, LAPTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}


class Hall:
    def __init__(self, site, browser):
        self.site, self.browser, self.script_errors = site, browser, []
        self.laptop = self.open(site.welcome, viewport=LAPTOP)
        self.laptop.get_by_label("Your club's name").fill("Elm Street")
        self.laptop.get_by_label("Your name").fill("Pat")
        self.laptop.get_by_label("Choose a password").fill("left bower 9")
        self.press("Create the organizer")

    def open(self, address, viewport=PHONE, **options):
        """A device of its own, with nobody logged in."""
        page = self.browser.new_context(viewport=viewport, base_url=self.site.address, **options).new_page()
        page.on("pageerror", lambda error: self.script_errors.append(error))
        page.goto(address)
        return page

    def visit(self, *links, **options):
        """A device of its own that follows these links from the front page."""
        page = self.open("/", **options)
        for link in links:
            page.get_by_role("link", name=link, exact=True).first.click()
        return page

    def club(self):
        """Take the laptop from the front page to its club."""
        self.laptop.goto("/")
        self.go("Organize")

    def press(self, button):
        self.laptop.get_by_role("button", name=button).click()

    def create(self, name, players, *choices, typed=()):
        """Create and publish an event, and wait for the worker to plan it."""
        laptop = self.laptop
        self.club()
        laptop.get_by_role("link", name=re.compile("^(New event|Create the first event)$")).click()
        laptop.get_by_label("Name", exact=True).fill(name)
        for choice in choices:
            laptop.get_by_role("radio", name=choice, exact=True).check()
        for label, value in dict(typed).items():
            laptop.get_by_label(label, exact=True).fill(str(value))
        laptop.get_by_label("Publish it").check()
        laptop.get_by_label("Type or paste").fill("\n".join(players))
        self.press("Create the event")
        expect(laptop.get_by_role("button", name="Start round 1")).to_be_visible()

    def go(self, link):
        self.laptop.get_by_role("link", name=link, exact=True).click()

    def begin(self, *args, **kwargs):
        self.create(*args, **kwargs)
        self.press("Start round 1")

    def table_link(self, number=1):
        """What the QR code on its sign holds."""
        self.go("Print")
        link = self.laptop.locator(".sign a").nth(number - 1).get_attribute("href")
        self.go("Tables")
        return link

    def table_code(self, number=1):
        self.go("Print")
        code = self.laptop.locator(".sign .code").nth(number - 1).inner_text()
        self.go("Tables")
        return code


def tap(phone, seat, *taps):
    phone.locator(f"[name=maker][value='{seat}']").check()
    for label in taps:
        phone.get_by_label(label, exact=True).check()
    phone.get_by_role("button", name="Save the hand").click()


def save(phone, seat, *taps):
    with phone.expect_navigation():
        tap(phone, seat, *taps)


def expect_score(phone, *scores):
    expect(phone.locator(".scoreboard .score")).to_have_text([str(points) for points in scores])
