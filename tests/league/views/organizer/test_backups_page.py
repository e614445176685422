"""Going back to a backup, and the second folder."""

import re
from datetime import timedelta

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.rules.score_cards import WrittenCard
from league.actions.club.clubs import create_club
from league.actions.club.links import replace_all_links
from league.actions.club.merges import merge_players
from league.actions.club.organizers import first_invitation
from league.actions.club.players import add_players
from league.actions.events.invitations import set_invitation
from league.actions.events.set_up import delete_unplayed_event
from league.actions.jobs.running import run_chores_here
from league.actions.leagues.fixtures import give_captains_link
from league.actions.play.rounds import start_round
from league.actions.play.score_cards import type_card
from league.actions.transfer import going_back
from league.actors import UPCARD
from league.models import Club, Event, Fixture, Game, ScoreCard, Table, Team
from league.reports.transfer.stored_rows import OF_A_CLUB, columns_of, rows_of
from league.runtime import backup_folder as folder
from tests.busy_club import as_it_reads, fill, league_under_way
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


def agree(browser, question, **more):
    [form] = [each for each in forms_of(question) if "confirmed" in each.values]
    return browser.post(form.action, form.values | more, follow=True)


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
    but_for_links = as_it_reads(club, links=False)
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
    agree(organizer, organizer.post(listed.action, listed.values | latest), offered="yes")
    run_chores_here()
    assert as_it_reads(club, links=False) == but_for_links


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
    content, before = download(organizer), as_it_reads(club, links=False)
    club.events.all().delete()
    Club.objects.update(name="My new club")
    question = upload(organizer, content)
    assert "Replace all that My new club has now with the backup of Elm Street" in words(question)
    agree(organizer, question, offered="yes")
    assert as_it_reads(Club.objects.get(name="Elm Street"), links=False) == before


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
    start_round(event, 2, by=AGREED)
    run_chores_here()
    for page in (CLUB, f"{CLUB}backups/", "/organize/events/club-night/"):
        assert ("The last backup didn't reach" in words(organizer.get(page))) == ON_SQLITE
    (tmp_path / "unplugged").rename(stick)
    start_round(event, 3, by=AGREED)
    run_chores_here()
    assert "didn't reach" not in words(organizer.get(CLUB))
    assert len(list(stick.glob("*.zip"))) == 3 * ON_SQLITE

    settings.SITE_URL = "http://euchre.example"
    assert "second place" not in choose(stick)


def test_a_backup_made_after_the_clock_is_put_back_is_kept_and_what_a_kill_left_is_not(monkeypatch):
    def back_up():
        with folder.writing_backups():
            (path := folder.new_backup_path(folder.automatic("0123456789"))).touch()
            folder.prune("0123456789")
        return path

    now = timezone.now()
    for day in range(30):
        monkeypatch.setattr(timezone, "now", lambda day=day: now + timedelta(days=day))
        back_up()
    (part := folder.backup_folder() / ".automatic-2026-01-01-120000-0.zip.99.part").touch()
    monkeypatch.setattr(timezone, "now", lambda: now - timedelta(days=365))
    latest = [back_up() for _ in range(12)]
    assert (all(path.exists() for path in latest), part.exists()) == (True, False)


def test_a_card_saved_while_going_back_waits_for_its_lock_is_asked_about(organizer, club, monkeypatch):
    event = planned(club, ["Ann Lee", "Bo Diaz", "Cy Moss", "Di Park"], format_key="cards")
    question = upload(organizer, download(organizer))

    def after_a_card():
        type_card(event.entries.get(player__name="Bo Diaz"), WrittenCard((10, 8, 7), 25), by=UPCARD)
        return folder.writing_backups()

    with monkeypatch.context() as patch:
        patch.setattr(going_back, "writing_backups", after_a_card)
        again = agree(organizer, question)
    assert re.search("loses 1 step from its log: “[^”]*Bo Diaz", words(again))
    assert (ScoreCard.objects.count(), list(folder.backup_folder().glob("before-*"))) == (1, [])
    assert ("is restored" in words(agree(organizer, again)), ScoreCard.objects.count()) == (True, 0)


def test_going_back_publishes_nothing_revives_no_link_and_lists_what_it_undoes(organizer, club, client):
    def links():
        tables = Table.objects.filter(event=night.pk).values_list("token", "code")
        return [set(tables), *(set(model.objects.values_list("token")) for model in (Team, Fixture))]

    night, league, gone = begun(club), league_under_way(club), planned(club)
    set_invitation(night, {"sign_up_open": True}, by=UPCARD)
    give_captains_link(league.entries.first(), by=UPCARD)
    twins = add_players(club, ["Yan Ott", "Yann Ott"])
    content, old_links = download(organizer), links()
    Event.objects.filter(pk=night.pk).update(published=False, sign_up_open=False)
    Event.objects.filter(pk=league.pk).update(hide_standings=True)
    Club.objects.update(short_names=True)
    delete_unplayed_event(gone, by=AGREED)
    merge_players(*twins, by=AGREED)
    replace_all_links(club, by=UPCARD)
    new_links, question = links(), upload(organizer, content)
    for said in (
        "Club night of 2026-01-20 stays unpublished.",
        "Signing up for Club night of 2026-01-20 stays closed.",
        "The standings of Club night of 2026-01-20 stay hidden.",
        "These events come back unpublished, with new links for scoring: Club night (2026-01-20).",
        "The merge of Yann Ott into Yan Ott is undone.",
        "only first names and initials",
    ):
        assert said in words(question)
    agree(organizer, question)
    assert list(club.events.order_by("id").values_list("published", "hide_standings", "sign_up_open")) == [
        (False, False, False),
        (True, True, False),
        (False, False, False),
    ]
    assert (client.get("/events/club-night/").status_code, Club.objects.get().short_names) == (404, True)
    assert (links() == new_links, all(old != new for old, new in zip(old_links, new_links, strict=True))) == (
        True,
        True,
    )
    assert "Unpublished the event" in words(organizer.get("/organize/events/club-night/log/"))
