import re
from collections import Counter
from types import SimpleNamespace

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client

from league.actions.club.clubs import chosen_or_first_club
from league.actions.club.organizers import first_invitation, invite, set_password
from league.actions.events.demo import set_up_demo
from league.models import Club, Event
from league.runtime import throttles
from tests.nights import begun, words

WELCOME = {"club_name": "Oak Hall", "username": "Pat", "password": "left bower 9"}


@pytest.mark.django_db
def test_the_one_time_link_makes_the_organizer_once_and_leads_to_the_first_event(client):
    link = f"/welcome/{first_invitation().token}/"
    assert "too short" in words(client.post(link, WELCOME | {"password": "abc"}))
    assert "What kind of night is it?" in words(client.post(link, WELCOME, follow=True))
    assert "has been used" in words(Client().post(link, WELCOME | {"username": "Sam"}, follow=True))
    assert (User.objects.count(), first_invitation()) == (1, None)


@pytest.mark.django_db
def test_the_first_organizer_takes_over_the_club_that_a_command_made(client):
    club = chosen_or_first_club(None)
    client.post(f"/welcome/{first_invitation().token}/", WELCOME)
    assert [(each.pk, each.name) for each in User.objects.get().clubs.all()] == [(club.pk, "Oak Hall")]


@pytest.mark.django_db
def test_the_demo_is_marked_as_made_up_is_never_the_default_club_and_goes_in_one_click(client):
    set_up_demo()
    set_up_demo()
    assert Counter((event.finished, bool(event.season)) for event in Event.objects.all()) == {
        (True, True): 10,
        (False, False): 3,
    }
    assert "Matches played: 12 of 24" in words(client.get("/events/pub-league/averages/"))
    assert "Matches played: 12 of 30" in words(client.get("/events/pairs-league/fixtures/"))
    assert "Made-up demo" in words(client.get("/events/tonights-mixer/"))
    page = client.post(f"/welcome/{first_invitation().token}/", WELCOME, follow=True)
    assert "Create the first event" in words(page)
    client.post(f"/organize/clubs/{Club.objects.get(is_demo=True).slug}/delete-demo/")
    assert ([club.name for club in Club.objects.all()], Event.objects.count()) == (["Oak Hall"], 0)


def test_an_owner_invites_and_removes_an_organizer_who_can_do_neither(organizer, client, club):
    page = "/organize/clubs/elm-street/organizers/"
    link = re.search(r"/welcome/[\w-]+/", organizer.post(f"{page}invite/", follow=True).text)[0]
    client.post(link, {"username": "Sam", "password": "right bower 9"})
    pat, sam = User.objects.order_by("id")
    assert [client.post(f"{page}{what}/").status_code for what in ("invite", f"{pat.pk}/remove")] == [
        403,
        403,
    ]
    assert "needs an owner" in words(organizer.post(f"{page}{pat.pk}/remove/", follow=True))
    asked = organizer.post(f"{page}{sam.pk}/remove/").context["asking"]
    organizer.post(f"{page}{sam.pk}/remove/", {"confirmed": asked.token})
    assert client.get(page).url == f"/login/?next={page}"


def test_a_forgotten_password_is_reset_with_a_printed_link_that_works_once(organizer, client, upcard):
    link = re.search(r"/welcome/[\w-]+/", upcard("reset_password", "pat"))[0]
    client.post(link, {"password": "right bower 9"})
    Client().post(link, {"password": "someone else's"})
    assert User.objects.get().check_password("right bower 9")
    assert organizer.get("/organize/").url.startswith("/login/")


def test_wrong_passwords_lock_one_name_out_and_not_the_hall(organizer, client, club):
    club.organizers.add(User.objects.create_user("Sam", password="right bower 9"))
    for _ in range(10):
        client.post("/login/", {"username": "Pat", "password": "guess"})
    assert client.post("/login/", {"username": "Pat", "password": "left bower 9"}).status_code == 429
    assert client.post("/login/", {"username": "Sam", "password": "right bower 9"}).status_code == 302


def log_in(name, password):
    """Whom it lets in, or else the status."""
    browser = Client()
    status = browser.post("/login/", {"username": name, "password": password}).status_code
    return get_user(browser).get_username() or status


@pytest.mark.parametrize("typed", ["élise roy", "ÉLISE ROY", "  Élise   Roy "])
def test_case_and_spaces_do_not_count_in_an_organizers_name(club, upcard, typed):
    User.objects.create_user("Élise Roy", password="right bower 9")
    User.objects.create_user("Sam")
    assert (log_in(typed, "right bower 9"), log_in(typed, "RIGHT BOWER 9")) == ("Élise Roy", 200)
    assert "for Élise Roy" in upcard("reset_password", typed)
    again = Client().post(invite(club).get_absolute_url(), {"username": typed, "password": "left bower 10"})
    assert ("already logs in with that name" in words(again), User.objects.count()) == (True, 2)


def test_wrong_passwords_count_together_however_the_name_is_typed_until_a_new_password(db):
    marge = User.objects.create_user("Marge", password="right bower 9")
    for typed in ["marge", "MARGE", " Marge", "mArge ", "Marge"] * 2:
        log_in(typed, "guess")
    assert log_in("marGE", "right bower 9") == 429
    set_password(marge, "left bower 10")
    assert log_in("marge", "left bower 10") == "Marge"


def test_two_older_accounts_that_differ_only_in_case_each_log_in_even_after_a_restore(club, upcard, tmp_path):
    passwords = {"Marge": "right bower 9", "marge": "left bower 10"}
    club.organizers.add(*(User.objects.create_user(name, password=each) for name, each in passwords.items()))
    assert [log_in(f" {name}", each) for name, each in passwords.items()] == ["Marge", "marge"]
    assert log_in("Marge", "left bower 10") == 200
    assert "for marge" in upcard("reset_password", "marge")
    upcard("backup", tmp_path / "club.zip")
    club.delete(), User.objects.all().delete()
    upcard("restore", tmp_path / "club.zip")
    assert [log_in(*each) for each in passwords.items()] == ["Marge", "marge"]


def test_wrong_codes_stop_one_phone_and_not_the_hall(client, club, monkeypatch):
    monkeypatch.setattr(throttles, "time", SimpleNamespace(time=lambda: 0))
    code = begun(club).tables.get().code
    client.get("/join/")
    assert [client.post("/join/", {"code": "CCCCCCC"}).status_code for _ in range(11)] == [200] * 10 + [429]
    assert Client().post("/join/", {"code": code}).status_code == 302


def test_a_large_request_is_refused_with_the_limit(client, club):
    answer = client.post(begun(club).tables.get().get_absolute_url(), {"key": "k" * 2_000_000})
    assert (answer.status_code, "up to 1 MB" in words(answer)) == (413, True)
