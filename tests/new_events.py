"""The way from the front page to a new event, for browser tests."""

import re


def fill_in_event(hall, name, players):
    """Leave the form open, for whatever else the test sets."""
    laptop = hall.laptop
    laptop.get_by_role("link", name="Upcard").click()
    hall.go("Organize")
    laptop.get_by_role("link", name=re.compile("New event|Create the first event")).first.click()
    laptop.get_by_label("Name", exact=True).fill(name)
    laptop.get_by_label("Type or paste").fill("\n".join(players))
