"""Removals, erasures and privacy outlast reopening, going back and a lost disk."""

import io
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from league.actions.club.backups import choose_second_folder
from league.actions.club.clubs import save_rule_set
from league.actions.club.erasure import erase_player
from league.actions.club.players import add_players, edit_player
from league.actions.events.invitations import set_invitation
from league.actions.events.set_up import delete_unplayed_event, publish
from league.actions.jobs.running import run_chores_here
from league.actions.leagues.fixtures import give_captains_link
from league.actions.leagues.seasons import season_called
from league.actions.play.finishing import finish
from league.actions.play.rounds import start_round
from league.actions.transfer import going_back
from league.actions.transfer.going_back import go_back
from league.actions.transfer.restoring import restore
from league.actors import UPCARD
from league.models import Club, Entry, Event, Fixture, Partnership, Season, Table, Team
from league.reports.transfer.backups import write_backup
from league.reports.transfer.going_back import Comparison
from league.runtime.backup_folder import oldest_first, writing_backups
from tests.busy_club import fill, league_under_way
from tests.consent import AGREED
from tests.nights import arrive, begun, planned, play_round, preset, words
from tests.page_forms import press

CLUB, RESTORE = "/organize/clubs/elm-street/", "Restore the backup"
NAMES, WARNING = ["Zelda Quux", "Bo Diaz", "Cy Moss", "Di Park"], "may still hold what was erased"
on_a_laptop = pytest.mark.skipif(connection.vendor != "sqlite", reason="A laptop runs on SQLite")


@pytest.fixture
def kim(organizer, club):
    return club.organizers.create(username="Kim", password="x")


def saved(club):
    write_backup(file := io.BytesIO(), club)
    return file


def question(organizer, file):
    sent = {"backup": SimpleUploadedFile("a.zip", file.getvalue())}
    return organizer.post(f"{CLUB}backups/restore/", sent, follow=True)


def erase(club, name="Zelda Quux"):
    erase_player(club.players.get(name=name), by=AGREED)
    run_chores_here()


def holds_her(path):
    with zipfile.ZipFile(path) as archive:
        return any(b"Zelda" in archive.read(name) for name in archive.namelist())


def links():
    tokens = (set(model.objects.values_list("token", flat=True)) for model in (Table, Team, Fixture))
    return set(Table.objects.values_list("code", flat=True)).union(*tokens) - {None}


def test_a_removal_ends_a_finished_nights_links_but_not_its_players_own(organizer, club, kim):
    event = begun(club)
    file, old, own = saved(club), links(), set(Entry.objects.values_list("token"))
    play_round(event, 1)
    finish(event, by=AGREED)
    asked = organizer.post(f"{CLUB}organizers/{kim.pk}/remove/")
    assert "Finished events get new links" in words(asked)
    assert "signs again" not in words(asked) + words(press(organizer, asked, "Remove them", offered="yes"))
    assert not old & links()
    asked = question(organizer, file)
    assert "Replaced every link" not in words(asked)
    press(organizer, asked, RESTORE)
    assert (Event.objects.get().finished, old & links()) == (False, set())
    assert set(Entry.objects.values_list("token")) == own


def test_tables_matches_and_captains_that_come_back_get_new_links(club):
    event = planned(club, 4)
    small, first = saved(club), links()
    arrive(event, "W", "X", "Y", "Z")
    start_round(event, 1, by=UPCARD)
    give_captains_link(league_under_way(club).entries.first(), by=UPCARD)
    large, old = saved(club), links()
    for file in (small, large):
        go_back(club, file, by=AGREED)
    assert (old & links(), len(links())) == (first, len(old))


def test_a_new_event_at_a_deleted_ones_address_does_not_publish_it(organizer, club, client):
    earlier = planned(club)
    file = saved(club)
    publish(earlier, False, by=AGREED)
    delete_unplayed_event(earlier, by=AGREED)
    assert begun(club).slug == earlier.slug
    theirs, asked = links(), question(organizer, file)
    assert ("is deleted" in words(asked), "come back unpublished" in words(asked)) == (True, True)
    press(organizer, asked, RESTORE)
    assert (client.get(earlier.get_absolute_url()).status_code, theirs & links()) == (404, set())


@pytest.mark.parametrize("stays_ticked", [False, True])
def test_asked_again_the_box_as_shown_decides(organizer, club, stays_ticked):
    event = planned(club)
    file = saved(club)
    delete_unplayed_event(event, by=AGREED)
    asked = question(organizer, file)
    add_players(club, ["New Guy"])
    again = press(organizer, asked, RESTORE, offered="yes")
    assert (again.text.count('name="offered"'), 'name="offered" value="yes" checked' in again.text) == (
        1,
        True,
    )
    press(organizer, again, RESTORE, **{} if stays_ticked else {"offered": []})
    assert Event.objects.get().published == stays_ticked


def test_an_unchanged_club_has_nothing_listed(club):
    fill(club)
    with going_back.reading_backup(saved(club)) as backup:
        assert Comparison(club, backup.in_place_of(club)).lines() == []


def test_going_back_names_teams_retirements_rules_and_what_the_public_sees_again(organizer, club):
    event = planned(club, NAMES)
    set_invitation(event, {"place": "12 Home Lane", "contact": "555-0101"}, by=UPCARD)
    season_called(club, "Winter")
    save_rule_set(club, "Ours", preset("four"))
    file = saved(club)
    set_invitation(event, {"place": "Hall", "contact": "", "description": "Bring pie"}, by=UPCARD)
    organizer.post(f"{CLUB}partnerships/", {"names": "Aces: Bo Diaz & Di Park"})
    edit_player(club.players.get(name="Cy Moss"), name="Cy Moss", retired=True)
    Season.objects.update(best=5)
    club.rule_sets.update(stored_rules=preset("four").to_json() | {"rules_text": "No talking"})
    said = words(question(organizer, file))
    for line in (
        "The public sees earlier details of Club night of 2026-01-20 again: venue and contact.",
        "go, or become as they were: Aces.",
        "no longer retired: Cy Moss.",
        "The season Winter gets its earlier rules back.",
        "saved rules become as they were: Ours.",
    ):
        assert line in said


def test_a_change_that_leaves_the_words_the_same_is_asked_about_too(organizer, club, monkeypatch):
    add_players(club, NAMES)
    file = saved(club)
    organizer.post(f"{CLUB}partnerships/", {"names": "Aces: Bo Diaz & Di Park"})
    asked = question(organizer, file)

    def after_a_change():
        Partnership.objects.update(retired=True)
        return writing_backups()

    monkeypatch.setattr(going_back, "writing_backups", after_a_change)
    again = press(organizer, asked, RESTORE)
    assert ("saved after you were asked" in words(again), Partnership.objects.count()) == (True, 1)
    assert "is restored" in words(press(organizer, again, RESTORE))


@pytest.mark.parametrize(
    ("route", "button", "owners", "organizers"),
    [
        ("remove", "Remove them", {"Pat": True}, 1),
        ("not-owner", "No longer an owner", {"Pat": True}, 2),
        pytest.param("laptop", "Hand the laptop on", {"Pat": False, "Kim": True}, 2, marks=on_a_laptop),
    ],
)
def test_the_latest_backup_knows_who_runs_the_club(organizer, club, kim, route, button, owners, organizers):
    User.objects.filter(username="Pat").update(is_staff=True)
    club.owners.add(kim)
    begun(club)
    run_chores_here()
    press(organizer, organizer.post(f"{CLUB}organizers/{kim.pk}/{route}/"), button)
    run_chores_here()
    now = links()
    Club.objects.all().delete()
    User.objects.all().delete()
    [back] = restore(io.BytesIO(oldest_first("automatic-*")[-1].read_bytes())).clubs
    found = dict(back.owners.values_list("username", "is_staff"))
    assert (found, back.organizers.count(), links()) == (owners, organizers, now)


def test_the_latest_backup_is_of_the_club_as_it_went_back(club):
    file = saved(club)
    begun(club, NAMES)
    run_chores_here()
    go_back(club, file, by=AGREED)
    run_chores_here()
    assert [holds_her(each) for each in oldest_first("automatic-*")] == [True, False]


@on_a_laptop
def test_a_former_second_folder_is_cleaned_or_named_until_it_is_given_up(organizer, club, kim, tmp_path):
    User.objects.filter(username="Pat").update(is_staff=True)
    club.owners.add(kim)
    begun(club, NAMES)
    run_chores_here()
    (stick := tmp_path / "stick").mkdir()
    choose_second_folder(str(stick))
    press(organizer, organizer.post(f"{CLUB}organizers/{kim.pk}/laptop/"), "Hand the laptop on")
    choose_second_folder("")
    erase(club)
    assert [holds_her(each) for each in stick.iterdir()] == [False]
    stick.rename(tmp_path / "away")
    erase(club, "Bo Diaz")
    page = organizer.get(f"{CLUB}backups/")
    assert f"{stick} Upcard can't find" in words(page)
    press(organizer, press(organizer, page, "Stop looking for it"), "Stop looking for it")
    run_chores_here()
    assert WARNING not in words(organizer.get(CLUB))


def test_the_hosts_empty_folder_is_missed_only_once_it_has_had_a_copy(organizer, club, settings, tmp_path):
    event = begun(club, NAMES)
    run_chores_here()
    (disk := tmp_path / "disk").mkdir()
    settings.SECOND_FOLDER = str(disk)
    erase(club)
    assert WARNING not in words(organizer.get(CLUB))
    play_round(event, 1)
    run_chores_here()
    disk.rename(tmp_path / "unmounted")
    disk.mkdir()
    erase(club, "Bo Diaz")
    assert WARNING in words(organizer.get(CLUB))
