"""A total with a fraction is stored, ranked and shown exactly."""

import io
from fractions import Fraction

import pytest
from django.urls import reverse

from games.ranking.countings import NightResult
from games.ranking.seasons import Scheme, rank_season
from games.rules import preset
from league.actions.club.clubs import create_club
from league.actions.play.finishing import reopen
from league.actions.transfer.restoring import restore
from league.actions.undo import undo
from league.actors import UPCARD
from league.files.problems import Problems
from league.forms.score_cards import OwnCardForm
from league.models import Club, Entry, Event, Player, ScoreCard
from league.reports.transfer.backups import write_backup
from tests.nights import rows, words
from tests.page_forms import press
from tests.sheets import read_night

HALVES = "Name,Game 1,Game 2,Total\nBo Diaz,,,52\nAnn Lee,,,52.5\nCy Young,9,7½,\n"
POINTS = [("Ann Lee", 52.5), ("Bo Diaz", 52), ("Cy Young", 16.5)]


def card_in(text, **options):
    [card] = read_night(text.encode(), preset("four"), **options).cards.values()
    return card


def points(event):
    return [(name, row["points"]) for name, row in rows(event).items()]


@pytest.fixture
def night(club, upcard, file):
    upcard("import_results", file(HALVES), "--event", "Night", "--season", "Winter", "--publish")
    return Event.objects.get()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((half, 52.5) for half in ("52.5", "52,5", "52½", "52 ½", "52 1/2", "52.50", "5.25E+01")),
        *(("52.33", 52.33), ("52.333", 52.333), ("52⅓", 52.333), ("7.333", 7.333), ("½", 0.5), ("52.0", 52)),
    ],
)
def test_a_fraction_is_read_however_it_is_written(written, meant):
    assert repr(card_in(f"Name;Total\nAnn;{written}").total) == repr(meant)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ann;;1,250;", "may be thousands"),
        ("Ann;;1.250;", "may be thousands"),
        ("Ann;;1/2;", "not a whole number"),
        ("Ann;;-2.5;", "below zero"),
        ("Ann;;9;0.5", "not a whole number"),
        ("Ann;7.5;8;", "The total is 8, but the scores add up to 7.5"),
    ],
)
def test_what_may_be_no_fraction_of_points_is_refused(line, cause):
    with pytest.raises(Problems, match=cause):
        card_in(f"Name;Game 1;Total;Loners\n{line}")


def test_thirds_that_were_rounded_add_up_to_their_total():
    assert card_in("Name,G1,G2,G3,Total\nAnn,7.33,7.33,7.33,22").total == 21.99


def test_a_season_adds_fractions_exactly():
    lines = [
        NightResult(1, night, numerator=tenths, denominator=10, scored=tenths / 10, card_games=1)
        for night, tenths in enumerate((1, 2))
    ]
    [placing] = rank_season(lines, Scheme("points-per-game"), {1: "Ann"}, lambda level: ())
    assert (placing.record.total, placing.record.awarded) == (Fraction(3, 20), 0)


def test_a_half_point_decides_the_night_and_the_season(night, club, upcard, organizer):
    assert points(night) == POINTS
    season = upcard("season_standings", "Winter", "--json")["rows"]
    assert [(row["name"], row["points"]) for row in season] == POINTS
    ann = Player.objects.get(name="Ann Lee")
    winter = club.seasons.get().pk
    for route, *arguments in (
        ("standings", night.slug),
        ("player_record", club.slug, ann.pk),
        ("season", club.slug, winter),
    ):
        assert " 52.5" in words(organizer.get(reverse(route, args=arguments))), route
    assert ",52.5" in organizer.get(reverse("season_file", args=[club.slug, winter, "csv"])).text


@pytest.mark.parametrize("ending", ["json", "csv"])
def test_an_export_keeps_its_fractions(night, upcard, tmp_path, ending):
    upcard("export", night.slug, "--output", path := tmp_path / f"night.{ending}")
    upcard("import_results", path, "--event", "Copy", "--club", create_club("Oak Street").slug)
    assert points(Event.objects.get(name="Copy")) == POINTS


def test_correcting_another_box_keeps_the_fraction_and_a_backup_can_undo_a_change(night, organizer):
    def correct(name, **typed):
        entry = Entry.objects.get(player__name=name)
        page = organizer.get(reverse("score_cards", args=[night.slug]), {"entry": entry.pk})
        return words(press(organizer, page, "Save the card", **typed))

    reopen(night, by=UPCARD)
    assert "Saved Ann Lee: 52.5, loners 1." in correct("Ann Lee", loners="1")
    assert "Saved Cy Young: 9 7.5 = 16.5, loners 2." in correct("Cy Young", loners="2")
    assert "Saved Ann Lee: 51.5" in correct("Ann Lee", written="51,5")
    assert "52.5 → 51.5" in words(organizer.get(reverse("log", args=[night.slug])))
    write_backup(backup := io.BytesIO())
    Club.objects.all().delete()
    restore(backup)
    undo(Event.objects.get().log.first(), by=UPCARD)
    assert points(Event.objects.get()) == POINTS


def test_a_players_own_card_keeps_a_games_fraction(night):
    row = ScoreCard.objects.get(entry__player__name="Cy Young")
    form = OwnCardForm({"box_1": "8", "box_2": "7.5"}, card=row.card, stage=row.stage)
    assert (form.is_valid(), form.as_typed_boxes()["games"]) == (True, "8 7.5")
