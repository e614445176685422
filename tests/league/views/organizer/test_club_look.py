"""A club sets its logo, colour and sponsors, and backups keep them."""

import io
import random
import re
import struct
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.refusal import Refusal
from league.actions.transfer.going_back import go_back
from league.actions.transfer.restoring import restore
from league.logos import KINDS, cleaned_logo
from league.models import Club, Logo
from league.reports.transfer.backups import write_backup
from tests.consent import AGREED
from tests.nights import planned, words
from tests.page_forms import forms_of

RED, BLUE, CLEAR = (200, 0, 0), (0, 0, 200), (0, 0, 0, 0)
ORIENTATION, MAKE, TURNED_RIGHT = 0x112, 0x10F, 6


def as_file(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def plain(colour=RED):
    return as_file(Image.new("RGB", (60, 40), colour))


def noise(*size):
    return Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))


def form_on(page):
    return next(form for form in forms_of(page) if "sponsors" in form.values)


def settings_form(organizer, club):
    return form_on(organizer.get(f"/organize/clubs/{club.slug}/settings/"))


def save(organizer, club, logo=None, form=None, **typed):
    form = form or settings_form(organizer, club)
    files = {} if logo is None else {"logo": SimpleUploadedFile("logo.png", logo)}
    answer = organizer.post(form.action, form.values | typed | files, follow=True)
    club.refresh_from_db()
    return answer


def served(client, club):
    answer = client.get(club.logo_address)
    assert answer["Content-Type"] == "image/png"
    return Image.open(io.BytesIO(answer.content)).convert("RGB")


def backup_of(club):
    write_backup(file := io.BytesIO(), club)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGBA"), ("PNG", "1"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGB"), ("BMP", "L")],
)
def test_any_common_picture_is_shrunk_and_keeps_its_shape(organizer, club, client, kind, mode):
    save(organizer, club, as_file(Image.new("RGB", (1500, 500), RED).convert(mode), kind))
    assert served(client, club).size == (480, 160)


def test_a_sixteen_bit_scan_keeps_its_grey(organizer, club, client):
    save(organizer, club, as_file(Image.new("I;16", (40, 40), 0x8000)))
    assert served(client, club).getpixel((5, 5)) == (128, 128, 128)


def test_a_photograph_is_turned_upright_made_light_and_loses_the_cameras_notes(organizer, club, client):
    notes = Image.Exif()
    notes[ORIENTATION], notes[MAKE] = TURNED_RIGHT, "Pat's phone"
    save(organizer, club, as_file(noise(600, 1200), "JPEG", exif=notes, comment="Pat's kitchen"))
    png = client.get(club.logo_address).content
    assert served(client, club).size == (480, 240)
    assert b"Pat" not in png
    assert len(png) < 120_000


def notes_with(*entries):
    """EXIF as it is stored. Each entry is a tag, a type, a count and four bytes."""
    listed = b"".join(struct.pack("<HHI4s", *each) for each in sorted(entries))
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + listed + bytes(4)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_wrongly_typed_note_costs_neither_the_picture_nor_its_turn(organizer, club, client, kind):
    turned, text, fraction = (ORIENTATION, 3, 1, b"\6"), (2, 3, b"72"), (11, 1, struct.pack("<f", 1.5))
    width, resolution, gps = 0x100, 0x11A, 0x8825
    for odd in ((resolution, *text), (width, *text), (MAKE, *fraction), (gps, *text)):
        save(organizer, club, as_file(noise(60, 40), kind, exif=notes_with(turned, odd)))
        assert served(client, club).size == (40, 60), odd
        save(organizer, club, as_file(noise(60, 40), kind, exif=notes_with((ORIENTATION, 2, 3, b"up"))))
        assert served(client, club).size == (60, 40)


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_damaged_anywhere_is_taken_or_refused(kind):
    notes, chance, outcomes = Image.Exif(), random.Random(1), set()
    notes[ORIENTATION], notes[MAKE], notes[0x11A] = TURNED_RIGHT, "Pat's phone", 72.0
    whole = as_file(noise(6, 4), kind, exif=notes)
    for at in range(len(whole)):
        damaged = whole[:at] + bytes([chance.randrange(13)]) + whole[at + 1 :]
        try:
            outcomes.add(Image.open(io.BytesIO(cleaned_logo(io.BytesIO(damaged)))).format)
        except Refusal as refusal:
            outcomes.add(refusal.field)
    assert outcomes == {"PNG", "logo"}


@pytest.mark.parametrize(("ink", "is_on_white"), [("black", True), ("white", False)])
def test_a_cut_out_loses_its_margins_and_gets_a_ground_that_shows_it(
    organizer, club, client, ink, is_on_white
):
    frame = Image.new("RGBA", (300, 300), CLEAR)
    frame.paste(ink, (100, 100, 200, 150))
    frame.paste(CLEAR, (110, 110, 190, 140))
    save(organizer, club, as_file(frame))
    logo = served(client, club)
    assert (logo.size, logo.getpixel((50, 25)) == (255, 255, 255)) == ((100, 50), is_on_white)


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "Choose a PNG or JPEG"),
        (lambda: as_file(noise(9, 9), "PDF"), "Choose a PNG or JPEG"),
        (lambda: as_file(noise(90, 90))[:2000], "is damaged"),
        (lambda: b"", "is empty"),
        (lambda: as_file(Image.new("RGBA", (9, 9), CLEAR)), "is blank"),
        (lambda: as_file(Image.new("1", (8000, 8000))), "too large"),
        (lambda: as_file(Image.new("1", (14_000, 14_000))), "too large"),
        (lambda: plain() + bytes(16 * 2**20), "too large"),
    ],
)
def test_a_file_that_will_not_do_is_explained_and_nothing_is_lost(organizer, club, client, make, error):
    save(organizer, club, plain())
    answer = save(organizer, club, make(), sponsors="Thanks, Bakery")
    assert error in words(answer)
    assert form_on(answer).values["sponsors"] == ["Thanks, Bakery"]
    assert (club.sponsors, served(client, club).getpixel((0, 0))) == ("", RED)


def test_a_bad_colour_saves_nothing_and_says_that_the_logo_must_be_chosen_again(organizer, club):
    answer = save(organizer, club, plain(), colour="own", own_colour="teal", about="Tuesdays")
    assert "Pick a colour" in words(answer)
    assert "Choose its file again" in words(answer)
    assert (club.colour, club.about, club.logo_digest) == ("", "", "")


def test_a_logo_stays_until_it_is_replaced_or_removed(organizer, club, client):
    save(organizer, club, plain())
    first = club.logo_address
    save(organizer, club, about="Tuesdays")
    assert club.logo_address == first
    save(organizer, club, plain(BLUE))
    assert (client.get(first).status_code, served(client, club).getpixel((0, 0))) == (404, BLUE)
    save(organizer, club, remove_logo=club.logo_digest)
    assert (club.logo_address, Logo.objects.count()) == ("", 0)


def test_a_stale_page_does_not_remove_a_newer_logo(organizer, club, client):
    save(organizer, club, plain())
    stale, shown = settings_form(organizer, club), club.logo_digest
    save(organizer, club, plain(BLUE))
    assert "The logo has changed" in words(save(organizer, club, form=stale, remove_logo=shown))
    assert served(client, club).getpixel((0, 0)) == BLUE


def test_a_public_page_that_was_already_made_takes_the_new_look(organizer, club, client):
    address = planned(club).get_absolute_url()
    assert "/colours/" not in client.get(address).text
    save(organizer, club, plain(), colour="own", own_colour="#7A1F30", sponsors="Thanks, <Bakery>")
    page = client.get(address).text
    assert club.logo_address in page
    assert "Thanks, &lt;Bakery&gt;" in page
    assert "--felt: #7a1f30" in client.get(re.search(r'/colours/[^"]+', page)[0]).text
    save(organizer, club, colour="#17503b")
    assert "/colours/" not in client.get(address).text


def test_a_backup_carries_the_look_to_another_laptop(organizer, club, client):
    save(organizer, club, plain(), colour="#1d3f73", sponsors="Thanks, Bakery")
    backup = backup_of(club)
    Club.objects.all().delete()
    User.objects.all().delete()
    [moved] = restore(backup).clubs
    moved.refresh_from_db()
    assert (moved.colour, moved.sponsors) == ("#1d3f73", "Thanks, Bakery")
    assert served(client, moved).getpixel((0, 0)) == RED


def test_going_back_to_a_backup_brings_back_its_look(organizer, club, client):
    save(organizer, club, plain(), colour="#1d3f73", sponsors="Thanks, Bakery")
    backup = backup_of(club)
    save(organizer, club, plain(BLUE), colour="#7a1f2f", sponsors="")
    go_back(club, backup, by=AGREED)
    club.refresh_from_db()
    assert (club.colour, club.sponsors) == ("#1d3f73", "Thanks, Bakery")
    assert served(client, club).getpixel((0, 0)) == RED


def test_going_back_to_a_backup_of_release_1_leaves_no_look(organizer, club):
    save(organizer, club, plain(), colour="#1d3f73", sponsors="Thanks, Bakery")
    backup = Path(__file__).parents[3] / "formats" / "backup-1.zip"
    go_back(club, io.BytesIO(backup.read_bytes()), by=AGREED)
    club.refresh_from_db()
    assert (club.colour, club.sponsors, club.logo_address, Logo.objects.count()) == ("", "", "", 0)
