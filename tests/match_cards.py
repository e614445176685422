"""Captains and organizers at a match's card."""

from django.test import Client
from django.urls import reverse

from league.models import Team
from tests.nights import hidden_fields
from tests.sheets import as_filled_in

# The home side wins five games, 10–9 each, and loses four, 0–10: 50 points to 85.
NARROW_WIN = [(10, 9)] * 5 + [(0, 10)] * 4


def line_up(line):
    return {
        (side, pair, member): f"{team.name} {2 * pair + member + 1}"
        for side, team in enumerate(line.entries)
        for pair in range(3)
        for member in range(2)
    }


def card_address(line, side):
    return reverse("captains_card", args=[Team.objects.get(entry=line.entries[side]).token, line.fixture.pk])


def send(address, page=None, browser=None, **typed):
    """The card as it stands on the page, with what is typed over it."""
    browser = browser or Client()
    return browser.post(address, as_filled_in(page or browser.get(address)) | typed)


def agree(address, question, browser=None):
    return (browser or Client()).post(address, hidden_fields(question), follow=True)


def confirm(address):
    return Client().post(address, {"agree": Client().get(address).context["digest"]}, follow=True)


def organizers_card(line):
    return reverse("organize_match_card", args=[line.event.slug, line.fixture.pk])


def boxes(scores):
    return {f"game_{n}_{side}": each[side] for n, each in enumerate(scores, 1) for side in (0, 1)}
