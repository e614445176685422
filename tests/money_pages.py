"""An organizer at the pages for prizes, money and draws."""

from games.rules.score_cards import WrittenCard
from league.actions.play.score_cards import type_card
from tests.consent import AGREED
from tests.nights import planned
from tests.page_forms import forms_of

HOME, PUBLIC = "/organize/events/club-night/", "/events/club-night/"


def send(browser, page, has, **typed):
    """Fill in the page's form that has that field or button, and agree to any question."""
    form = next(
        each
        for each in forms_of(browser.get(HOME + page))
        if has in each.values or any(has in button for button in each.buttons)
    )
    return post(browser, form.action, form.values | typed)


def post(browser, address, values=None):
    answer = browser.post(address, values or {}, follow=True)
    for asked in [each for each in forms_of(answer) if "confirmed" in each.values]:
        answer = browser.post(asked.action, asked.values, follow=True)
    return answer


def named(event):
    return {entry.name: entry for entry in event.entries.all()}


def pay(browser, entry, button="yes"):
    return post(browser, f"{HOME}door/{entry.pk}/paid/", {"paid": button, "next": f"{HOME}money/"})


def night_of_totals(club, cards):
    """`cards` has each player's total and loners."""
    event = planned(club, list(cards), format_key="cards", rounds=10)
    for name, entry in named(event).items():
        type_card(entry, WrittenCard((), *cards[name]), by=AGREED)
    return event
