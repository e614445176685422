import re
import zipfile
from urllib.parse import unquote

import pytest
from django.core.management import CommandError

from games.ranking.prizes import Prizes
from league.actions.club.clubs import edit_club
from league.actions.events.prizes import set_prizes
from league.actions.events.set_up import publish
from league.actions.jobs.running import run_chores_here
from league.actions.leagues.fixture_lists import draw_fixtures
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.play.finishing import finish
from league.actions.play.scoring import record_hands
from league.actors import UPCARD
from league.models import Entry, Event, Table
from league.models.fixtures import Fixture
from tests.consent import AGREED
from tests.nights import begun, game_at, loner, planned, play_round

PLAYERS = ["Ann Quuxley", "Bo Quuxley", "Cy Quuxton", "Di Quuxford"]


@pytest.fixture
def public_club(club):
    """It shows initials, keeps one event to itself, and has a contact on file."""
    edit_club(club, name=club.name, about="Tuesdays", short_names=True, time_zone="")
    event = begun(club, PLAYERS)
    record_hands(game_at(event), [loner(1)] * 3, by=UPCARD)
    play_round(event, 2)
    finish(event, by=AGREED)
    put_in_season(event, season_called(club, "Winter"), by=UPCARD)
    set_prizes(event, Prizes(added=1000, places=(100,)), by=UPCARD)
    league = planned(
        club, [" & ".join(PLAYERS[:2]), " & ".join(PLAYERS[2:])], format_key="league", rounds=None
    )
    draw_fixtures(league, by=UPCARD)
    play_round(planned(club, ["Secret", "Hidden", "Unseen", "Private"], published=False), 1)
    club.players.update(contact="555-0199")
    run_chores_here()
    return club


def texts(folder):
    for path in (each for each in folder.rglob("*") if each.is_file()):
        if path.suffix == ".xlsx":
            archive = zipfile.ZipFile(path)
            yield path, " ".join(archive.read(name).decode() for name in archive.namelist())
        else:
            yield path, path.read_text(encoding="utf-8")


def test_the_copy_works_from_any_folder_and_holds_only_what_is_public(public_club, upcard, tmp_path):
    upcard("publish", tmp_path)
    keys = [
        *Table.objects.values_list("token", flat=True),
        *Entry.objects.values_list("token", flat=True),
        Fixture.objects.get().token,
    ]
    for path, text in texts(tmp_path):
        assert not any(secret in text for secret in ("Quux", "Secret", "555-0199", "csrf", *keys)), path
        for link in (
            re.findall(r'(?:href|src|action|hx-get)="([^"#]*)', text) if path.suffix == ".html" else ()
        ):
            assert not link.startswith(("/", "http")), (path, link)
            assert (path.parent / unquote(link)).is_file(), (path, link)
    assert "Ann Q." in (tmp_path / "events/club-night/index.html").read_text()
    for name in ("players/index.html", "events/club-night/after-1.html", "events/club-night-2/fixtures.ics"):
        assert (tmp_path / name).exists()


def test_publishing_again_removes_what_is_no_longer_public_and_nothing_else(public_club, upcard, tmp_path):
    upcard("publish", tmp_path)
    (tmp_path / "CNAME").write_text("mine")
    publish(Event.objects.get(slug="club-night"), False, by=UPCARD)
    upcard("publish", tmp_path)
    assert [(tmp_path / name).exists() for name in ("CNAME", "index.html", "events/club-night")] == [
        True,
        True,
        False,
    ]


def test_another_site_is_not_overwritten(public_club, upcard, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(CommandError, match="holds another site"):
        upcard("publish", tmp_path)


def test_only_the_embed_may_be_framed_and_it_shows_an_organizer_no_more_than_the_public(
    public_club, organizer
):
    embed, page = (
        organizer.get("/events/club-night/embed/?top=1&lang=es"),
        organizer.get("/events/club-night/"),
    )
    assert ("frame-ancestors *" in embed["Content-Security-Policy"], "X-Frame-Options" in embed) == (
        True,
        False,
    )
    assert ("frame-ancestors 'none'" in page["Content-Security-Policy"], page["X-Frame-Options"]) == (
        True,
        "DENY",
    )
    assert ('lang="es"' in embed.text, "Quux" in embed.text) == (True, False)
    assert organizer.get("/events/club-night-3/embed/").status_code == 404


def test_a_link_previews_with_the_winner_and_the_summary_names_people_as_the_public_sees_them(
    public_club, organizer, client
):
    assert re.search(
        r'og:description" content="[^"]*(Winner|first place)', client.get("/events/club-night/").text
    )
    summary = organizer.get("/organize/events/club-night/share/").context["summary"]
    assert ("Ann Q." in summary, "Quux" in summary) == (True, False)
