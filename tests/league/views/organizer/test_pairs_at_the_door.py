"""Pairs and singles at the door."""

import pytest
from django.test import Client

from games.refusal import Refusal
from league.actions.club.players import add_players
from league.actions.events.invitations import set_invitation
from league.actions.events.sign_ups import sign_up
from league.actions.events.singles import come_alone
from league.actors import UPCARD
from league.reports.who.choices import Choice
from tests.consent import AGREED
from tests.desk import MEMBERS, Desk
from tests.nights import planned, settings_for, words
from tests.usual import edit_event


@pytest.fixture
def pairs_desk(club, organizer):
    add_players(club, MEMBERS)
    return Desk(organizer, planned(club, 0, format_key="swiss"))


def test_a_single_waits_and_plays_with_the_next_or_with_whom_the_organizer_chooses(pairs_desk):
    desk = pairs_desk
    assert "Waiting for a partner" in words(desk.door("fra"))
    assert "Frank Miller & Zoe Park is in." in words(desk.door("Zoe Park"))
    assert "already here" in words(desk.door("Zoe Park"))
    desk.door("kat")
    for name in ("stan", "marg"):
        page = desk.press(desk.browser.get(desk.at("door"), {"name": name}), "Let them wait")
    later = [each.pk for each in desk.event.singles.filter(set_aside=False)][1:]
    desk.press(page, "Make them partners", single=later)
    assert "Waiting for a partner" not in words(desk.door("kat & Yan Ito"))
    assert desk.entered == [
        "Frank Miller & Zoe Park",
        "Kathy Jones & Yan Ito",
        "Stan Wisniewski & Margaret Olson",
    ]


def test_each_of_a_pair_is_resolved_and_a_pair_that_a_slip_made_goes(pairs_desk):
    desk = pairs_desk
    desk.press(desk.door("Kathey Jones and Frank Miller"), "Did you mean Kathy Jones & Frank Miller?")
    desk.door("stan & sue hill")
    assert desk.entered == ["Kathy Jones & Frank Miller", "stan hill & sue hill"]
    desk.undo()
    assert (desk.members, desk.event.club.partnerships.current().count()) == (MEMBERS, 1)
    assert "Entered stan hill & sue hill" in words(desk.open("log"))


def test_nobody_is_their_own_partner_or_in_two_entries_by_any_way_in(pairs_desk):
    desk = pairs_desk
    assert "two to four different players" in words(desk.door("stan & Stan Wisniewski"))
    desk.press(desk.door("stan & kat"), "Mark absent")
    leaving = desk.event.log.filter(verb="withdrew").get()
    desk.door("stan & fra")
    assert "is in both" in words(desk.door("marg & Frank Miller"))
    assert "is in both" in words(desk.browser.post(desk.at("undo", leaving.pk), follow=True))
    assert desk.entered == ["Stan Wisniewski & Frank Miller"]
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    sign_up(desk.event, "Ann Lee & Bo Diaz")
    for partner, said in (("cy moss", "their own partner"), ("Lee, Ann", "already on the list")):
        assert said in words(Client().post(desk.at("sign_up"), {"name": "Cy Moss", "partner": partner}))


def test_a_slip_is_never_remembered_for_the_partner(pairs_desk):
    desk = pairs_desk
    add_players(desk.event.club, ["Barb Anderson", "Bob Anderson"])
    desk.press(desk.door("Brab Anderson & Bob Anderson"), "Did you mean Barb Anderson & Bob Anderson?")
    desk.paste("Dan Hill & Jan Hill")
    desk.press(desk.give("Dan Hill & Jan Hill", "Dan Hill & Kathy Jones"), "Give it to them")
    told = desk.event.club.spellings.values_list("name", "player__name")
    assert (list(told), "Jan Hill" in desk.members) == ([("Brab Anderson", "Barb Anderson")], False)


def test_a_surname_first_is_one_player_who_counts_and_is_not_forgotten(pairs_desk):
    desk = pairs_desk
    set_invitation(desk.event, {"sign_up_open": True, "sign_up_limit": 4}, by=UPCARD)
    desk.door("Park, Zoe")
    desk.paste("Miller, Frank\nYan Ito & Xi Wu")
    desk.door("Ray Holt - paid venmo")
    assert desk.entered == ["Park, Zoe & Frank Miller", "Yan Ito & Xi Wu"]
    assert "Places left: 1" in words(Client().get(desk.at("sign_up")))
    assert "Without a partner yet: Ray Holt" in words(desk.open("console"))
    edit_event(desk.event, settings_for("Club night", desk.event.date, desk.event.rules), by=AGREED)
    assert desk.entered == ["Frank Miller", "Park, Zoe", "Ray Holt", "Xi Wu", "Yan Ito"]


def test_someone_who_found_a_partner_does_not_wait_again_once_they_have_gone(pairs_desk):
    pairs_desk.door("fra")
    pairs_desk.press(pairs_desk.door("Frank Miller & Kathy Jones"), "Mark absent")
    assert "Stan Wisniewski waits for a partner" in words(pairs_desk.door("stan"))


def test_someone_whose_partner_plays_with_another_waits(pairs_desk):
    pairs_desk.paste("Frank Miller & Kathy Jones")
    pairs_desk.press(pairs_desk.open("door"), "Mark absent")
    pairs_desk.door("Frank Miller & Zoe Park")
    assert "Kathy Jones waits for a partner" in words(pairs_desk.door("Kathy Jones"))


def test_someone_in_a_title_without_members_is_in_no_second_pair(pairs_desk):
    pairs_desk.event.club.partnerships.create(title="Priya Patel & Oksana Koval")
    pairs_desk.door("Priya Patel & Oksana Koval")
    assert "Priya Patel is in both" in words(pairs_desk.door("Priya Patel & Ed Wu"))
    with pytest.raises(Refusal, match="Priya Patel is already here"):
        come_alone(pairs_desk.event, Choice("Priya Patel", ("Priya Patel",)), by=UPCARD)
