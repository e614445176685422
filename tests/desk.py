"""An organizer at the door, on the cards and among the people of an event."""

from django.urls import reverse

from league.actions.undo import undo
from tests.consent import AGREED
from tests.nights import rows
from tests.page_forms import press

MEMBERS = ["Frank Miller", "Kathy Jones", "Margaret Olson", "Stan Wisniewski"]


class Desk:
    def __init__(self, browser, event):
        self.browser, self.event = browser, event

    def at(self, route, *more):
        return reverse(route, args=[self.event.slug, *more])

    def open(self, route, *more):
        return self.browser.get(self.at(route, *more))

    def door(self, name):
        return self.browser.post(self.at("door"), {"name": name}, follow=True)

    def card(self, who, total):
        return self.browser.post(self.at("score_cards"), {"who": who, "written": total}, follow=True)

    def paste(self, names, **answers):
        return self.browser.post(self.at("roster"), {"names": names} | answers, follow=True)

    def press(self, page, label, **typed):
        return press(self.browser, page, label, **typed)

    def entry(self, name):
        return next(each for each in self.event.live_entries() if each.name == name)

    def give(self, old, new, query=""):
        page = self.browser.post(self.at("give", self.entry(old).pk) + query, {"name": new})
        return self.press(page, "Give it to")

    def undo(self):
        undo(self.event.log.exclude(verb__in=("planned", "accepted plan")).first(), by=AGREED)

    @property
    def points(self):
        return {name: row["points"] for name, row in rows(self.event).items()}

    @property
    def entered(self):
        return sorted(each.name for each in self.event.live_entries())

    @property
    def members(self):
        return sorted(self.event.club.players.values_list("name", flat=True))
