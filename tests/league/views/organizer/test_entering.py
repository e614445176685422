"""Every way into an event keeps to its limit, and shows first what a newcomer would displace."""

import pytest
from django.urls import reverse

from league.actions.events.invitations import set_invitation
from league.actions.events.leaving import withdraw
from league.actions.events.roster import enter_by_name
from league.actions.events.sign_ups import sign_up
from league.actors import UPCARD, NeedsConfirming
from league.models import Entry, Player
from tests.consent import AGREED
from tests.nights import begun, hidden_fields, open_games, pairs, planned, sides, words

EVENT = "/organize/events/club-night/"


@pytest.fixture
def full(club):
    event = planned(club, 0)
    players = Player.objects.bulk_create(Player(club=club, name=f"P{at}", key=f"p{at}") for at in range(2000))
    Entry.objects.bulk_create(Entry(event=event, player=player) for player in players)
    return event


@pytest.mark.parametrize("way", ["walk-in", "member", "sign-up", "list", "bring back"])
def test_the_2001st_entry_is_refused_by_every_way_in(organizer, full, way):
    zoe = Player.objects.create(club=full.club, name="Zoe", key="zoe")
    gone = Entry.objects.create(
        event=full, player=zoe, left=way == "bring back", set_aside=way != "bring back"
    )
    set_invitation(full, {"sign_up_open": True}, by=UPCARD)
    address, sent = {
        "walk-in": ("door/", {"name": "Yolanda", "walk_in": "yes"}),
        "member": ("door/", {"member": zoe.pk}),
        "sign-up": ("door/", {"signed": sign_up(full, "Yolanda").pk}),
        "list": ("roster/", {"names": "Yolanda"}),
        "bring back": (reverse("come_back", args=[full.slug, gone.pk]).removeprefix(EVENT), {}),
    }[way]
    assert "takes up to 2,000 entries" in words(organizer.post(EVENT + address, sent, follow=True))
    assert (full.live_entries().filter(left=False).count(), full.club.players.count()) == (2000, 2001)


def test_a_place_that_comes_free_in_a_full_event_can_be_taken(full):
    withdraw(full.entries.first(), by=UPCARD)
    enter_by_name(full, [("", ["Zoe"])], by=UPCARD)
    assert full.live_entries().count() == 2000


def matches(event):
    return sorted(sides(game) for game in open_games(event))


@pytest.mark.parametrize(("address", "field"), [("door/", "name"), ("roster/", "names")])
def test_a_late_knockout_entry_shows_first_which_open_games_it_replaces(organizer, club, address, field):
    event = begun(club, pairs(4), format_key="knockout")
    before = matches(event)
    asked = organizer.post(EVENT + address, {field: "Yan & Zoe"})
    stops, _found, starts = words(asked).partition("Starts:")
    assert ("Stops:" in stops, "A1 & B1 – A4 & B4" in stops) == (True, True)
    assert "A4 & B4 – Yan & Zoe" in starts
    assert (matches(event), club.players.count()) == (before, 8)
    organizer.post(EVENT + address, hidden_fields(asked))
    assert matches(event) == [["A2 & B2", "A3 & B3"], ["A4 & B4", "Yan & Zoe"]]


def test_a_late_knockout_entry_that_replaces_no_game_is_not_asked_about(organizer, club):
    event = begun(club, pairs(3), format_key="knockout")
    organizer.post(f"{EVENT}door/", {"name": "Yan & Zoe"})
    assert matches(event) == [["A1 & B1", "Yan & Zoe"], ["A2 & B2", "A3 & B3"]]


def test_a_late_knockout_entry_is_asked_about_whoever_enters_it(club):
    event = begun(club, pairs(4), format_key="knockout")
    with pytest.raises(NeedsConfirming, match="may have begun on paper"):
        enter_by_name(event, [("", ["Yan", "Zoe"])], by=UPCARD)
    enter_by_name(event, [("", ["Yan", "Zoe"])], by=AGREED)
    assert matches(event) == [["A2 & B2", "A3 & B3"], ["A4 & B4", "Yan & Zoe"]]
