import pytest
from django.test import Client

from league.actions.club.players import add_players
from league.actions.events.fees import set_prices
from league.actions.events.invitations import set_invitation
from league.actions.events.sign_ups import sign_up
from league.actions.undo import undo
from league.actors import UPCARD
from league.forms.events import new_event_initial
from league.models import Event
from tests.nights import arrive, planned, rows, words
from tests.page_forms import press

DOOR, SIGN_UP = "/organize/events/club-night/door/", "/events/club-night/sign-up/"


@pytest.fixture
def event(club):
    add_players(club, ["Margaret Moss", "Marvin Diaz", "José Núñez"])
    return planned(club, 0)


def test_a_few_letters_list_the_members_and_enter_checks_in_the_only_one(organizer, event):
    assert "Check in Margaret Moss Check in Marvin Diaz" in words(organizer.get(DOOR, {"name": "mar"}))
    organizer.post(DOOR, {"name": "mar"})
    assert rows(event) == {}
    organizer.post(DOOR, {"name": "nun"})
    assert list(rows(event)) == ["José Núñez"]


def test_a_walk_in_is_added_on_the_spot_unless_the_name_is_close_to_a_members(organizer, event):
    organizer.post(DOOR, {"name": "Zoe Park"})
    assert "Did you mean Margaret Moss?" in words(organizer.post(DOOR, {"name": "Margret Moss"}, follow=True))
    assert "Zoe Park is already here" in words(organizer.post(DOOR, {"name": "zoe park"}, follow=True))
    assert list(rows(event)) == ["Zoe Park"]
    organizer.post(DOOR, {"name": "Margret Moss", "walk_in": "yes"})
    assert list(rows(event)) == ["Margret Moss", "Zoe Park"]


def test_the_door_says_what_the_count_means_and_who_has_paid(organizer, club):
    event = planned(club, [f"Player {number}" for number in range(27)])
    page = words(organizer.post(f"{DOOR}{event.entries.first().pk}/paid/", {"paid": "yes"}, follow=True))
    assert "27 here: 6 tables, 3 sit out. One more makes 7 tables." in page
    assert "Paid: 1 of 27" in page


def test_past_the_limit_people_wait_and_move_up_when_someone_cancels(client, organizer, event):
    assert "Sign-up is closed" in words(client.post(SIGN_UP, {"name": "Ann"}))
    set_invitation(event, {"sign_up_open": True, "sign_up_limit": 1}, by=UPCARD)
    first, second = (Client().post(SIGN_UP, {"name": name}).url for name in ("Ann", "Bo"))
    assert "already on the list" in words(client.post(SIGN_UP, {"name": "bo"}))
    assert "You are number 1 on the waiting list" in words(client.get(second))
    client.post(first)
    assert "You have a place" in words(client.get(second))
    assert not event.club.players.filter(name="Bo").exists()
    shown = words(organizer.post(DOOR, {"signed": event.sign_ups.last().pk}, follow=True))
    assert ("Bo" in rows(event), "Bo Signed up" in shown) == (True, False)


def test_names_pasted_into_the_event_form_go_straight_to_planning(organizer, club):
    form = {name: value for name, value in new_event_initial(club).items() if value}
    address = "/organize/clubs/elm-street/new-event/"
    assert "Is that one person" in words(organizer.post(address, form | {"names": "Ann\nBo\nCy\nAnn"}))
    assert not Event.objects.exists()
    assert "Planning the seating" in words(
        organizer.post(address, form | {"names": "Ann\nBo\nCy\nDi"}, follow=True)
    )


@pytest.mark.parametrize("typed", ["Jon Smith", "Smith, John"])
def test_a_name_close_to_someone_already_here_is_not_added_without_asking(organizer, club, typed):
    planned(club, ["John Smith", "Bo", "Cy", "Di"])
    page = words(organizer.post("/organize/events/club-night/door/", {"name": typed}, follow=True))
    assert ("is already here" in page, club.players.count()) == (True, 4)
    assert "as someone new" in words(organizer.get(DOOR, {"name": typed}))


def signed_up(event, *names):
    set_invitation(event, {"sign_up_open": True}, by=UPCARD)
    return [sign_up(event, name) for name in names]


@pytest.mark.parametrize("has_signed_up", [True, False])
def test_a_check_in_is_one_step_and_undoing_it_takes_the_person_out(organizer, event, has_signed_up):
    sent = {"signed": signed_up(event, "Zoe Park")[0].pk} if has_signed_up else {"name": "Zoe Park"}
    steps = event.log.count()
    organizer.post(DOOR, sent)
    assert (list(rows(event)), event.log.count()) == (["Zoe Park"], steps + 1)
    undo(event.log.first(), by=UPCARD)
    assert rows(event) == {}
    assert not event.sign_ups.exclude(entry=None).exists()


def test_typing_another_name_after_an_unclear_sign_up_leaves_that_sign_up_waiting(organizer, event):
    [signed] = signed_up(event, "Mar")
    asked = organizer.post(DOOR, {"signed": signed.pk}, follow=True)
    assert "Who is “Mar”? Margaret Moss Marvin Diaz" in words(asked)
    page = organizer.post(DOOR, {"name": "nun"}, follow=True)
    assert list(rows(event)) == ["José Núñez"]
    assert "Mar Signed up Check in" in words(page)


def test_picking_the_member_that_an_unclear_sign_up_means_ticks_it_off(organizer, event):
    [signed] = signed_up(event, "Mar")
    page = press(organizer, organizer.post(DOOR, {"signed": signed.pk}, follow=True), "Marvin Diaz")
    assert (list(rows(event)), "Signed up" in words(page)) == (["Marvin Diaz"], False)


def test_the_sign_up_of_someone_already_entered_can_be_ticked_off(organizer, event):
    [signed] = signed_up(event, "Marvin Diaz")
    arrive(event, "Marvin Diaz")
    shown = words(organizer.post(DOOR, {"signed": signed.pk}, follow=True))
    assert (list(rows(event)), "Signed up" in shown) == (["Marvin Diaz"], False)


def test_someone_whose_check_in_was_undone_is_listed_once(organizer, event):
    organizer.post(DOOR, {"signed": signed_up(event, "Zoe Park")[0].pk})
    undo(event.log.first(), by=UPCARD)
    organizer.get(DOOR)
    assert words(organizer.get(DOOR)).count("Zoe Park") == 1


def test_checking_in_a_member_whom_another_tab_has_checked_in_says_that_they_are_in(organizer, event):
    arrive(event, "Marvin Diaz")
    page = organizer.post(DOOR, {"member": event.club.players.get(name="Marvin Diaz").pk}, follow=True)
    assert ("Marvin Diaz is in." in words(page), list(rows(event))) == (True, ["Marvin Diaz"])


def test_someone_who_signed_up_can_pay_ahead_and_is_seated_only_when_they_come(organizer, event):
    set_prices(event, {"price": 2000, "door_price": 2500}, by=UPCARD)
    zoe, marvin = signed_up(event, "Zoe Park", "Marvin Diaz")
    assert words(organizer.get(DOOR)).count("They paid ahead") == 2
    for each in (zoe, zoe, marvin):
        page = words(organizer.post(f"{DOOR}sign-ups/{each.pk}/paid/", follow=True))
    assert ("Zoe Park Signed up ✓ Paid $20" in page, "They paid ahead" in page, rows(event)) == (
        True,
        False,
        {},
    )
    organizer.post(DOOR, {"signed": zoe.pk})
    page = words(organizer.post(f"{DOOR}sign-ups/{marvin.pk}/cancel/", follow=True))
    assert "Marvin Diaz is not coming, and is due a refund of $20." in page
    assert ("Marvin Diaz Cancelled: refund due ✓ Paid $20 Refund" in page, "Not here yet" in page) == (
        True,
        False,
    )
    assert list(rows(event)) == ["Zoe Park"]
    assert [each.fee_paid for each in event.paid_entries()] == [2000, 2000]


def paid_ahead(organizer, event, name):
    set_prices(event, {"price": 2000}, by=UPCARD)
    [signed] = signed_up(event, name)
    organizer.post(f"{DOOR}sign-ups/{signed.pk}/paid/")
    return signed


@pytest.mark.parametrize(("typed", "meant"), [("Margret Moss", "Margaret Moss"), ("Marvin", "Marvin Diaz")])
def test_a_fee_paid_under_a_slip_follows_the_member_who_was_meant(organizer, event, typed, meant):
    signed = paid_ahead(organizer, event, typed)
    page = press(organizer, organizer.post(DOOR, {"signed": signed.pk}, follow=True), meant)
    assert [(each.name, each.fee_paid) for each in event.paid_entries()] == [(meant, 2000)]
    assert ("Not here yet" in words(page), event.club.players.count()) == (False, 3)
    undo(event.log.latest("id"), by=UPCARD)
    assert [(each.name, each.fee_paid) for each in event.paid_entries()] == [(typed, 2000)]
    press(organizer, organizer.get(DOOR), "as someone new")
    assert [(each.name, each.fee_paid, each.set_aside) for each in event.paid_entries()] == [
        (typed, 2000, False)
    ]


def test_a_fee_still_shows_after_cancelling_and_signing_up_again(organizer, event):
    organizer.post(f"{DOOR}sign-ups/{paid_ahead(organizer, event, 'Zoe Park').pk}/cancel/")
    signed_up(event, "Zoe Park")
    page = words(organizer.get(DOOR))
    assert ("Zoe Park Signed up ✓ Paid $20" in page, "They paid ahead" in page) == (True, False)


def test_someone_who_paid_ahead_is_listed_once_when_their_name_is_corrected(organizer, event):
    paid_ahead(organizer, event, "Zoe Park")
    event.club.players.filter(name="Zoe Park").update(name="Zoe Parker", key="zoe parker")
    assert words(organizer.get(DOOR)).count("✓ Paid $20") == 1
