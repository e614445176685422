import base64
import html
import io
import re
import zipfile

import pytest
from PIL import Image

from league.actions.club.clubs import edit_club
from league.actions.leagues.seasons import put_in_season, season_called
from league.actions.play.finishing import finish
from league.actions.play.hall import set_up_hall
from league.actors import UPCARD
from league.files.pictures.results import fitted
from league.models import Logo
from tests.consent import AGREED
from tests.nights import planned, play_round

SHARE = "/organize/events/club-night/share/"
PICTURE, SITE = f"{SHARE}results.png", "/organize/clubs/elm-street/site.zip"
PLAYERS = ["Zoë Quuxley", "Íñigo Quuxton", "Łucja Quuxford", "Bo Quuxby"]
MAROON, MAGENTA = (0x66, 0x11, 0x22), (255, 0, 255)


@pytest.fixture
def event(club):
    """The club has a colour and a logo, and shows initials."""
    logo = io.BytesIO()
    Image.new("RGB", (60, 40), MAGENTA).save(logo, "PNG")
    Logo.objects.create(club=club, png=base64.b64encode(logo.getvalue()).decode())
    club.colour, club.logo_digest = "#661122", "abc123"
    club.save()
    edit_club(club, name=club.name, about="", short_names=True, time_zone="")
    event = planned(club, PLAYERS, rounds=1)
    play_round(event, 1)
    finish(event, by=AGREED)
    put_in_season(event, season_called(club, "Winter"), by=UPCARD)
    return event


def unzipped(response):
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    return {name: archive.read(name) for name in archive.namelist()}


def test_the_picture_has_the_clubs_look_and_the_names_that_the_public_sees(event, organizer):
    lines = organizer.get(SHARE).context["picture"].lines
    assert [(line.place, line.figure) for line in lines] == [("1=", "10")] * 2 + [("3=", "4")] * 2
    assert {line.name for line in lines} == {"Zoë Q.", "Íñigo Q.", "Łucja Q.", "Bo Q."}
    picture = Image.open(io.BytesIO(organizer.get(PICTURE).content))
    assert (picture.getpixel((5, 5)), picture.getpixel((145, 145))) == (MAROON, MAGENTA)
    Logo.objects.update(png="AAAA")
    assert organizer.get(PICTURE).status_code == 200


def test_there_is_no_picture_before_a_result_or_of_hidden_standings(club, organizer):
    event = planned(club)
    assert organizer.get(PICTURE).status_code == 404
    play_round(event, 1)
    assert organizer.get(PICTURE).status_code == 200
    set_up_hall(event, {"hide_standings": True}, by=UPCARD)
    assert organizer.get(PICTURE).status_code == 404


def test_the_font_has_accented_letters_and_the_suits():
    _lines, font = fitted("", 100, 100, 40)
    missing = bytes(font.getmask("\U0010ffff"))
    assert [each for each in "ñÍëŁőşßØễЖΩ’…♠♥♣♦" if bytes(font.getmask(each)) == missing] == []


@pytest.mark.parametrize(
    ("text", "is_whole"),
    [
        ("Ann", True),
        ("María de los Ángeles Fernández-Villaverde & Bartholomew Featherstonehaugh", True),
        ("W" * 400, False),
    ],
)
def test_a_name_stays_in_its_box(text, is_whole):
    lines, font = fitted(text, 660, 80, 44)
    assert (max(map(font.getlength, lines)) <= 660, len(lines) * font.size <= 80) == (True, True)
    assert ("".join(lines).replace(" ", "") == text.replace(" ", "")) == is_whole


def test_the_download_is_what_the_command_writes(event, organizer, upcard, tmp_path):
    upcard("publish", tmp_path)
    files = unzipped(organizer.get(SITE))
    written = {each.relative_to(tmp_path).as_posix(): each for each in tmp_path.rglob("*") if each.is_file()}
    assert files.keys() == written.keys()
    assert all(files[name] == written[name].read_bytes() for name in files if name.endswith(".html"))
    assert not any(b"Quux" in each for each in files.values())


def test_the_download_has_the_clubs_logo_and_colour(event, organizer):
    files = unzipped(organizer.get(SITE))
    page = files["events/club-night/index.html"].decode()
    assert ('src="../../logo-abc123.png"' in page, 'href="../../colours/661122.css"' in page) == (True, True)
    assert (files["logo-abc123.png"][1:4], b"#661122" in files["colours/661122.css"]) == (b"PNG", True)


def test_an_organizers_download_keeps_hidden_standings_hidden(event, organizer):
    set_up_hall(event, {"hide_standings": True}, by=UPCARD)
    files = unzipped(organizer.get(SITE))
    for name in ("index.html", "embed/top-10.html"):
        assert b"a secret until the prizes" in files[f"events/club-night/{name}"]


@pytest.mark.parametrize("of", ["event", "season"])
def test_an_embeds_code_works_live_and_in_the_download(event, organizer, client, of):
    page = SHARE if of == "event" else f"/organize/clubs/elm-street/seasons/{event.season_id}/"

    def framed(**query):
        return html.unescape(re.search('src="([^"]+)"', organizer.get(page, query).context["embed"])[1])

    assert "Zoë Q." in client.get(framed()).text
    name = framed(site="example.org/euchre/index.html").removeprefix("https://example.org/euchre/")
    assert "Zoë Q." in unzipped(organizer.get(SITE))[name].decode()
    assert "Type an address like" in organizer.get(page, {"site": "our web site"}).text
