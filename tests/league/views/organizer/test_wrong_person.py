"""Giving an entry or a card to the right person, and being rid of a slip."""

import pytest

from league.actions.club.merges import merge_players
from league.actions.club.players import add_players, edit_player
from league.actions.events.fees import set_paid, set_prices
from league.actions.events.giving import give_entry
from league.actions.events.invitations import set_invitation
from league.actions.events.leaving import withdraw
from league.actions.events.sign_ups import sign_up
from league.actions.play.rounds import start_round
from league.actions.play.seating import substitute
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.models import Game
from league.reports.who.choices import Choice
from tests.consent import AGREED
from tests.desk import MEMBERS, Desk
from tests.nights import arrive, begun, game_at, planned, play_round, replan, seated, words
from tests.usual import repeat_event


@pytest.mark.parametrize("is_entered", [True, False])
def test_a_card_that_made_someone_new_can_be_given_to_its_owner(desk, is_entered):
    if is_entered:
        arrive(desk.event, "Stan Wisniewski")
    desk.card("Zed Quill", 61)
    desk.give("Zed Quill", "stan", "?card")
    assert (desk.points, desk.entered, desk.members) == (
        {"Stan Wisniewski": 61},
        ["Stan Wisniewski"],
        MEMBERS,
    )
    desk.undo()
    assert (desk.points, "Zed Quill" in desk.members) == ({"Zed Quill": 61}, True)


def test_a_card_given_away_leaves_its_first_holder_entered_with_their_fee(desk):
    arrive(desk.event, "Frank Miller", "Kathy Jones")
    set_paid(desk.entry("Frank Miller"), True, by=UPCARD)
    desk.card("fra", 61)
    assert "Missing: Frank Miller" in words(desk.give("Frank Miller", "kat", "?card"))
    assert (desk.points, [each.name for each in desk.event.paid_entries()]) == (
        {"Kathy Jones": 61},
        ["Frank Miller"],
    )


def test_an_entry_that_has_played_is_given_with_its_seats_and_points(club, organizer):
    add_players(club, MEMBERS)
    desk = Desk(organizer, begun(club, [*MEMBERS[:3], "Stan Vishnefsky"]))
    play_round(desk.event, 1)
    before = desk.points
    asked = desk.give("Stan Vishnefsky", "stan w")
    assert ("Is Stan Vishnefsky really Stan Wisniewski?" in words(asked), desk.points) == (True, before)
    desk.press(asked, "Give it to them")
    before["Stan Wisniewski"] = before.pop("Stan Vishnefsky")
    assert (desk.points, desk.members) == (before, MEMBERS)
    assert sorted(seated(Game.of(desk.event).first())) == MEMBERS
    assert "both have a place in a round" in words(desk.give("Stan Wisniewski", "Kathy Jones"))


@pytest.mark.parametrize("way", ["undo", "mark absent", "undo the card", "remove the card"])
def test_a_record_that_a_slip_made_goes_with_it(desk, way):
    page = desk.card("Zed Quill", 9) if "card" in way else desk.door("Zed Quill")
    if "undo" in way:
        desk.undo()
    elif way == "mark absent":
        desk.press(page, "Mark absent")
    else:
        card = desk.browser.get(desk.at("score_cards"), {"entry": desk.entry("Zed Quill").pk})
        desk.press(desk.press(card, "Remove the card"), "Remove it")
    assert (desk.entered, desk.members, "Not here yet" in words(desk.open("door"))) == ([], MEMBERS, False)
    assert "Zed Quill" in words(desk.open("log"))
    desk.undo()
    assert (desk.entered, "Zed Quill" in desk.members) == (["Zed Quill"], True)


def test_a_newcomer_who_has_played_elsewhere_or_is_on_a_list_stays(desk):
    desk.paste("Yan Ito")
    desk.door("Zed Quill")
    arrive(planned(desk.event.club, 0), "Zed Quill")
    for _each in range(2):
        page = desk.press(desk.open("door"), "Mark absent")
    assert ("Not here yet: 2" in words(page), desk.members) == (True, [*MEMBERS, "Yan Ito", "Zed Quill"])
    desk.press(page, "Not coming")
    assert desk.members == [*MEMBERS, "Zed Quill"]


def test_a_second_fee_shows_as_due_back(desk):
    set_prices(desk.event, {"price": 500}, by=UPCARD)
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    sign_up(desk.event, "Stan Wisniewski")
    desk.press(desk.open("door"), "They paid ahead")
    desk.press(desk.door("Zed Quill"), "Take $5")
    page = desk.press(desk.give("Zed Quill", "stan"), "Give it to them")
    assert "Stan Wisniewski Paid twice: refund due ✓ Paid $5 Refund" in words(page)


@pytest.mark.parametrize("is_by_card", [True, False])
def test_a_member_who_was_taken_by_mistake_is_not_expected_afterwards(desk, is_by_card):
    desk.card("fra", 9) if is_by_card else desk.door("fra")
    desk.give("Frank Miller", "kat", "?card") if is_by_card else desk.undo()
    assert ("Not here yet" in words(desk.open("door")), "Frank Miller" in desk.entered) == (False, False)


def test_a_strays_name_can_be_given_to_a_member_and_they_stay_two(desk):
    desk.door("Zed Quill")
    desk.undo()
    edit_player(desk.event.club.players.get(name="Frank Miller"), name="Zed Quill", retired=False)
    desk.undo()
    assert desk.members[-2:] == ["Zed Quill", "Zed Quill (2)"]


@pytest.mark.parametrize(("name", "query"), [("Joan Day", "?card"), ("Joan Day", ""), ("Frank Miller", "")])
def test_someone_who_was_taken_for_another_keeps_their_sign_up_and_fee(desk, name, query):
    set_prices(desk.event, {"price": 500}, by=UPCARD)
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    sign_up(desk.event, name)
    desk.press(desk.open("door"), "They paid ahead")
    desk.card(name[:4].lower(), 50)
    page = desk.give(name, "kat", query)
    if not query:
        desk.press(page, "Give it to them")
    assert f"{name} Signed up ✓ Paid $5" in words(desk.open("door"))
    assert (desk.points, [each.name for each in desk.event.paid_entries()]) == ({"Kathy Jones": 50}, [name])
    desk.undo()
    assert (desk.points, desk.entry(name).paid, desk.event.paid_entries().count()) == ({name: 50}, True, 1)


def test_undoing_a_gift_a_round_later_shows_that_the_round_rests_on_it(club):
    add_players(club, MEMBERS)
    event = begun(club, [*MEMBERS[:3], "Stan Vishnefsky"])
    play_round(event, 1)
    give_entry(event.entries.last(), Choice(MEMBERS[3], (MEMBERS[3],)), by=AGREED)
    play_round(event, 2)
    with pytest.raises(NeedsConfirming, match="Started round 2"):
        undo(event.log.get(verb="gave entry"), by=UPCARD)


def test_an_entry_is_not_given_so_that_someone_has_two_seats(club, organizer):
    desk = Desk(organizer, begun(club, ["Ann Lee & Bo Diaz", "Cy Moss & Di Park"], format_key="swiss"))
    substitute(
        game_at(desk.event), seated(game_at(desk.event)).index("Ann Lee") + 1, "Kathy Jones", 1, by=AGREED
    )
    page = desk.press(desk.give("Ann Lee & Bo Diaz", "Kathy Jones & Ann Lee"), "Give it to them")
    assert "Kathy Jones has another seat in round 1" in words(page)


@pytest.mark.parametrize("query", ["?card", ""])
def test_a_newcomer_from_a_list_is_still_expected_and_paid_when_a_card_was_not_hers(desk, query):
    desk.paste("Joan Day")
    set_paid(desk.entry("Joan Day"), True, by=UPCARD)
    desk.press(desk.open("door"), "Mark absent")
    desk.card("joan", 50)
    page = desk.give("Joan Day", "kat", query)
    if not query:
        desk.press(page, "Give it to them")
    assert (desk.points, [each.name for each in desk.event.paid_entries()]) == (
        {"Kathy Jones": 50},
        ["Joan Day"],
    )
    assert "Not here yet: 1" in words(desk.open("door"))


@pytest.mark.parametrize("with_players", [True, False])
def test_a_slip_mended_after_same_again_is_mended_next_week_too(desk, with_players):
    desk.card("Zed Quill", 50)
    set_paid(desk.entry("Zed Quill"), True, by=UPCARD)
    again = repeat_event(desk.event, by=AGREED, with_players=with_players)
    desk.press(desk.give("Zed Quill", "stan", "?card"), "Give it to them")
    assert ([each.name for each in desk.event.paid_entries()], desk.members) == (["Stan Wisniewski"], MEMBERS)
    assert [(each.name, each.set_aside) for each in again.entries.all()] == [
        ("Stan Wisniewski", not with_players)
    ]


def test_a_wrong_answer_about_a_sign_up_is_put_right_with_its_fee(desk):
    set_prices(desk.event, {"price": 500}, by=UPCARD)
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    signed = sign_up(desk.event, "Kathy Jonas")
    desk.press(desk.open("door"), "They paid ahead")
    desk.press(desk.browser.post(desk.at("door"), {"signed": signed.pk}, follow=True), "Kathy Jones")
    page = desk.browser.post(desk.at("give", desk.entry("Kathy Jones").pk), {"name": "Kathy Jonas"})
    page = desk.press(desk.press(page, "who is new"), "Give it to them")
    assert (desk.entered, desk.entry("Kathy Jonas").paid, "Not here yet" in words(page)) == (
        ["Kathy Jonas"],
        True,
        False,
    )


def test_a_fee_paid_ahead_follows_a_merge(desk):
    set_prices(desk.event, {"price": 500}, by=UPCARD)
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    sign_up(desk.event, "Margaret Olson")
    desk.press(desk.open("door"), "They paid ahead")
    desk.door("kat")
    merge_players(*desk.event.club.players.filter(name__in=MEMBERS[1:3]).reverse(), by=AGREED)
    assert (desk.entry("Margaret Olson").paid, "refund due" in words(desk.open("door"))) == (True, False)


def test_a_substitute_who_was_a_slip_goes_and_one_who_signed_up_is_found(club, organizer):
    desk = Desk(organizer, begun(club))
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    sign_up(desk.event, "Joan Day")
    for name in ("Zed Quil", "joan"):
        page = desk.open("substitute", game_at(desk.event).pk)
        desk.press(desk.press(page, "Save", seat=1, name=name), "Give them the game")
    assert desk.entered == desk.members == ["Ann", "Bo", "Cy", "Di", "Joan Day"]


def test_an_undo_in_one_event_leaves_someone_on_another_events_list(desk):
    desk.paste("Joan Day")
    desk.press(desk.open("door"), "Mark absent")
    desk.event = planned(desk.event.club, 0)
    desk.door("joan")
    desk.undo()
    assert "Joan Day" in desk.members


def test_a_newcomer_keeps_her_place_in_another_event_when_a_card_was_not_hers(desk):
    arrive(saturday := planned(desk.event.club, 0), "Joan Day")
    desk.card("joan", 50)
    desk.give("Joan Day", "kat", "?card")
    assert (desk.points, [each.name for each in saturday.live_entries()]) == (
        {"Kathy Jones": 50},
        ["Joan Day"],
    )


def test_a_substitute_who_is_replaced_is_expected_again_if_she_was_before(club, organizer):
    desk = Desk(organizer, planned(club, ["Ann", "Bo", "Cy", "Di", "Joan Day"]))
    withdraw(desk.entry("Joan Day"), by=AGREED)
    replan(desk.event)
    start_round(desk.event, 1, by=AGREED)
    for name in ("Joan Day", "Zed Quill"):
        substitute(game_at(desk.event), 1, name, 1, by=AGREED)
    assert ("Not here yet: 1" in words(desk.open("door")), "Joan Day" in desk.members) == (True, True)


def test_a_substitute_under_a_misspelt_sign_up_is_asked_about_and_a_fee_paid_ahead_stays(club, organizer):
    add_players(club, MEMBERS)
    desk = Desk(organizer, begun(club))
    set_prices(desk.event, {"price": 500}, by=UPCARD)
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    sign_up(desk.event, "Frank Miller")
    desk.press(desk.open("door"), "They paid ahead")
    sign_up(desk.event, "Kathey Jones")
    page = desk.open("substitute", game_at(desk.event).pk)
    assert "Who is “Kathey Jones”?" in words(desk.press(page, "Save", seat=1, name="Kathey Jones"))
    substitute(game_at(desk.event), 1, "Frank Miller", 1, by=AGREED)
    desk.press(desk.give("Frank Miller", "stan"), "Give it to them")
    assert [each.name for each in desk.event.paid_entries()] == ["Frank Miller"]


def test_every_later_week_follows_a_mended_pair_unless_one_of_them_has_a_place(club, organizer):
    add_players(club, MEMBERS)
    desk = Desk(organizer, planned(club, 0, format_key="swiss"))
    desk.door("Frank Miller & Zed Quill")
    later = repeat_event(following := repeat_event(desk.event, by=AGREED), by=AGREED)
    arrive(following, "Stan Wisniewski & Kathy Jones")
    desk.press(desk.give("Frank Miller & Zed Quill", "Frank Miller & Stan Wisniewski"), "Give it to them")
    entered = [Desk(organizer, each).entered for each in (following, later)]
    assert entered == [["Stan Wisniewski & Kathy Jones"], ["Frank Miller & Stan Wisniewski"]]
    assert desk.members == MEMBERS
