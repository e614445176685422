"""Nobody is made by accident: at the door, on cards, on phones, in pastes, sign-ups and line-ups."""

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from league.actions.club.players import add_players
from league.actions.events.fees import set_prices
from league.actions.events.invitations import set_invitation
from league.actions.events.sign_ups import sign_up
from league.actions.play.finishing import finish
from league.actions.undo import undo
from league.actors import UPCARD, NeedsConfirming
from league.models import Event, Game
from league.reports.who.members import club_resolver
from tests.busy_club import names_that_wait
from tests.consent import AGREED
from tests.desk import MEMBERS, Desk
from tests.leagues import lines, team_league
from tests.match_cards import card_address, organizers_card, send
from tests.nights import EIGHT_HANDS, arrive, begun, planned, seated, words
from tests.page_forms import press
from tests.usual import repeat_event


def test_a_few_letters_on_a_card_find_a_member_who_is_expected_and_someone_who_signed_up(desk):
    arrive(desk.event, "Frank Miller")
    desk.event = repeat_event(desk.event, by=AGREED, with_players=False)
    desk.event.club.players.filter(name="Margaret Olson").delete()
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    sign_up(desk.event, "Margaret Day")
    desk.card("fra", 60)
    desk.card("marg", 70)
    assert desk.points == {"Margaret Day": 70, "Frank Miller": 60}
    assert "Not here yet" not in words(desk.open("door"))


def test_a_slip_at_the_door_waits_as_a_question_and_is_asked_only_once(desk):
    page = desk.door("kathey")
    assert ("Who is “kathey”? Did you mean Kathy Jones?" in words(page), desk.entered) == (True, [])
    assert 'name="name" value=""' in page.text
    desk.door("fra")
    assert "Kathy Jones is in" in words(desk.press(page, "Kathy Jones"))
    assert "has been answered already" in words(desk.press(page, "as someone new"))
    assert (desk.entered, desk.members) == (["Frank Miller", "Kathy Jones"], MEMBERS)
    desk.event = planned(desk.event.club, 0)
    desk.door("kathey")
    assert desk.entered == ["Kathy Jones"]


@pytest.mark.parametrize("way", ["undo", "forget"])
def test_a_wrong_answer_is_not_remembered(desk, way):
    desk.press(desk.door("Kathy Jonas"), "Kathy Jones")
    kathy = reverse("player", args=[desk.event.club.slug, desk.entry("Kathy Jones").player_id])
    desk.undo() if way == "undo" else desk.press(desk.browser.get(kathy), "Ask me again")
    desk.event = planned(desk.event.club, 0)
    assert "Who is “Kathy Jonas”?" in words(desk.door("Kathy Jonas"))


def test_a_card_in_doubt_waits_for_every_organizer_and_is_named_before_finishing(desk):
    arrive(desk.event, "Stan Wisniewski", "Kathy Jones")
    desk.card("Stan Vishnefsky", 61)
    desk.card("kat", 40)
    with pytest.raises(NeedsConfirming, match="doesn't count yet: Stan Vishnefsky · 61"):
        finish(desk.event, by=UPCARD)
    desk.press(desk.open("door"), "Did you mean Stan Wisniewski?")
    assert (desk.points, desk.members) == ({"Stan Wisniewski": 61, "Kathy Jones": 40}, MEMBERS)


def test_a_held_card_can_be_typed_under_another_name(desk):
    desk.card("Stan Vishnefsky", 61)
    page = desk.browser.get(desk.at("score_cards"), {"held": desk.event.held_names.get().pk})
    assert "Whose card" not in words(desk.press(page, "Save the card", who="fra"))
    assert desk.points == {"Frank Miller": 61}


def test_a_phone_is_offered_only_those_on_its_page_and_other_doubts_go_to_the_organizer(desk):
    arrive(desk.event, "Kathy Jones")
    room, phone = reverse("whose_card", args=[desk.event.tables.get().token]), Client()
    assert "Are you on the list already? Club night Kathy Jones" in words(
        phone.post(room, {"name": "Kathey Jones"})
    )
    assert "Frank" not in words(Client().post(room, {"name": "fra"}, follow=True))
    card = phone.post(room, {"name": "Stan Vishnefsky"}, follow=True)
    assert "Wisniewski" not in card.text
    phone.post(card.wsgi_request.path, {"box_1": "9"})
    desk.press(desk.open("score_cards"), "Stan Wisniewski")
    phone.post(card.wsgi_request.path, {"box_2": "7"})
    assert (desk.points, "Stan Vishnefsky" in desk.members) == ({"Stan Wisniewski": 16}, False)


def test_a_paste_is_read_as_a_person_would_and_its_doubts_are_asked(desk):
    pasted = "Miller, Frank\n2.Cy Three\nRay Holt - paid\nJim/Pat Kelly\nPeggy Olson"
    asked = desk.paste(pasted, ask_together="apart")
    assert ("Who is “Peggy Olson”?" in words(asked), desk.entered) == (True, [])
    [question] = [each.name for each in asked.context["form"].questions if "who" in each.name]
    desk.paste(pasted, ask_together="apart", **{question: "Margaret Olson"})
    assert desk.entered == [
        "Cy Three",
        "Frank Miller",
        "Jim Kelly",
        "Margaret Olson",
        "Pat Kelly",
        "Ray Holt",
    ]
    desk.event = planned(desk.event.club, 0)
    desk.paste("Peggy Olson")
    assert desk.entered == ["Margaret Olson"]


def test_a_couple_typed_at_the_door_are_two(desk):
    desk.door("Frank and Carol Miller")
    assert desk.entered == ["Carol Miller", "Frank Miller"]


def test_places_count_everyone_who_is_coming_and_none_is_taken_back(desk):
    set_invitation(desk.event, {"sign_up_open": True, "sign_up_limit": 4}, by=UPCARD)
    arrive(desk.event, "Frank Miller", "Kathy Jones")
    sign_up(desk.event, "Jones, Kathy")
    zoe = sign_up(desk.event, "Zoe Park")
    assert "Places left: 1" in words(Client().get(desk.at("sign_up")))
    arrive(desk.event, "Stan Wisniewski", "Margaret Olson")
    yan = sign_up(desk.event, "Yan Ito")
    assert "Every place is taken" in words(Client().get(desk.at("sign_up")))
    said = [words(Client().get(reverse("signed_up", args=[each.token]))) for each in (zoe, yan)]
    assert ("You have a place" in said[0], "number 1 on the waiting list" in said[1]) == (True, True)


def test_someone_who_pays_ahead_and_cancels_is_listed_only_until_the_refund(desk):
    set_prices(desk.event, {"price": 500}, by=UPCARD)
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    signed = sign_up(desk.event, "Kathy Jones")
    desk.press(desk.open("door"), "They paid ahead")
    Client().post(reverse("signed_up", args=[signed.token]))
    page = desk.open("door")
    assert ("Kathy Jones Cancelled: refund due" in words(page), "Not here yet" in words(page)) == (
        True,
        False,
    )
    assert "Kathy Jones" not in words(desk.press(desk.press(page, "Refund"), "Refund the fee"))


def test_a_team_is_asked_for_only_where_the_event_has_teams(desk):
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    assert "Your team" not in words(Client().get(desk.at("sign_up")))
    Client().post(desk.at("sign_up"), {"name": "Zoe Park", "label": "Aces"})
    set_invitation(desk.event, {"asks_team": True}, by=UPCARD)
    for name, label in (("Yan Ito", "None."), ("Xi Wu", "Bowers")):
        Client().post(desk.at("sign_up"), {"name": name, "label": label})
    assert [each.label for each in Event.objects.get().sign_ups.all()] == ["", "", "Bowers"]


def test_a_line_up_is_asked_about_and_a_captain_is_shown_no_other_member(club, organizer):
    add_players(club, MEMBERS)
    line = lines(team_league(club, 2))[0]
    [first, second, *_more], captain = line.entries[0].players, Client()
    club.players.filter(pk=first.pk).update(name="Gus Ferris", key="gus ferris")
    club.players.filter(pk=second.pk).update(name="Hal Yoder", key="hal yoder")
    typed = {"name_0_0_0": "gus", "name_0_0_1": "Hal Yodder", "name_0_1_0": "Stan Vishnefsky"}
    asked = send(card_address(line, 0), browser=captain, **typed)
    assert ("Who is “Hal Yodder”?" in words(asked), "Wisniewski" in asked.text) == (True, False)
    answer = {asked.context["form"].questions[0].name: "Hal Yoder"}
    press(captain, send(card_address(line, 0), browser=captain, **typed, **answer), "Save the card")
    question = press(
        organizer, organizer.get(reverse("organize_fixtures", args=[line.event.slug])), "Stan Wisniewski"
    )
    press(organizer, question, "Merge them")
    page = organizer.get(organizers_card(line))
    assert all(f'value="{name}"' in page.text for name in ("Gus Ferris", "Hal Yoder", "Stan Wisniewski"))
    assert not club.players.filter(name__in=typed.values()).exists()


def test_a_substitutes_name_is_resolved_too(club, organizer):
    add_players(club, MEMBERS)
    desk = Desk(organizer, begun(club))
    page = desk.open("substitute", Game.of(desk.event).get().pk)
    asked = desk.press(page, "Save", seat=1, name="Kathey Jones")
    answer = {asked.context["form"].questions[0].name: "Kathy Jones"}
    desk.press(desk.press(asked, "Save", **answer), "Give them the game")
    assert (seated(Game.of(desk.event).get())[0], len(desk.members)) == ("Kathy Jones", 8)


def test_a_phone_and_a_paste_know_who_signed_up(desk):
    set_invitation(desk.event, {"sign_up_open": True}, by=UPCARD)
    sign_up(desk.event, "Harriet Day")
    assert "Who is “Harriett Day”? " in words(desk.paste("Harriett Day"))
    Client().post(reverse("whose_card", args=[desk.event.tables.get().token]), {"name": "Hariet Day"})
    page = desk.press(desk.open("door"), "Harriet Day")
    assert (desk.entered, "Not here yet" in words(page)) == (["Harriet Day"], False)


def test_one_word_on_a_phone_names_no_member_who_is_not_entered(desk):
    desk.press(desk.door("Peggy"), "Margaret Olson")
    desk.event = planned(desk.event.club, 0, EIGHT_HANDS, format_key="cards")
    room = reverse("whose_card", args=[desk.event.tables.get().token])
    assert "Olson" not in Client().post(room, {"name": "Peggy"}, follow=True).text
    assert "Did they mean a member? Margaret Olson" in words(desk.open("door"))


def test_letters_that_fit_nobody_make_nobody(desk):
    desk.card("xrq", 9)
    assert ("Who is “zzk”? Add “zzk” as someone new" in words(desk.door("zzk")), desk.members) == (
        True,
        MEMBERS,
    )


def test_questions_singles_strays_and_slips_survive_a_backup(club, organizer, tmp_path):
    names_that_wait(club)
    call_command("backup", str(tmp_path / "club.zip"))
    club.events.all().delete()
    club.delete()
    call_command("restore", str(tmp_path / "club.zip"))
    desk = Desk(organizer, Event.objects.get())
    page = words(desk.open("door"))
    assert all(said in page for said in ("Who is “Kathy Jnoes”?", "Waiting for a partner", "Not here yet: 1"))
    assert (club_resolver(desk.event.club).spoken("Kathey").sure, "Gus Ferris" in desk.members) == (
        "Kathy Jones",
        False,
    )
    undo(desk.event.log.filter(verb="withdrew").first(), by=AGREED)
    assert "Gus Ferris" in desk.members
