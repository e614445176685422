"""Times are shown as the club's clocks showed them, wherever the server is."""

import datetime

import pytest
from django.urls import reverse

from league.actions.club.merges import merge_players
from league.actions.club.players import add_players
from league.actions.transfer.imports import import_at_once
from league.actors import UPCARD
from league.files.readings import Reading
from league.models import Club
from league.models.merges import Merge
from tests.consent import AGREED
from tests.nights import planned, words

# In Chicago it is 20:30 on the 20th.
MOMENT = datetime.datetime(2026, 1, 21, 2, 30, tzinfo=datetime.UTC)


@pytest.fixture(autouse=True)
def in_chicago(club, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    Club.objects.update(time_zone="America/Chicago")


def test_the_log_and_its_download_show_the_clubs_time(club, organizer):
    event = planned(club)
    event.log.update(at=MOMENT)
    assert "20 Jan, 20:30" in words(organizer.get(reverse("log", args=[event.slug])))
    assert (
        "2026-01-20 20:30" in organizer.get(reverse("organizers_table", args=[event.slug, "log", "csv"])).text
    )


def test_an_import_and_a_merge_show_the_clubs_date(club, organizer):
    import_at_once(club, "roster.csv", b"Name\nEddie", Reading(), by=UPCARD)
    kept, gone = add_players(club, ["Ed", "Eddie"])
    merge_players(kept, gone, by=AGREED)
    club.imports.update(at=MOMENT)
    Merge.objects.update(at=MOMENT)
    for address in (reverse("import_event", args=[club.slug]), reverse("player", args=[club.slug, kept.pk])):
        assert "Jan. 20, 2026" in words(organizer.get(address)), address


def test_one_clubs_zone_does_not_stay_for_the_next_page(club, organizer):
    event = planned(club)
    event.log.update(at=MOMENT)
    organizer.get(address := reverse("log", args=[event.slug]))
    Club.objects.update(time_zone="")
    assert "21 Jan, 11:30" in words(organizer.get(address))
