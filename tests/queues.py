"""A table's phones without a browser, on a clock that the test moves."""

import re
from datetime import timedelta
from uuid import uuid4

from django.test import Client
from django.utils import timezone

from tests.nights import game_at, hidden_fields
from tests.page_forms import press


class Clock:
    def __init__(self, monkeypatch):
        self.now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)

    def wait(self, seconds=120):
        self.now += timedelta(seconds=seconds)


class Phone:
    """It does what the page's script does."""

    def __init__(self, event, clock, query=""):
        self.browser, self.clock, self.waiting = Client(), clock, []
        self.link = event.tables.get(number=1).get_absolute_url()
        self.address = self.link + query
        self.look()

    def look(self):
        page = self.browser.get(self.address)
        self.fields = hidden_fields(page)
        return page

    def tap(self, hand=None, **more):
        taps = {"maker": hand.maker, "outcome": hand.outcome, "alone": "on" * hand.alone} if hand else {}
        ahead = len(self.waiting)
        number = {"number": int(self.fields.get("number", 0)) + ahead, "key": str(uuid4())}
        self.waiting.append((self.clock.now, self.fields | number | taps | more))

    def send(self, forget=True):
        for at, (tapped, fields) in enumerate(self.waiting, 1):
            timing = {"ago": int((self.clock.now - tapped).total_seconds()), "more": len(self.waiting) - at}
            answer = self.browser.post(self.address, fields | timing, headers={"X-Queued": "yes"})
            assert answer.status_code == 204
        if not forget:
            return None
        self.waiting = []
        page = self.browser.get(answer["Location"])
        self.look()
        return page

    def save(self, hand=None, **more):
        self.tap(hand, **more)
        return self.send()

    def recall(self):
        fields = {name: self.waiting[-1][1][name] for name in ("game", "key")}
        answer = self.browser.post(f"{self.link}undo/", fields, headers={"X-Queued": "yes"})
        assert answer.status_code == 204
        return self.browser.get(answer["Location"])


def boxes(page):
    return [(key, bool(on)) for key, on in re.findall(r'name="count" value="([^"]+)"( checked)?', page.text)]


def send_ticks(browser, page, ticks=None, **more):
    keys = [key for at, (key, on) in enumerate(boxes(page)) if (on if ticks is None else ticks[at])]
    return browser.post(
        page.wsgi_request.get_full_path(), hidden_fields(page) | {"count": keys} | more, follow=True
    )


def confirm(browser, page, ticks=None, **more):
    """Other ticks make another total, which is agreed to."""
    answer = send_ticks(browser, page, ticks, **more)
    return press(browser, answer, "Count them") if ticks and "Count them" in answer.text else answer


def follow(browser, page, label):
    return browser.get(re.search(rf'href="([^"]+)">{label}<', page.text)[1].replace("&amp;", "&"))


def hands(event):
    return [row.hand for row in game_at(event).live_hands()]
