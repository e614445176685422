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
        page.context.set_default_timeout(90_000)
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

    def fill_in(self, name, players, *choices, recipe="The rule book's game", typed=()):
        """A new event's form, left open for whatever else the test sets."""
        laptop = self.laptop
        self.club()
        laptop.get_by_role("link", name=re.compile("^(New event|Create the first event)$")).click()
        self.go(recipe)
        laptop.get_by_label("Name", exact=True).fill(name)
        self.choose(*choices)
        for label, value in dict(typed).items():
            laptop.get_by_label(label, exact=True).fill(str(value))
        laptop.get_by_label("Type or paste").fill("\n".join(players))

    def choose(self, *choices):
        """Each by its words, in a list or among radio buttons."""
        for choice in choices:
            option = self.laptop.locator("option").filter(has_text=re.compile(f"^{re.escape(choice)}$"))
            self.laptop.locator("main form").first.wait_for()
            lists = self.laptop.locator("select:visible").filter(has=option)
            if lists.count():
                lists.first.select_option(label=choice)
            else:
                self.laptop.get_by_role("radio", name=choice, exact=True).check()

    def create(self, *args, **kwargs):
        """Create and publish an event, and wait for the worker to plan it."""
        self.fill_in(*args, **kwargs)
        self.laptop.get_by_label("Publish it").check()
        self.press("Create the event")
        expect(self.laptop.get_by_role("button", name="Start round 1")).to_be_visible()

    def go(self, link):
        self.laptop.get_by_role("link", name=link, exact=True).click()

    def begin(self, *args, **kwargs):
        self.create(*args, **kwargs)
        self.press("Start round 1")

    def table_link(self, number=1):
        """What the QR code on its sign holds."""
        self.go("Print")
        link = self.laptop.locator(".sign a").nth(number - 1).get_attribute("href")
        self.go("Tonight")
        return link

    def table_code(self, number=1):
        self.go("Print")
        code = self.laptop.locator(".sign .code").nth(number - 1).inner_text()
        self.go("Tonight")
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
