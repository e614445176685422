"""Going back to a backup, and the second folder."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from league.actions.club.clubs import create_club
from league.actions.club.erasure import erase_player
from league.actions.club.organizers import first_invitation
from league.actions.jobs.running import run_chores_here
from league.actions.play.rounds import start_round
from league.actions.transfer import going_back
from league.actors import UPCARD
from league.models import Club, Event, Game
from league.reports.transfer.stored_rows import OF_A_CLUB, columns_of, rows_of
from league.runtime import backup_folder as folder
from tests.busy_club import as_it_reads, fill
from tests.consent import AGREED
from tests.nights import TABLE_1, begun, game_at, made, planned, words
from tests.page_forms import forms_of
from tests.usual import send_hand

CLUB = "/organize/clubs/elm-street/"
ON_SQLITE = connection.vendor == "sqlite"


def download(browser):
    return browser.post(f"{CLUB}backup/").content


def upload(browser, content):
    return browser.post(
        f"{CLUB}backups/restore/", {"backup": SimpleUploadedFile("a.zip", content)}, follow=True
    )


def agree(browser, question):
    [form] = [each for each in forms_of(question) if "confirmed" in each.values]
    return browser.post(form.action, form.values, follow=True)


def stored(club):
    return [list(rows_of(model, way, club, columns_of(model))) for model, way in OF_A_CLUB.items()]


def test_an_owner_goes_back_after_seeing_what_is_lost_and_can_come_forward_again(organizer, club):
    fill(club)
    other = create_club("Other")
    begun(other)
    content, then, ids = download(organizer), as_it_reads(club), set(Game.objects.values_list("pk"))
    night = Event.objects.get(slug="club-night-2")
    send_hand(game_at(night, 2, 2), 1, made(1), key="since", by=TABLE_1)
    planned(club, ["Newcomer", "Ed", "Flo", "Gus"])
    User.objects.get().clubs.add(other)
    club.organizers.create(username="Sam")
    now, others, logins = as_it_reads(club), stored(other), list(User.objects.values())

    question = upload(organizer, content)
    for lost in ("loses 1 step from its log", "of 2026-01-20 is deleted", "names back: Newcomer."):
        assert lost in words(question)
    assert as_it_reads(club) == now
    assert "The backup is restored" in words(agree(organizer, question))
    run_chores_here()
    assert (as_it_reads(club), set(Game.objects.values_list("pk"))) == (then, ids)
    assert (stored(other), list(User.objects.values()), club.organizers.count()) == (others, logins, 2)

    [listed] = [each for each in forms_of(organizer.get(f"{CLUB}backups/")) if any(each.buttons)]
    latest = next(each for each in listed.buttons if each["automatic"][0].startswith("before-restore"))
    agree(organizer, organizer.post(listed.action, listed.values | latest))
    run_chores_here()
    assert as_it_reads(club) == now


def test_only_an_owner_restores_and_never_another_clubs_backup(organizer, club, upcard, tmp_path):
    begun(club)
    other, helper = create_club("Other"), Client()
    begun(other, ["W", "X", "Y", "Z"])
    upcard("backup", tmp_path / "other.zip", "--club", "other")
    before = stored(other), as_it_reads(club)
    assert "another club on this site" in words(upload(organizer, (tmp_path / "other.zip").read_bytes()))
    assert "not a backup" in words(upload(organizer, b"round,side_a"))
    outside = organizer.post(f"{CLUB}backups/restore/", {"automatic": tmp_path / "other.zip"}, follow=True)
    assert "no longer here" in words(outside)
    helper.force_login(club.organizers.create(username="Sam"))
    assert upload(helper, download(helper)).status_code == 403
    assert (stored(other), as_it_reads(club)) == before


def test_a_backup_from_another_laptop_takes_the_place_of_a_club_that_was_just_made(organizer, club):
    begun(club)
    content, before = download(organizer), as_it_reads(club)
    club.events.all().delete()
    Club.objects.update(name="My new club")
    question = upload(organizer, content)
    assert "Replace all that My new club has now with the backup of Elm Street" in words(question)
    agree(organizer, question)
    assert as_it_reads(Club.objects.get(name="Elm Street")) == before


def test_import_knows_a_backup_and_leads_to_restoring_it(organizer, club):
    begun(club)
    page = organizer.post(
        f"{CLUB}import/", {"file": SimpleUploadedFile("a.zip", download(organizer))}, follow=True
    )
    [form] = [each for each in forms_of(page) if "restore" in each.action]
    assert "This is a backup of Upcard" in words(page)
    assert "Replace all that" in words(organizer.post(form.action, form.values | form.buttons[0]))


def test_a_long_restore_waits_while_another_club_plays_on_sqlite(organizer, club, monkeypatch):
    begun(club)
    send_hand(game_at(begun(create_club("Other"))), 1, made(1), key="k", by=TABLE_1)
    monkeypatch.setattr(going_back, "MOST_ROWS_WHILE_OTHERS_PLAY", 10)
    said = words(agree(organizer, upload(organizer, download(organizer))))
    assert ("Another club on this site is playing" if ON_SQLITE else "The backup is restored") in said


def test_whoever_has_no_password_in_a_backup_is_named_and_given_a_link(organizer, club, client):
    helper = Client()
    helper.force_login(sam := User.objects.create_user("Sam", password="right bower 9"))
    club.organizers.add(sam)
    content = download(helper)
    Club.objects.all().delete()
    User.objects.all().delete()
    typed = {"restore": "yes", "backup": SimpleUploadedFile("club.zip", content)}
    page = client.post(first_invitation().get_absolute_url(), typed, follow=True)
    assert "need a new password" in words(page)
    assert ("Can log in as before: Sam" in words(page), "as you did before" in words(page)) == (True, False)
    link = "/welcome/" + page.text.split('href="/welcome/')[1].split('"')[0]
    client.post(link, {"password": "a new bower 9"})
    assert "Make a link" in words(client.get(f"{CLUB}organizers/"))
    assert User.objects.get(is_staff=True).username == "Pat"


def test_the_first_organizer_of_a_laptop_names_a_second_folder_and_hears_when_it_fails(
    organizer, club, tmp_path, settings
):
    def choose(path):
        return words(organizer.post(f"{CLUB}backups/", {"folder": path}, follow=True))

    stick, event = tmp_path / "stick", planned(club)
    stick.mkdir()
    assert "second place" not in choose(stick)
    User.objects.update(is_staff=True)
    assert ("has no such folder" in choose(tmp_path / "nowhere")) == ON_SQLITE
    assert ("The last one was written there" in choose(f'"{stick}"')) == ON_SQLITE
    start_round(event, 1, by=UPCARD)
    run_chores_here()
    assert len(list(stick.glob("*.zip"))) == 2 * ON_SQLITE

    stick.rename(tmp_path / "unplugged")
    erase_player(club.players.first(), by=AGREED)
    run_chores_here()
    for page in (CLUB, f"{CLUB}backups/", "/organize/events/club-night/"):
        assert ("The last backup didn't reach" in words(organizer.get(page))) == ON_SQLITE
    (tmp_path / "unplugged").rename(stick)
    start_round(event, 2, by=AGREED)
    run_chores_here()
    assert "didn't reach" not in words(organizer.get(CLUB))
    assert len(list(stick.glob("*.zip"))) == ON_SQLITE, "the copies with the erased name are gone"

    settings.SITE_URL = "http://euchre.example"
    assert "second place" not in choose(stick)


def test_a_backup_made_after_the_clock_is_put_back_is_kept_and_what_a_kill_left_is_not(monkeypatch):
    def back_up():
        with folder.writing_backups():
            (path := folder.new_backup_path(folder.AUTOMATIC)).touch()
            folder.prune()
        return path

    now = timezone.now()
    for day in range(30):
        monkeypatch.setattr(timezone, "now", lambda day=day: now + timedelta(days=day))
        back_up()
    (part := folder.backup_folder() / ".automatic-2026-01-01-120000-0.zip.99.part").touch()
    monkeypatch.setattr(timezone, "now", lambda: now - timedelta(days=365))
    latest = [back_up() for _ in range(12)]
    assert (all(path.exists() for path in latest), part.exists()) == (True, False)
