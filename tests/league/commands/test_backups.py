import io
import zipfile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from games.rules import Final
from league.actions.club.clubs import create_club
from league.actions.club.organizers import first_invitation
from league.actions.jobs.running import run_chores_here
from league.actions.play.rounds import start_round
from league.actions.play.scoring import enter_final
from league.actions.undo import undo
from league.actors import UPCARD
from league.models import Club, Event, Game, Player
from league.models.merges import Merge
from league.reports.transfer.stored_rows import OF_A_CLUB
from league.runtime import backup_folder as folder
from tests.busy_club import as_it_reads, fill
from tests.consent import AGREED
from tests.nights import begun, open_games, planned, words
from tests.usual import undo_merge


def wipe():
    Club.objects.all().delete()
    User.objects.all().delete()


@pytest.fixture
def backup(organizer, club, upcard, tmp_path):
    fill(club)
    upcard("backup", tmp_path / "club.zip")
    return tmp_path / "club.zip"


@pytest.mark.parametrize("beside_another", [False, True])
def test_a_restored_club_reads_the_same_and_its_night_goes_on(backup, club, upcard, client, beside_another):
    before = as_it_reads(club)
    wipe()
    if beside_another:
        upcard("simulate", "--format", "mixer", "--entries", 4, "--rounds", 1)
    upcard("restore", backup)
    assert as_it_reads(Club.objects.get(slug="elm-street")) == before
    assert client.post("/login/", {"username": "Pat", "password": "left bower 9"}).status_code == 302
    event = Event.objects.get(slug="club-night-2")
    assert "Hand 2" in words(client.get(event.tables.first().get_absolute_url()))
    start_round(event, 3, by=AGREED)
    undo(event.log.filter(verb="started").last(), by=AGREED)
    undo_merge(Merge.objects.get())
    assert (Game.of(event).count(), Player.objects.get(name="Eddie").merged) == (0, False)


def test_every_table_is_in_a_backup_or_can_be_made_again():
    tables = set(apps.get_app_config("league").get_models(include_auto_created=True))
    assert {model.__name__ for model in tables - set(OF_A_CLUB)} == {
        "Job",
        "NightLine",
        "Rating",
        "RatedEvent",
        "HandTally",
        "Submission",
    }


def test_a_club_is_never_overwritten(backup, upcard):
    with pytest.raises(CommandError, match="Elm Street already exists"):
        upcard("restore", backup)


def rewritten(content, name, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each.endswith(name) else old.read(each))
    return file.getvalue()


def test_a_damaged_or_newer_file_restores_nothing(backup, upcard, file):
    whole = backup.read_bytes()
    wipe()
    middle = zipfile.ZipFile(backup).getinfo("clubs/1/logentry.jsonl").header_offset + 300
    for content, said in (
        (whole[: len(whole) // 2], "damaged"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "damaged"),
        (rewritten(whole, "logentry.jsonl", lambda lines: b"".join(lines.splitlines(True)[:-1])), "damaged"),
        (
            rewritten(whole, "manifest.json", lambda text: text.replace(b'"format": 3', b'"format": 4')),
            "newer",
        ),
        (b"round,side_a", "not a backup"),
    ):
        with pytest.raises(CommandError, match=said):
            upcard("restore", file(content))
        assert (Club.objects.count(), User.objects.count()) == (0, 0)


def test_a_download_holds_nothing_of_another_club_and_restores_at_first_start(organizer, club, client):
    other = create_club("Otherville")
    planned(other, ["Stranger", "B", "C", "D"])
    shared = User.objects.create_user("Sam", password="opens both clubs")
    shared.clubs.add(club, other)
    other.organizers.create(username="Outsider")
    begun(club)
    content = organizer.post("/organize/clubs/elm-street/backup/").content
    archive = zipfile.ZipFile(io.BytesIO(content))
    text = " ".join(archive.read(name).decode() for name in archive.namelist())
    assert not any(secret in text for secret in ("Otherville", "Stranger", "Outsider", shared.password))
    wipe()
    typed = {"restore": "yes", "backup": SimpleUploadedFile("club.zip", content)}
    assert "The backup is restored" in words(
        client.post(first_invitation().get_absolute_url(), typed, follow=True)
    )
    assert "Club night" in words(
        client.post("/login/", {"username": "Pat", "password": "left bower 9"}, follow=True)
    )


def test_a_club_is_backed_up_when_a_rounds_last_result_is_in(club):
    event = begun(club, 8)
    run_chores_here()
    counts = [len(list(folder.backup_folder().glob("*.zip")))]
    for game in open_games(event):
        enter_final(game, Final((10, 4)), by=UPCARD)
        run_chores_here()
        counts.append(len(list(folder.backup_folder().glob("*.zip"))))
    assert counts == [1, 1, 2]


def test_pruning_keeps_the_latest_and_the_last_of_each_day():
    folder.backup_folder().mkdir()
    for day in range(1, 29):
        for hour in range(10, 24):
            (folder.backup_folder() / f"automatic-2026-02-{day:02}-{hour}0000-n1.0123456789.zip").touch()
    for other in (
        "mine.zip",
        "automatic-2026-02-01-100000-n1.zip",
        "automatic-2026-02-01-100000-n1.aaaaaaaaaa.zip",
    ):
        (folder.backup_folder() / other).touch()
    folder.prune("0123456789")
    # The latest 12 are all of the 28th, and 19 more days keep one each.
    assert len(list(folder.backup_folder().iterdir())) == 12 + 19 + 3
