import datetime
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.test import Client

from games.rules.score_cards import WrittenCard
from league.actions.club.erasure import erase_player
from league.actions.events.invitations import set_invitation
from league.actions.events.sign_ups import sign_up
from league.actions.play.rounds import start_round
from league.actions.play.score_cards import type_card
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Entry, Event, SignUp
from league.reports.transfer.stored_rows import OF_A_CLUB, as_json, columns_of, rows_of
from league.views.public.copies import site_files
from tests.consent import AGREED
from tests.nights import arrive, pairs, planned, replan, words
from tests.page_forms import forms_of
from tests.routes import addresses
from tests.usual import check_in

PAGE, INVITE = "/events/club-night/", "/organize/events/club-night/invite/"
SIGN_UP, CALENDAR = f"{PAGE}sign-up/", f"{PAGE}event.ics"
TYPED = {
    "starts_at": "18:30",
    "place": "Oak Hall, 4 Mill St; upstairs",
    "price": "20",
    "door_price": "25.50",
    "how_to_pay": "Cheque to the treasurer",
    "description": "Pie at nine.\r\nAll welcome.",
    "contact": "Pat Quill, 555-0100",
    "question": "Any allergies?",
    "sign_up_open": "on",
    "sign_up_limit": "2",
}
ZOE = {"name": "Zoe Park", "label": "Team Hope", "contact": "zoe@example.org", "answer": "Walnuts"}


def save(organizer, **typed):
    [form] = [each for each in forms_of(organizer.get(INVITE)) if "as_shown" in each.values]
    return organizer.post(INVITE, form.values | typed)


def entry_in_calendar():
    return icalendar.Calendar.from_ical(Client().get(CALENDAR).content).walk("VEVENT")[0]


def everything_stored(club):
    return as_json([list(rows_of(model, way, club, columns_of(model))) for model, way in OF_A_CLUB.items()])


@pytest.fixture
def event(club, organizer):
    event = planned(club, 0, published=False)
    assert save(organizer, **TYPED, publish="yes").status_code == 302
    event.refresh_from_db()
    return event


def test_the_public_page_is_an_invitation_until_play_starts(event, client):
    page = words(client.get(PAGE))
    for said in ("Tuesday, Jan. 20, 2026, at 6:30 p.m.", "Oak Hall", "Cheque", "Pie at nine.", "555-0100"):
        assert said in page
    assert ("$20 ahead, or $25.50 at the door" in page, "Places left: 2" in page) == (True, True)
    arrive(event, "Ann", "Bo", "Cy", "Di")
    replan(event)
    start_round(event, 1, by=UPCARD)
    assert "Pie at nine." not in words(client.get(PAGE))
    undo(event.log.get(verb="started"), by=AGREED)
    assert "Pie at nine." in words(client.get(PAGE))


def test_a_night_of_cards_starts_with_its_first_card(club, client):
    event = planned(club, format_key="cards")
    assert "Add to my calendar" in client.get(PAGE).text
    type_card(event.entries.first(), WrittenCard(written=30), by=AGREED)
    assert "Add to my calendar" not in client.get(PAGE).text


@pytest.mark.parametrize(
    ("ahead", "door", "said"),
    [("0", "", "Free"), ("5", "5", "£5"), ("", "7.5", "£7.50 at the door"), ("5", "", "£5")],
)
def test_a_price_reads_as_a_poster_would_put_it(event, organizer, client, ahead, door, said):
    save(organizer, price=ahead, door_price=door, currency_sign="£")
    assert f"Price {said} How to pay" in words(client.get(PAGE))


def test_saving_for_later_publishes_nothing(club, organizer, client):
    planned(club, published=False)
    save(organizer, **TYPED)
    assert [client.get(each).status_code for each in (PAGE, SIGN_UP, CALENDAR)] == [404] * 3


@pytest.mark.parametrize(
    "wrong", [{"starts_at": "sevenish"}, {"price": "-1"}, {"price": "1.005"}, {"sign_up_limit": "0"}]
)
def test_a_mistake_saves_nothing_and_keeps_what_was_typed(event, organizer, wrong):
    answer = save(organizer, place="Ash Hall", **wrong)
    assert (list(answer.context["form"].errors), 'value="Ash Hall"' in answer.text) == (list(wrong), True)
    assert Event.objects.get().place == TYPED["place"]


def test_saving_the_hall_leaves_sign_up_as_it_was(event, organizer):
    assert organizer.post("/organize/events/club-night/hall/", {"round_minutes": 20}).status_code == 302
    assert Event.objects.values_list("sign_up_open", "sign_up_limit").get() == (True, 2)


def test_the_email_has_the_link_only_where_it_opens_from_home(event, organizer, settings):
    assert "http" not in organizer.get(INVITE).context["email"]
    settings.SITE_URL = "https://euchre.example.org"
    email = organizer.get(INVITE).context["email"]
    assert email.endswith("Sign up here: https://euchre.example.org/events/club-night/")
    assert "Where: Oak Hall, 4 Mill St; upstairs\n" in email


def test_a_calendar_takes_each_change_even_an_undo(event, club, organizer):
    club.time_zone = "America/Toronto"
    club.save()
    first = entry_in_calendar()
    assert first["dtstart"].dt == datetime.datetime(2026, 1, 20, 23, 30, tzinfo=ZoneInfo("UTC"))
    assert (first["location"], first["description"][:25]) == (TYPED["place"], "Pie at nine.\nAll welcome.")
    save(organizer, starts_at="")
    second = entry_in_calendar()
    assert (second["dtstart"].dt, second["dtend"].dt.day) == (datetime.date(2026, 1, 20), 21)
    undo(event.log.first(), by=UPCARD)
    third = entry_in_calendar()
    assert third["dtstart"].dt == first["dtstart"].dt
    assert first["sequence"] < second["sequence"] < third["sequence"]
    assert first["uid"] == second["uid"] == third["uid"]


def test_a_phone_finds_its_sign_up_again_and_cancelling_moves_the_waiting_list_up(event, client):
    mine = client.post(SIGN_UP, ZOE).url
    _second, third = (Client().post(SIGN_UP, {"name": name}).url for name in ("Yan", "Xi"))
    assert "Cheque to the treasurer" in words(client.get(mine))
    assert "number 1 on the waiting list" in words(Client().get(third))
    assert (mine in client.post(SIGN_UP, ZOE).text, mine in Client().get(SIGN_UP).text) == (True, False)
    assert "cancelled" in words(client.post(mine, follow=True))
    assert "You have a place" in words(Client().get(third))


def test_someone_who_is_checked_in_must_tell_the_organizer(event, client):
    mine = client.post(SIGN_UP, ZOE).url
    check_in(event, "Zoe Park", by=UPCARD)
    assert "You are checked in already" in words(client.post(mine, follow=True))
    assert not SignUp.objects.get().set_aside


def test_fewer_places_first_shows_who_would_lose_theirs(event, organizer):
    sign_up(event, "Zoe"), sign_up(event, "Yan")
    asked = save(organizer, sign_up_limit="1")
    assert ("Yan has a place now" in words(asked), Event.objects.get().sign_up_limit) == (True, 2)
    [form] = [each for each in forms_of(asked) if "confirmed" in each.values]
    organizer.post(form.action, form.values)
    assert Event.objects.get().sign_up_limit == 1


def test_a_pair_signs_up_once_in_either_order(club, client):
    event = planned(club, pairs(2), format_key="swiss", rounds=1)
    set_invitation(event, {"sign_up_open": True}, by=UPCARD)
    assert "Give all 2 players" in words(client.post(SIGN_UP, {"name": "Zoe"}))
    client.post(SIGN_UP, {"name": "Zoe", "partner": "Yan"})
    assert "already on the list" in words(client.post(SIGN_UP, {"name": "Yan", "partner": "Zoe"}))
    assert SignUp.objects.get().name == "Zoe & Yan"


def test_a_team_follows_its_players_in_under_one_spelling_but_not_over_the_organizers(event):
    sign_up(event, "Zoe", label="Team Hope"), sign_up(event, "Yan", label="team  hope")
    zoe, yan = (check_in(event, name, by=UPCARD) for name in ("Zoe", "Yan"))
    assert (zoe.label, yan.label) == ("Team Hope", "Team Hope")
    Entry.objects.filter(pk=zoe.pk).update(label="Bowers")
    assert check_in(event, "Zoe", by=UPCARD).label == "Bowers"


def test_contact_details_and_answers_reach_no_public_address_export_or_copy(event, club, client, organizer):
    client.post(SIGN_UP, ZOE)
    check_in(event, "Zoe Park", by=UPCARD)
    assert SignUp.objects.values_list("contact", "answer").get() == ("zoe@example.org", "Walnuts")
    given = [client.get(address).content for address in addresses(event).values()]
    given += [content for _name, content in site_files(club)]
    given.append(organizer.get(addresses(event)["export"].replace("csv", "json")).content)
    assert sum(b"Zoe Park" in each for each in given) > 5
    assert not [each for each in given if b"zoe@" in each or b"Walnuts" in each]


def test_erasure_clears_a_sign_up_and_the_invitation_and_their_log(event, club, client, organizer):
    save(organizer, contact="Ask Zoe Park", description="Zoe Park bakes.")
    client.post(SIGN_UP, ZOE | {"label": "Zoe Park's team"})
    sign_up(event, "Yan", contact="555-0142", answer="Coming with Zoe Park")
    before = entry_in_calendar()["sequence"]
    player = check_in(event, "Zoe Park", by=UPCARD).player
    erase_player(player, by=AGREED)
    stored = everything_stored(club)
    assert [each for each in ("Zoe", "zoe@", "Walnuts", "555-0142") if each in stored] == ["555-0142"]
    assert ("Zoe" in client.get(PAGE).text, entry_in_calendar()["sequence"] > before + 1) == (False, True)


def test_the_details_of_someone_who_never_came_can_be_deleted(event, club, client, organizer):
    client.post(client.post(SIGN_UP, ZOE).url)
    asked = organizer.post(f"{INVITE}forget/")
    assert ("Zoe Park" in words(asked), "zoe@" in everything_stored(club)) == (True, True)
    [form] = [each for each in forms_of(asked) if "confirmed" in each.values]
    organizer.post(form.action, form.values)
    assert not any(each in everything_stored(club) for each in ("zoe@", "Walnuts"))


def test_a_second_tap_on_a_slow_phone_leads_to_the_same_place_and_the_phone_remembers_it(event):
    sent = ZOE | {"csrfmiddlewaretoken": "of one showing"}
    lost, phone = Client().post(SIGN_UP, sent), Client()
    assert phone.post(SIGN_UP, sent).get("Location") == lost["Location"]
    assert "Zoe Park is on the list" in words(phone.get(SIGN_UP))
    stranger = Client().post(SIGN_UP, ZOE | {"csrfmiddlewaretoken": "of another"})
    assert ("already on the list" in words(stranger), event.sign_ups.count()) == (True, 1)
