"""What is too large is refused in words, before it costs time or memory."""

import io
import tracemalloc
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from games.refusal import Refusal
from league.actions.events.roster import enter_by_name
from league.actions.transfer.restoring import restore
from league.actors import UPCARD
from league.files import backups
from league.files.grids import read_grids
from league.files.leagues.squads import typed_squads
from league.models import Club, Partnership, Player
from league.reports.transfer.backups import write_backup
from tests.leagues import team_league
from tests.nights import pairs, planned, words
from tests.page_forms import forms_of

MB = 1024**2
ENTRIES = "clubs/1/entry.jsonl"


def padded(name, megabytes, *, lying=False, method=zipfile.ZIP_DEFLATED):
    """A backup with spaces after one part. If it is `lying`, its directory tells of the part without them."""
    write_backup(real := io.BytesIO())
    with (
        zipfile.ZipFile(real) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w", method, compresslevel=1) as new,
    ):
        for each in old.infolist():
            with new.open(each.filename, "w") as part:
                part.writelines([old.read(each), *[b" " * MB] * megabytes * (each.filename == name)])
            if lying:
                stated = new.getinfo(each.filename)
                stated.file_size, stated.CRC = each.file_size, each.CRC
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "megabytes", "options", "told"),
    [
        (ENTRIES, 60, {}, "unpacks to 60 MB, and the limit for a backup of its size is 50 MB"),
        (ENTRIES, 30, {}, "A row in this file is over 16 MB, which is the limit"),
        ("logins.json", 30, {}, "A row in this file is over 16 MB, which is the limit"),
        ("manifest.json", 30, {"lying": True}, "damaged"),
        ("manifest.json", 12, {"lying": True, "method": zipfile.ZIP_BZIP2}, "damaged"),
    ],
)
def test_a_backup_that_unpacks_to_too_much_is_refused_without_holding_it(
    club, name, megabytes, options, told
):
    content = padded(name, megabytes, **options)
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=told):
            restore(io.BytesIO(content))
        assert tracemalloc.get_traced_memory()[1] < 10 * MB
    finally:
        tracemalloc.stop()


def test_the_page_and_the_command_state_the_limit(club, organizer, upcard, file):
    content = padded(ENTRIES, 60)
    upload = {"backup": SimpleUploadedFile("club.zip", content)}
    page = organizer.post(reverse("restore_backup", args=[club.slug]), upload, follow=True)
    assert "the limit for a backup of its size is 50 MB" in words(page)
    with pytest.raises(CommandError, match="is 50 MB"):
        upcard("restore", file(content))


def test_a_backup_that_the_site_wrote_restores_beyond_the_limit_for_small_files(club, monkeypatch):
    for limit in ("UNPACKED", "ONE_ROW"):
        monkeypatch.setattr(backups, limit, (getattr(backups, limit)[0], 0))
    Player.objects.bulk_create(Player(club=club, name=f"P {n}", key=f"p {n}") for n in range(500))
    write_backup(file := io.BytesIO())
    Club.objects.all().delete()
    restore(file)
    assert Player.objects.count() == 500


def test_a_workbook_that_lies_about_its_size_is_refused_too():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/workbook.xml", b" " * 30 * MB)
        book.getinfo("xl/workbook.xml").file_size = 100
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="damaged"):
            read_grids(file.getvalue(), [])
        assert tracemalloc.get_traced_memory()[1] < 10 * MB
    finally:
        tracemalloc.stop()


def players(count, first=0):
    return [f"Player {number}" for number in range(first, first + count)]


def test_a_squad_takes_100_players_by_any_door(club, organizer, upcard, file):
    event = team_league(club, ["Anchor: " + ", ".join(players(100)), "Bell"], drawn=False)
    anchor, roster = Partnership.objects.get(title="Anchor"), reverse("roster", args=[event.slug])
    for names in ("Crown: " + ", ".join(players(101)), "Anchor: Zoe Quill"):
        assert "more than 100 players" in words(organizer.post(roster, {"names": names}))
    page = organizer.get(reverse("partnership", args=[club.slug, anchor.pk]))
    form = next(each for each in forms_of(page) if "names" in each.values)
    answer = organizer.post(form.action, form.values | {"names": "\n".join(players(101))})
    assert "Anchor would have more than 100 players" in words(answer)
    with pytest.raises(Refusal) as refused:
        typed_squads("\n".join(["Team,Player", *(f"Drum,{name}" for name in players(150))]), [])
    assert [each[:40] for each in refused.value.problems] == ["Row 102: Drum would have more than 100 p"]
    assert (Player.objects.count(), Partnership.objects.count()) == (100, 2)


@pytest.mark.parametrize(
    ("teams", "told"), [(2001, "Add at most 2,000 at a time"), (1999, "would make 2,001")]
)
def test_too_many_teams_are_refused_before_any_is_made(
    club, organizer, django_assert_max_num_queries, teams, told
):
    event = team_league(club, 2, drawn=False)
    names = "\n".join(f"Team {number}" for number in range(teams))
    with django_assert_max_num_queries(100):
        page = organizer.post(reverse("roster", args=[event.slug]), {"names": names})
    assert (told in words(page), "Team 1998" in page.text) == (True, True)


def test_too_many_pairs_are_refused_before_any_is_made(club, django_assert_max_num_queries):
    event = planned(club, pairs(2), format_key="swiss", rounds=1)
    listed = [("", each.split(" & ")) for each in pairs(2)] + [("", players(2, 2 * n)) for n in range(1999)]
    with django_assert_max_num_queries(30), pytest.raises(Refusal, match="would make 2,001"):
        enter_by_name(event, listed, by=UPCARD)


@pytest.mark.parametrize("names", ["Ann\n" * 10_001, "Ann, " * 100_001], ids=["lines", "characters"])
def test_a_paste_that_is_far_too_long_is_not_read(club, organizer, names):
    page = organizer.post(reverse("roster", args=[planned(club).slug]), {"names": names})
    assert "takes up to 10,000 lines and 500,000 characters" in words(page)
