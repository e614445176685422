"""Running the laptop is an owner's duty. It is handed on, and removal ends all that came with it."""

import io

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from league.actions.club.backups import choose_second_folder
from league.actions.club.clubs import create_club
from league.actions.club.organizers import first_invitation, found_club, invite, password_link
from league.actions.jobs.running import run_chores_here
from league.actions.play.rounds import start_round
from league.actions.transfer import upgrading
from league.actors import UPCARD
from league.models import Club, Invitation
from league.reports.transfer.backups import write_backup
from league.runtime.phone_switch import PhoneSwitch
from league.runtime.second_folder import is_a_laptop
from tests.nights import planned, words
from tests.page_forms import press

CLUB, DEMO, PHONES = "/organize/clubs/elm-street/", "/organize/clubs/demo/", "/organize/phones/"


def logged_in(name):
    browser = Client()
    browser.force_login(User.objects.get(username=name))
    return browser


def runs_it():
    return User.objects.get(is_staff=True).username


def address(name, button):
    return f"{CLUB}organizers/{User.objects.get(username=name).pk}/{button}/"


@pytest.fixture
def stick(organizer, club, tmp_path, monkeypatch, settings):
    """Pat runs the laptop, and has chosen this folder. Kim and then Sam are owners too."""
    settings.ALLOWED_HOSTS = list(settings.ALLOWED_HOSTS)  # The switch changes them.
    switch = PhoneSwitch(8000, lambda host: None, is_on=False, is_remembered=False, busy_port=None)
    monkeypatch.setattr(PhoneSwitch, "current", switch)
    User.objects.update(is_staff=True)
    create_club("Demo", is_demo=True)
    for name in ("Kim", "Sam"):
        club.owners.add(club.organizers.create(username=name, password="hash"))
    if is_a_laptop():
        choose_second_folder(str(tmp_path))
    return tmp_path


def has_passed(club, stick, to):
    pat, heir, copies = logged_in("Pat"), logged_in(to), set(stick.rglob("*.zip"))
    assert (runs_it(), pat.get(DEMO).status_code, heir.get(DEMO).status_code) == (to, 404, 200)
    assert not Invitation.still_open().exclude(user=None).exists()
    if is_a_laptop():
        assert pat.post(PHONES, {"phones": "in"}).status_code == 403
        assert "Phones are let in" in press(heir, heir.get(PHONES), "Let phones in").text
        start_round(planned(club), 1, by=UPCARD)
        run_chores_here()
        assert (set(stick.rglob("*.zip")), len(copies)) == (copies, 1)
        assert f"backups are no longer copied to {stick}" in words(heir.get(CLUB))
        heir.post(f"{CLUB}backups/", {"folder": ""})
        assert "no longer copied" not in words(heir.get(CLUB))
    return True


@pytest.mark.parametrize(
    ("who", "button", "label", "heir"),
    [
        ("Sam", "remove", "Remove them", "Sam"),
        ("Sam", "not-owner", "No longer an owner", "Sam"),
        ("Pat", "remove", "Remove them", "Kim"),
        ("Pat", "not-owner", "No longer an owner", "Kim"),
    ],
)
def test_the_laptop_passes_to_the_owner_who_acts_or_else_the_oldest(
    organizer, club, stick, who, button, label, heir
):
    invite(club), password_link(User.objects.get(username="Sam"))
    browser = logged_in(who)
    question = browser.post(address("Pat", button))
    assert (f"{heir} will run this laptop" in words(question)) == is_a_laptop()
    assert (f"no longer be copied to {stick}" in words(question)) == is_a_laptop()
    assert ("new password stop working, for: Sam" in words(question), runs_it()) == (True, "Pat")
    done = "Pat no longer organizes" if button == "remove" else "Pat is no longer an owner"
    assert done in words(press(browser, question, label))
    assert not Invitation.still_open().exists()
    assert organizer.get("/organize/password/").status_code == (302 if button == "remove" else 200)
    assert has_passed(club, stick, heir)


def test_only_whoever_runs_it_hands_it_on_and_only_to_an_owner(organizer, club, stick):
    club.organizers.create(username="Lee")
    assert "Only the owner who runs" in words(logged_in("Kim").post(address("Kim", "laptop"), follow=True))
    assert "Hand the laptop on" not in words(logged_in("Kim").get(f"{CLUB}organizers/"))
    page = organizer.get(f"{CLUB}organizers/")
    assert ("Hand the laptop on" in words(page)) == is_a_laptop()
    if is_a_laptop():
        assert "Make them an owner first" in words(organizer.post(address("Lee", "laptop"), follow=True))
        question = press(organizer, page, "Hand the laptop on")
        assert "Kim Owner Runs this laptop" in words(press(organizer, question, "Hand the laptop on"))
        assert has_passed(club, stick, "Kim")


def test_an_owner_of_another_club_keeps_the_laptop_and_their_log_in(organizer, stick):
    (oak := create_club("Oak")).owners.add(oak_owner := User.objects.get(username="Pat"))
    oak.organizers.add(oak_owner)
    question = (sam := logged_in("Sam")).post(address("Pat", "remove"))
    assert ("go on running this laptop" in words(question)) == is_a_laptop()
    press(sam, question, "Remove them")
    opened = [organizer.get(page).status_code for page in (CLUB, "/organize/clubs/oak/")]
    assert (runs_it(), opened) == ("Pat", [404, 200])


def removed_as_release_2_did(club):
    pat = User.objects.get(username="Pat")
    club.owners.remove(pat), club.organizers.remove(pat)


def test_older_data_comes_right_when_it_is_opened(organizer, club, stick, monkeypatch):
    removed_as_release_2_did(club)
    password_link(User.objects.get(username="Sam"))
    monkeypatch.setattr(upgrading, "prepare_database", lambda: None)
    upgrading.prepare_data()
    assert organizer.get("/organize/password/").status_code == 302
    assert has_passed(club, stick, "Kim")


@pytest.mark.parametrize("of_the_site", [True, False])
def test_an_older_backup_comes_right_on_another_laptop(club, stick, client, of_the_site):
    removed_as_release_2_did(club)
    sam = User.objects.get(username="Sam")
    write_backup(file := io.BytesIO(), **{} if of_the_site else {"club": club, "for_user": sam})
    Club.objects.all().delete(), User.objects.all().delete()
    typed = {"restore": "yes", "backup": SimpleUploadedFile("club.zip", file.getvalue())}
    assert "is restored" in words(client.post(first_invitation().get_absolute_url(), typed, follow=True))
    assert runs_it() == "Kim"


def test_on_a_laptop_whose_clubs_a_command_made_the_first_owner_runs_it(db):
    for name in ("Kim", "Sam"):
        link = found_club(f"{name}'s club")[1].get_absolute_url()
        Client().post(link, {"username": name, "password": "left bower 9"})
    assert [each.username for each in User.objects.filter(is_staff=True)] == ["Kim"] * is_a_laptop()
