"""Erasing a person cleans the club's backups, deletes none, and names those that it can't clean."""

import io
import json
import lzma
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from django.contrib.auth.models import User

from league.actions.club.clubs import create_club
from league.actions.club.erasure import erase_player
from league.actions.club.merges import merge_players
from league.actions.club.players import add_players, edit_player
from league.actions.events.invitations import set_invitation
from league.actions.events.sign_ups import forget_private_details, sign_up
from league.actions.jobs.running import clean_what_is_plugged_in_again, run_chores_here
from league.actions.play.rounds import start_round
from league.actions.transfer import cleaning
from league.actions.transfer.going_back import go_back
from league.actions.transfer.restoring import restore
from league.actors import UPCARD
from league.models import Club, Event, Job, Merge, Player, SignUp
from league.reports.standings.ranking import standings
from league.reports.transfer.backups import write_backup
from league.runtime.backup_folder import backup_folder
from tests.consent import AGREED
from tests.nights import begun, play_round, words
from tests.page_forms import forms_of
from tests.usual import undo_merge

CLUB, FORMATS = "/organize/clubs/elm-street/", Path(__file__).parents[3] / "formats"
NAMES = ["Zelda Quux", "Bo Diaz", "Cy Moss", "Di Park"]
TRACE, WARNING = re.compile("zeld|quux|zq@", re.IGNORECASE), "may still hold what was erased"


def text_of(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


def files(folder=None):
    return {path: path.read_bytes() for path in (folder or backup_folder()).iterdir()}


def holding_her(folder=None):
    return [path for path in files(folder) if TRACE.search(text_of(path))]


def erase(club, name="Zelda Quux"):
    erase_player(club.players.get(name=name), by=AGREED)
    run_chores_here()


def downloaded(club):
    write_backup(file := io.BytesIO(), club)
    return file


def names(club):
    return set(club.players.values_list("name", flat=True))


@pytest.fixture
def night(club):
    event = begun(club, NAMES)
    run_chores_here()
    return event


@pytest.fixture
def stick(settings, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    settings.SECOND_FOLDER = str(folder)
    return folder


def test_all_of_a_clubs_backups_stay_and_are_cleaned_and_no_others_are_touched(stick, night, club, organizer):
    play_round(night, 1)
    other, demo = create_club("Other"), create_club("Demo", is_demo=True)
    for each in (other, demo):
        begun(each, NAMES)
    run_chores_here()
    before, points = files() | files(stick), [row.points for row in standings(night).rows]
    listed = words(organizer.get(f"{CLUB}backups/"))
    assert re.search("Club night, Jan. 20, 2026 After round 1 .* In round 1 ", listed)
    erase(demo)
    assert files() | files(stick) == before

    erase_player(club.players.get(name="Zelda Quux"), by=AGREED)
    assert "Upcard is cleaning them now" in words(organizer.get(f"{CLUB}backups/"))
    run_chores_here()
    after, others = files() | files(stick), [path for path in before if other.uid in path.name]
    assert (len(before), len(others), after.keys()) == (6, 2, before.keys())
    assert holding_her() + holding_her(stick) == [path for path in before if path in others]
    assert all(after[path] == before[path] for path in others)
    assert words(organizer.get(f"{CLUB}backups/")) == listed

    Club.objects.all().delete()
    with max(stick.glob(f"*{club.uid}*")).open("rb") as file:
        [back] = restore(file).clubs
    assert names(back) == {"Former player 1", *NAMES[1:]}
    assert [row.points for row in standings(back.events.get()).rows] == points


def test_a_stick_that_is_out_is_named_and_is_cleaned_when_it_is_back(stick, night, club, organizer):
    away = stick.rename(stick.with_name("away"))
    erase(club)
    assert (WARNING in words(organizer.get(CLUB)), holding_her()) == (True, [])
    assert f"{stick} Upcard can't find its backups there" in words(organizer.get(f"{CLUB}backups/"))
    clean_what_is_plugged_in_again()
    assert not Job.objects.filter(state=Job.State.WAITING).exists()
    away.rename(stick)
    clean_what_is_plugged_in_again()
    run_chores_here()
    assert (len(files(stick)), holding_her(stick), WARNING in words(organizer.get(CLUB))) == (1, [], False)


def test_the_organizers_hear_when_the_hosts_folder_is_missed(stick, night, organizer):
    shutil.rmtree(stick)
    start_round(night, 2, by=AGREED)
    run_chores_here()
    assert ("didn't reach the second folder" in words(organizer.get(CLUB)), len(files())) == (True, 2)


def test_what_cannot_be_cleaned_is_left_and_named_and_an_owner_deletes_it(club, organizer):
    Club.objects.all().delete()
    club = Club.objects.create(pk=1, name="Elm Street", slug="elm-street")
    for people in (club.organizers, club.owners):
        people.add(User.objects.get())
    begun(club, NAMES)
    run_chores_here()
    [damaged] = files()
    damaged.write_bytes(damaged.read_bytes()[:500])
    database = backup_folder() / "before-upgrade-2026-01-01-120000-n9.sqlite3"
    database.write_bytes(lzma.decompress((FORMATS / "database-2.sqlite3.xz").read_bytes()))
    before, other = files(), Club.objects.create(pk=2, name="Other", slug="other")
    erase(club)
    page = words(organizer.get(f"{CLUB}backups/"))
    assert (files(), WARNING in page) == (before, True)
    assert (f"{damaged} Upcard can't read it" in page, f"{database} A copy from before" in page) == (
        True,
        True,
    )

    def delete(path):
        page = organizer.post(f"{CLUB}backups/uncleaned/", {"delete": path}, follow=True)
        for form in (each for each in forms_of(page) if "confirmed" in each.values):
            page = organizer.post(form.action, form.values, follow=True)
        run_chores_here()
        return words(page)

    assert "holds other clubs too" in delete(database)
    assert "no longer here" in delete(backup_folder() / ".." / "secret-key")
    other.delete()
    assert all("The file is deleted" in delete(path) for path in (damaged, database))
    assert (files(), WARNING in words(organizer.get(CLUB))) == ({}, False)


def test_a_cleaned_file_that_fails_its_check_replaces_nothing_and_is_tried_again(
    night, club, organizer, monkeypatch
):
    before = files()
    with monkeypatch.context() as patch:
        patch.setattr(cleaning, "erase_again", lambda club, *_more: club.events.all().delete())
        erase(club)
    assert (files(), "couldn't clean it" in words(organizer.get(f"{CLUB}backups/"))) == (before, True)
    organizer.post(f"{CLUB}backups/uncleaned/")
    run_chores_here()
    assert (files().keys(), holding_her()) == (before.keys(), [])


def test_a_backup_that_read_the_club_just_before_the_erasure_is_cleaned_too(club, monkeypatch):
    def write_and_erase(file, club):
        write_backup(file, club)
        erase_player(club.players.get(name="Zelda Quux"), by=AGREED)

    monkeypatch.setattr("league.actions.club.backups.write_backup", write_and_erase)
    begun(club, NAMES)
    run_chores_here()
    assert (len(files()), holding_her()) == (1, [])


def test_a_cleaning_that_is_killed_half_way_goes_on(night, club, monkeypatch):
    start_round(night, 2, by=AGREED)
    run_chores_here()
    put_in_place = cleaning._put_in_place

    def die_after_one(*arguments):
        put_in_place(*arguments)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(cleaning, "_put_in_place", die_after_one)
        with pytest.raises(SystemExit):
            erase(club)
    assert len(holding_her()) == 1
    Job.objects.filter(state=Job.State.RUNNING).update(state=Job.State.WAITING)
    run_chores_here()
    assert (len(files()), holding_her()) == (2, [])


def test_the_whole_sites_files_of_release_2_are_cleaned_and_can_be_gone_back_to(db):
    with (FORMATS / "backup-2.zip").open("rb") as file:
        [club] = restore(file).clubs
    backup_folder().mkdir(exist_ok=True)
    automatic = backup_folder() / "automatic-2026-01-20-190000-n1.zip"
    for path in (automatic, backup_folder() / f"before-restore.{club.slug}.2026-01-20-200000-n2.zip"):
        shutil.copy(FORMATS / "backup-2.zip", path)
    name, rows = "Gus", {each.slug: standings(each).to_json()["rows"] for each in club.events.all()}
    made = json.loads(zipfile.ZipFile(automatic).read("manifest.json"))["made"]
    assert re.search(rf"\b{name}\b", text_of(automatic))
    erase(club, name)
    assert [bool(re.search(rf"\b{name}\b", text_of(path))) for path in files()] == [False, False]
    assert made in text_of(automatic)
    for path in (automatic, FORMATS / "backup-2.zip"):
        go_back(club, io.BytesIO(path.read_bytes()), by=AGREED)
        assert name not in names(club)
        for event in club.events.all():
            now = standings(event).to_json()["rows"]
            assert [each["points"] for each in now] == [each["points"] for each in rows[event.slug]]


def test_a_file_that_two_clubs_share_is_cleaned_only_of_the_one_clubs_person(night, club):
    begun(other := create_club("Other"), NAMES)
    with (shared := backup_folder() / "automatic-2026-01-20-190000-n7.zip").open("wb") as file:
        write_backup(file)
    erase(club)
    Club.objects.all().delete()
    with shared.open("rb") as file:
        assert [names(each) for each in restore(file).clubs] == [{"Former player 1", *NAMES[1:]}, set(NAMES)]
    assert other.name in text_of(shared)


def test_merges_and_new_names_since_the_backup_hide_nobody_and_take_nobody_along(club):
    wrong, twin = add_players(club, ["Yan Ott", "Zeldie Kwux"])
    begun(club, NAMES)
    zelda = club.players.get(name="Zelda Quux")
    merge_players(zelda, wrong, by=AGREED)
    run_chores_here()
    [path], download = files(), downloaded(club)
    undo_merge(Merge.objects.get())
    merge_players(twin, zelda, by=AGREED)
    edit_player(twin, name="Mrs Zeldin", retired=False, contact="")
    erase(club, "Mrs Zeldin")
    assert (holding_her(), "Yan Ott" in text_of(path)) == ([], True)
    go_back(club, download, by=AGREED)
    assert {name for name in names(club) if "Former" not in name} == {"Yan Ott", *NAMES[1:]}


def test_someone_who_had_only_signed_up_then_is_taken_out_too_and_so_are_deleted_details(club):
    event = begun(club, ["Al Roe", *NAMES[1:]])
    set_invitation(event, {"sign_up_open": True, "description": "Pies by Zelda Quux."}, by=UPCARD)
    sign_up(event, "Zelda Quux", contact="zq@example.org")
    sign_up(event, "Yan Ott", contact="yan@example.org")
    run_chores_here()
    [path], download = files(), downloaded(club)
    add_players(club, ["Zelda Quux"])
    erase(club)
    assert (holding_her(), "yan@" in text_of(path)) == ([], True)
    forget_private_details(event, by=AGREED)
    run_chores_here()
    assert ("yan@" in text_of(path), "Yan Ott" in text_of(path)) == (False, True)
    # The second time, her record has gone with the first going back.
    for file in (download, download, io.BytesIO(path.read_bytes())):
        go_back(club, file, by=AGREED)
        assert not re.search("Zelda|@", str([*SignUp.objects.values(), *Event.objects.values()]))
        assert names(club) == {"Al Roe", *NAMES[1:]}


def test_another_sites_player_with_the_same_id_is_not_erased(club):
    begun(club, NAMES)
    with zipfile.ZipFile(FORMATS / "backup-1.zip") as archive:
        columns, first = map(json.loads, archive.read("clubs/1/player.jsonl").splitlines()[:2])
    theirs = dict(zip(columns, first, strict=True))
    Player.objects.filter(name="Zelda Quux").update(uid=f"{theirs['club_id']}.{theirs['id']}")
    erase(club)
    go_back(club, io.BytesIO((FORMATS / "backup-1.zip").read_bytes()), by=AGREED)
    assert (theirs["name"] in names(club), Player.objects.filter(erased=True).count()) == (True, 0)
